import type { Synonym } from '../../../contract/shop-settings';
import { fold } from '../../../contract/fold';
import { formsOf, WORD } from '../../shop/search/terms';
import type { Question } from '../engine';
import { LONGEST_QUESTION } from '../retrieval/question';
import { builtinVerdict } from './builtin-engine';

const formsIn = (text: string): string[][] =>
  (text.match(WORD) ?? []).map((word) => formsOf(fold(word)));

/** Replaces each `from`, in any grammatical form, with its `to`. The longest phrase wins. */
function reworded(text: string, pairs: (readonly [from: string, to: string])[]): string {
  const phrases = pairs
    .map(([from, to]) => ({ from: formsIn(from), to }))
    .sort((one, other) => other.from.length - one.from.length);
  const [words, forms] = [[...text.matchAll(WORD)], formsIn(text)];
  let [result, copied] = ['', 0];
  for (let at = 0; at < words.length; at++) {
    const found = phrases.find(({ from }) =>
      from.every((wanted, offset) => forms[at + offset]?.some((form) => wanted.includes(form))),
    );
    if (!found?.from.length) continue;
    result += text.slice(copied, words[at]!.index) + found.to;
    at += found.from.length - 1;
    copied = words[at]!.index + words[at]![0].length;
  }
  return result + text.slice(copied);
}

/**
 * The question in the words that the Guide uses. Either word of a pair may be the Guide's, so each
 * way is tried. What needs a person as it was typed stays as it is.
 */
export function inGuideWords(question: Question, synonyms: readonly Synonym[]): Question {
  const { text } = question;
  if (synonyms.length === 0 || text.length > LONGEST_QUESTION) return question;
  const forward = reworded(
    text,
    synonyms.map(({ word, meaning }) => [word, meaning]),
  );
  const backward = reworded(
    text,
    synonyms.map(({ word, meaning }) => [meaning, word]),
  );
  if (forward === text && backward === text) return question;

  const asTyped = builtinVerdict(question);
  if (asTyped.kind === 'handoff' && asTyped.reason !== 'unknown') return question;
  const answered = [forward, text, backward].find(
    (reading) => builtinVerdict({ ...question, text: reading }).kind === 'answer',
  );
  return { ...question, text: answered ?? forward };
}
