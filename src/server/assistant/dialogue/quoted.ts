// A quote says what «а сколько стоит?» or «беру» is about, in place of what was last spoken of.
// Its words are never the customer's question, nor part of their order.
import { askGuide } from '../builtin/ask-guide';
import { subjectOf } from '../catalogue/ask-catalogue';
import { readGoods } from '../catalogue/goods';
import type { Quoted } from '../engine';
import type { Situation } from './dialogue.types';
import type { Subject } from './memory';

function subjectIn(
  { catalogue, synonyms, question }: Situation,
  { text, products, sources }: Quoted,
): Subject {
  const presented = products.flatMap((id) => catalogue.byId(id) ?? []);
  const goods =
    presented.length > 0 || sources.length > 0
      ? presented
      : readGoods(catalogue, text, null, synonyms).lines.flatMap((line) => line.products);
  if (goods.length > 0)
    return { last: 'goods', entries: [], goods: subjectOf(goods), quantity: null };

  const entries =
    sources.length > 0
      ? [...sources]
      : askGuide({ ...question, text }, [], synonyms).answer.map(({ id }) => id);
  return { last: entries.length > 0 ? 'guide' : null, entries, goods: null, quantity: null };
}

export function withQuote(situation: Situation): Situation {
  const { question, dialogue } = situation;
  if (!question.quoted) return situation;
  const memory = { ...dialogue.memory, subject: subjectIn(situation, question.quoted) };
  return { ...situation, dialogue: { ...dialogue, memory } };
}
