// Narrows the catalogue by a phrase's own words and figures, and notes what they leave unexplained.
import { PLACE, type Catalogue, type Item } from './catalogue';
import { readFigure, type Setting } from './figures';
import { COLOUR, isAdjective } from './grammar';
import { distinguishes, isPinnedDown, mostDirect, type Named } from './naming';
import type { Phrase } from './phrases';
import { akin, ofSameKind, type Asked } from './subject';
import { has, type Term } from './terms';
import { isLatin } from './vocabulary';

export interface Reading {
  /** Empty if the catalogue lacks what is asked for. */
  items: readonly Item[];
  quantity: number | null;
  /** Whether it names its goods, rather than leaning on the subject. */
  isNew: boolean;
  /** Words and figures that tell it from what the catalogue has. */
  missing: string[];
  /** Whether a noun that the catalogue lacks was taken for another name of these. */
  isGuess: boolean;
  /** The terms that it leaves unexplained. */
  loose: Term[];
  /** What each word and figure that narrowed `items` stands for. */
  said: Map<Term, Asked>;
}

/** A phrase with no noun of its own is about the subject's kind of goods, if any of them fits. */
function start(named: Named, shown: readonly Item[]): Pick<Reading, 'items' | 'isNew'> {
  const { items, terms } = named;
  const namesKind = terms.some(
    ({ place, isDerived, after, text }) =>
      place >= PLACE.group &&
      !isDerived &&
      !COLOUR.test(text) &&
      (!after || (after === 'на' && place === PLACE.head)),
  );
  if (shown.length > 0 && !namesKind) {
    const isTrait = terms.every(({ text, after }) => COLOUR.test(text) || after || text.length < 3);
    const near = isTrait ? ofSameKind(items, shown) : akin(items, shown);
    if (near.length > 0 || isTrait) return { items: near, isNew: false };
  }
  return { items: mostDirect(named), isNew: true };
}

export function readPhrase(
  catalogue: Catalogue,
  phrase: Phrase,
  named: Named,
  shown: readonly Item[],
  expects: Setting['expects'],
  isOrder: boolean,
): Reading {
  const said = new Map<Term, Asked>();
  for (const term of named.terms)
    said.set(
      phrase.find(({ text }) => text === term.text)!,
      term.words,
    );
  const reading: Reading = {
    ...start(named, shown),
    said,
    quantity: null,
    missing: [],
    loose: [],
    isGuess: false,
  };
  if (reading.items.length === 0) reading.missing = named.terms.map(({ text }) => text);

  const isBare = named.terms.length === 0;
  for (const term of phrase) {
    if (term.role === 'goods' && term.after === 'не') {
      reading.items = reading.items.filter((item) => !has(term, item));
      said.set(term, []);
    }
    // «Две упаковки» counts, and chooses nothing.
    if (
      term.role !== 'hint' ||
      said.has(term) ||
      (isBare && !term.degree && phrase.some(({ figure }) => figure))
    )
      continue;
    const hinted = reading.items.filter(({ at }) => term.places[at]! > PLACE.described);
    if (hinted.length === 0) continue;
    reading.items = hinted;
    said.set(term, term.words);
  }

  const strange: Term[] = [];
  for (const term of phrase) {
    const { items } = reading;
    if (term.role === 'figure' && items.length > 0) {
      const figure = readFigure(catalogue, term, {
        phrase,
        items,
        expects: isBare ? expects : null,
        hasQuantity: reading.quantity !== null,
      });
      reading.items = figure.items ?? items;
      if (figure.is === 'size') said.set(term, [figure.key]);
      else if (figure.is === 'quantity') reading.quantity = figure.quantity;
      else if (figure.is === 'missing') reading.missing.push(term.text);
      else reading.loose.push(term);
    } else if (term.role === 'unknown' || named.dropped.includes(term)) {
      if (distinguishes(term, phrase, items, isOrder)) strange.push(term);
      else reading.loose.push(term);
    } else if (term.role === 'aside') reading.loose.push(term);
  }
  const [noun, another] = strange;
  reading.isGuess =
    !!noun &&
    !another &&
    !noun.after &&
    !isAdjective(noun.text) &&
    !isLatin(noun.text) &&
    !noun.text.startsWith('без') &&
    isPinnedDown(named, reading.items, said.size);
  if (!reading.isGuess) reading.missing.push(...strange.map(({ text }) => text));
  return reading;
}
