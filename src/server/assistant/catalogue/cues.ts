// What the words around the goods ask of them.
import * as grammar from './grammar';
import type { Phrase } from './phrases';
import type { Term } from './terms';
import { isLatin } from './vocabulary';

const wordsIn = (terms: Phrase): string =>
  terms.flatMap(({ text }) => (/^[\p{L}\d]/u.test(text) ? text : [])).join(' ');

/** What a message asks for, whatever the goods. */
export function cuesIn(
  terms: Phrase,
): Record<'price' | 'stock' | 'choice' | 'howMuch' | 'sum' | 'goods' | 'how' | 'bargain', boolean> {
  const words = wordsIn(terms);
  return {
    price: grammar.ASKS_PRICE.test(words),
    stock: grammar.ASKS_STOCK.test(words),
    choice: grammar.ASKS_CHOICE.test(words),
    howMuch: grammar.ASKS_HOW_MUCH.test(words),
    sum: grammar.ASKS_SUM.test(words),
    goods: grammar.ASKS_GOODS.test(words),
    how: grammar.ASKS_HOW.test(words),
    bargain: grammar.BARGAINS.test(words),
  };
}

export const isUnexplained = ({ role }: Term): boolean => role === 'unknown' || role === 'aside';

/** «Розы и розмарин есть?» and «розы есть? синие» are not answered by the roses. */
export function asksForMore(other: Phrase): boolean {
  const unknown = other.filter(({ role, after }) => role === 'unknown' && !after);
  if (unknown.length === 0) return false;
  const { price, stock } = cuesIn(other);
  const isListed = /^(?:и|или|а)$/.test(other[0]!.text) && other[1] === unknown[0];
  return (
    price ||
    stock ||
    isListed ||
    unknown.some(({ text }) => isLatin(text) || grammar.COLOUR.test(text))
  );
}

/** «Сколько стоит починить стул?» is not about the chair's price, and «по 170» is an offer. */
export const changesQuestion = ({ role, text, figure }: Term): boolean =>
  figure ? (figure.unit ?? 'RUB') === 'RUB' : role === 'aside' && /(?:ть|те)(?:с[ья])?$/.test(text);
