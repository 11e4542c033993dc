// The catalogue, indexed by its own words and by the place that each has in a product's name.
import { fold } from '../../../contract/fold';
import type { WireProduct } from '../../../contract/product';
import { stemOf } from '../../shop/language/morphology';
import {
  CONJUNCTION,
  degreeOf,
  isAdjective,
  isNoun,
  PREPOSITION,
  PURPOSE,
  SIZE_LETTERS,
} from './grammar';
import { keyOf, tokensOf, type Figure, type Token } from './tokens';
import { basesOf, isLatin, vocabularyOf, type Vocabulary } from './vocabulary';

/** A product, as the assistant sees it. */
export type Product = Pick<
  WireProduct,
  'id' | 'name' | 'price' | 'priceFrom' | 'sku' | 'unit' | 'category' | 'inStock' | 'description'
>;

/** How much a word says of what a product is. In «Корм для кошек с уткой» they are 6, 2 and 3. */
export const PLACE = { described: 1, purpose: 2, part: 3, named: 4, group: 5, head: 6 } as const;

export interface Item {
  /** Its place in `items`, and in `Places`. */
  at: number;
  product: Product;
  /** The stem of the noun that says what it is. */
  head: string;
  /** Its name's words without sizes: the same for the sizes of one thing. */
  line: string;
  figures: readonly Figure[];
  /** What its name says it is for: «кошек». */
  purpose: string;
  /** Whether it is made for something, or known by a Latin name. */
  isSpecific: boolean;
}

/** For each item, the best `PLACE` that some words have in it, or 0. */
export type Places = Uint8Array;

export interface Catalogue {
  items: readonly Item[];
  vocabulary: Vocabulary;
  /** Whether some product is sold by it: «лист», «сеанс». */
  isUnit(word: string): boolean;
  byId(id: string): Product | undefined;
  itemOf(id: string): Item | undefined;
  /** `words` are the vocabulary's, or the keys of figures and articles. */
  placesOf(words: readonly string[]): Places;
  /** The best place that any of them has anywhere. */
  bestPlace(words: readonly string[]): number;
}

/** These bound the index's memory whatever the price list holds. */
const MAX_NAME_TOKENS = 24;
const MAX_NAMED_WORDS = 60_000;
const MAX_DESCRIBED_WORDS = 20_000;
const WIDEST_RANGE = 60;

const RANGE =
  /(?<![\d.,])(\d{1,4})(?:[.,]\d)? ?(?:[-–—]|до) ?(\d{1,4})(?![.,]?\d)( ?\p{L}{1,12})?/gu;
/** «Другое название — лизиантус», or a name in quotation marks that opens the description. */
const OTHER_NAME = /(?<=назван\p{L}{2}|он[аио]? же)[^.,;]{1,40}|^«[^»]{1,40}»/giu;
/** «Незамерзайка без метанола» says what the thing is, and «Орехи и шоколад» what is in it. */
const OPENING_NOUN = /^[а-яё]{5,}(?=$|\.| (?:без|для) )/iu;
const NO_FIGURES: readonly Figure[] = [];

const isWord = ({ text, figure }: Token): boolean => !figure && /^\p{L}/u.test(text);
export const articleKey = (sku: string): string => `@${fold(sku).replace(/[^\p{L}\d]/gu, '')}`;

/** The place of each token of a name or a category. */
function placesIn(tokens: readonly Token[], top: number): number[] {
  let [governed, hasHead] = [0, false];
  return tokens.map((token) => {
    const { text } = token;
    if (PREPOSITION.test(text) && token !== tokens.at(-1)) {
      governed = PURPOSE.test(text) ? PLACE.purpose : PLACE.part;
      return 0;
    }
    if (!isWord(token)) return token.figure ? PLACE.named : 0;
    if (CONJUNCTION.test(text) && text !== 'а') return 0;
    const place = governed || (hasHead || isAdjective(text) ? PLACE.named : top);
    if (place === top) hasHead = true;
    // «Для заваривания кофе» is a purpose to its end.
    if (hasHead && !isAdjective(text) && !isLatin(text)) governed = 0;
    return place;
  });
}

/** «42–46» holds 44 too. */
function figuresWithin(text: string): Figure[] {
  return [...text.matchAll(RANGE)].slice(0, 2).flatMap(([, from, to, unit = '']) => {
    const length = Number(to) - Number(from);
    const last = length > 0 && length <= WIDEST_RANGE && tokensOf(to + unit)[0]?.figure;
    if (!last) return [];
    return Array.from({ length }, (_, step) => {
      const value = Number(from) + step;
      return { ...last, value, amount: (last.amount / last.value) * value };
    });
  });
}

function memoized<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

function indexOf(products: readonly Product[]): {
  items: Item[];
  postings: Map<string, number[]>;
  namedCount: number;
} {
  /** An item's number times 8, plus the place. */
  const postings = new Map<string, number[]>();
  let room = MAX_NAMED_WORDS;
  function post(key: string, at: number, place: number): void {
    const known = postings.get(key);
    if (known) known.push(at * 8 + place);
    else if (key[0] === '@' || room-- > 0) postings.set(key, [at * 8 + place]);
  }
  function postFigure(figure: Figure, at: number, place: number): void {
    post(`#${figure.value}`, at, place);
    if (figure.unit) post(keyOf(figure), at, place);
  }
  function postAll(tokens: readonly Token[], at: number, placeOf: (index: number) => number): void {
    tokens.forEach((token, index) => {
      const place = placeOf(index);
      if (place === 0) return;
      if (token.figure) postFigure(token.figure, at, place);
      else if (isWord(token)) post(token.text, at, place);
      // «Pro Plan» is also typed as one word.
      const next = tokens[index + 1]?.text ?? '';
      if (place > PLACE.described && isLatin(token.text) && /^[a-z]{2}/.test(next))
        post(token.text + next, at, place);
    });
  }

  const stem = memoized(stemOf);
  const isSize = memoized(
    (word) => SIZE_LETTERS.test(word) || /^средн/.test(word) || degreeOf(word)?.by === 'size',
  );
  const groupOf = memoized((category) => {
    const tokens = tokensOf(category).slice(0, MAX_NAME_TOKENS);
    const isMixed = tokens.some(({ text }) => CONJUNCTION.test(text));
    return {
      tokens,
      places: placesIn(tokens, PLACE.group).map((place) =>
        isMixed ? Math.min(place, PLACE.part) : place,
      ),
    };
  });

  const items = products.map((product, at): Item => {
    const tokens = tokensOf(product.name).slice(0, MAX_NAME_TOKENS);
    const places = placesIn(tokens, PLACE.head);
    const group = groupOf(product.category ?? '');
    postAll(tokens, at, (index) => places[index]!);
    postAll(group.tokens, at, (index) => group.places[index]!);
    for (const figure of figuresWithin(product.name)) postFigure(figure, at, PLACE.part);
    for (const [name] of product.description?.matchAll(OTHER_NAME) ?? [])
      postAll(tokensOf(name), at, () => PLACE.named);
    const [opening = ''] = OPENING_NOUN.exec(fold(product.description ?? '')) ?? [];
    if (opening && isNoun(opening) && !isAdjective(opening)) post(opening, at, PLACE.named);
    if (product.sku) post(articleKey(product.sku), at, PLACE.head);

    const words = tokens.filter(isWord).map(({ text }) => text);
    const figures = tokens.flatMap(({ figure }) => figure ?? []);
    return {
      at,
      product,
      head: stem(tokens[places.indexOf(PLACE.head)]?.text ?? words[0] ?? ''),
      line: words.filter((word) => !isSize(word)).join(' '),
      figures: figures.length > 0 ? figures : NO_FIGURES,
      purpose: tokens
        .flatMap(({ text }, index) => (places[index] === PLACE.purpose ? text : []))
        .join(' '),
      isSpecific:
        [...places, ...group.places].includes(PLACE.purpose) ||
        words.some((word) => isLatin(word) && !isSize(word)),
    };
  });

  const namedCount = postings.size;
  room = MAX_DESCRIBED_WORDS;
  products.forEach(({ description }, at) => {
    if (!description) return;
    const tokens = tokensOf(description);
    postAll(tokens, at, (index) => (PREPOSITION.test(tokens[index]!.text) ? 0 : PLACE.described));
    for (const figure of figuresWithin(description)) postFigure(figure, at, PLACE.described);
  });
  return { items, postings, namedCount };
}

export function catalogueOf(products: readonly Product[]): Catalogue {
  const { items, postings, namedCount } = indexOf(products);
  const byId = new Map(items.map((item) => [item.product.id, item]));
  const units = new Set(
    [...new Set(products.map(({ unit }) => fold(unit ?? '')))].flatMap(basesOf),
  );
  const keys = [...postings.keys()];
  const wordsAmong = (some: string[]): string[] => some.filter((key) => !/^[#@]/.test(key));
  return {
    items,
    vocabulary: vocabularyOf(
      wordsAmong(keys.slice(0, namedCount)),
      wordsAmong(keys.slice(namedCount)),
    ),
    isUnit: (word) => basesOf(word).some((base) => units.has(base)),
    byId: (id) => byId.get(id)?.product,
    itemOf: (id) => byId.get(id),
    placesOf(words) {
      const places = new Uint8Array(items.length);
      for (const word of words) {
        for (const posting of postings.get(word) ?? []) {
          places[posting >> 3] = Math.max(places[posting >> 3]!, posting & 7);
        }
      }
      return places;
    },
    bestPlace(words) {
      let best = 0;
      for (const word of words)
        for (const posting of postings.get(word) ?? []) best = Math.max(best, posting & 7);
      return best;
    },
  };
}
