// Cuts a message into phrases that each speak of one thing.
import { PLACE, type Catalogue, type Item } from './catalogue';
import { isAdjective } from './grammar';
import { has, isKind, type Term } from './terms';

export type Phrase = readonly Term[];

/** The words that a product must have. */
export const goodsIn = (phrase: Phrase): Term[] =>
  phrase.filter(({ role, after }) => role === 'goods' && after !== 'не');

export const withAll = (items: readonly Item[], terms: readonly Term[]): readonly Item[] =>
  terms.reduce((left, term) => left.filter((item) => has(term, item)), items);

const isHead = (term: Term): boolean => isKind(term) && !term.after && term.place === PLACE.head;
const isFigure = ({ role }: Term): boolean => role === 'figure';
const isCount = ({ figure }: Term): boolean =>
  !!figure && !figure.isCode && (figure.unit ?? 'шт') === 'шт';
const opensWithCount = (phrase: Phrase): boolean => {
  const first = phrase.find((term) => term.role === 'goods' || isFigure(term));
  return first !== undefined && isCount(first);
};

/** «Гортензий пять мишка один», «эустому с гипсофилой»: a list with nothing between its things. */
function cutList({ items }: Catalogue, clause: Phrase, isOrder: boolean): Phrase[] {
  const phrases: Phrase[] = [];
  const terms = [...clause];
  const countsFirst = opensWithCount(clause);
  let [start, lastKind] = [0, -1];
  clause.forEach((term, at) => {
    if (!isKind(term)) return;
    let cut = at;
    while (cut - 1 > lastKind && isAdjective(clause[cut - 1]!.text)) cut--;
    const count = clause.slice(lastKind + 1, at).findLastIndex(isCount);
    if (countsFirst && count >= 0) cut = lastKind + 1 + count;
    // A noun that depends on the one before it would be in the genitive.
    const standsAlone =
      isOrder && isHead(term) && term.words.some((word) => word === term.text.replace(/у$/, 'а'));
    const isListed = term.after
      ? isOrder && /^со?$/.test(term.after)
      : count >= 0 || (standsAlone && lastKind >= 0 && isHead(clause[lastKind]!));
    if (lastKind >= 0 && isListed && withAll(items, [clause[lastKind]!, term]).length === 0) {
      phrases.push(terms.slice(start, cut));
      start = cut;
      // The preposition only joined the list.
      terms[at] = { ...term, after: '' };
    }
    lastKind = at;
  });
  return [...phrases, terms.slice(start)];
}

/** «Розы, белые, 60 см» and «пирог с сыром и ветчиной» go on about the same thing. */
function continues({ items }: Catalogue, phrase: Phrase, next: Phrase): boolean {
  const [own, added] = [goodsIn(phrase), goodsIn(next)];
  if (own.length === 0) return false;
  if (added.length === 0) {
    // «60 см и 70 см» are two things.
    const [last, figure] = [phrase.at(-1)!.figure, next.find(isFigure)?.figure];
    const isSecond =
      last !== undefined &&
      !last.isCode &&
      !figure?.isSpelled &&
      (last.unit === figure?.unit || (!last.unit && next[0]!.text !== ','));
    const adds = figure !== undefined || next.some(({ degree }) => degree);
    return adds && !isSecond && !next.some(({ role }) => role === 'unknown');
  }
  if (opensWithCount(phrase) && opensWithCount(next)) return false;
  if (next[0]!.text === 'и' && own.some(({ text }) => text === added[0]!.text)) return false;
  if (own.some(isHead) && added.some(isHead)) return false;
  // «Матча и венчик» are two things, though the whisk is for matcha.
  const things = [...own, ...added].filter(({ after }) => !after && next[0]!.text === 'и');
  return withAll(items, [...own, ...added]).some(({ at }) =>
    things.every(({ places }) => places[at] !== PLACE.purpose),
  );
}

/** Each phrase but a sentence's first begins with the conjunction or the mark before it. */
export function phrasesOf(
  catalogue: Catalogue,
  terms: readonly Term[],
  isOrder: boolean,
): Phrase[] {
  const clauses: Term[][] = [[]];
  for (const term of terms) {
    const isBreak = term.role === 'conjunction' || term.role === 'end';
    if (isBreak) clauses.push([term]);
    else clauses.at(-1)!.push(term);
  }
  const phrases: Phrase[] = [];
  for (const phrase of clauses.flatMap((clause) => cutList(catalogue, clause, isOrder))) {
    const at = phrases.findLastIndex((earlier) => goodsIn(earlier).length > 0);
    if (at >= 0 && continues(catalogue, phrases[at]!, phrase))
      phrases[at] = [...phrases[at]!, ...phrase];
    else phrases.push(phrase);
  }
  return phrases;
}
