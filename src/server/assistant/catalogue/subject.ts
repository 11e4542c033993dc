// What was last spoken of, and what a follow-up such as «а белые?» keeps of it.
import { PLACE, type Catalogue, type Item, type Product } from './catalogue';
import { preferring } from './choose';
import { keyOf } from './tokens';

/** It is stored as JSON. */
export interface GoodsSubject {
  productIds: string[];
  /** What the customer asked for, in their order, each as the index's words for it. */
  asked?: Asked[];
  quantity?: number;
}

export type Asked = readonly string[];

export const MAX_SUBJECT_IDS = 50;
const MAX_ASKED = 8;
const MAX_SPELLINGS = 12;

export function subjectOf(products: readonly Product[], asked?: readonly Asked[]): GoodsSubject {
  const productIds = products.slice(0, MAX_SUBJECT_IDS).map(({ id }) => id);
  if (!asked) return { productIds };
  return {
    productIds,
    asked: asked.slice(0, MAX_ASKED).map((words) => words.slice(0, MAX_SPELLINGS)),
  };
}

export const itemsOf = (catalogue: Catalogue, subject: GoodsSubject | null): Item[] =>
  subject?.productIds.flatMap((id) => catalogue.itemOf(id) ?? []) ?? [];

export function ofSameKind(items: readonly Item[], shown: readonly Item[]): Item[] {
  const heads = new Set(shown.map(({ head }) => head));
  return items.filter(({ head }) => heads.has(head));
}

/** Those of the same kind as `shown`, or failing that of the same category. */
export function akin(items: readonly Item[], shown: readonly Item[]): Item[] {
  const sameKind = ofSameKind(items, shown);
  if (sameKind.length > 0) return sameKind;
  const categories = new Set(shown.map(({ product }) => product.category));
  return items.filter(({ product: { category } }) => category !== null && categories.has(category));
}

/** Where a model or a button chose the products, what their names share stands for what was asked. */
export function askedOf(
  subject: GoodsSubject | null,
  [first, ...others]: readonly Item[],
): Asked[] {
  if (subject?.asked) return subject.asked;
  const wordsOf = ({ line, figures }: Item): string[] => [
    ...line.split(' '),
    ...figures.map(keyOf),
  ];
  return (first ? wordsOf(first) : [])
    .filter((word) => others.every((item) => wordsOf(item).includes(word)))
    .map((word) => [word]);
}

export const isSize = (asked: Asked): boolean =>
  /^#.*\D$|^(?:x*[sl]|m)$|^(?:мал|больш|средн)/.test(asked[0] ?? '');
export const isModelNumber = (asked: Asked): boolean => /^#[\d.]+$/.test(asked[0] ?? '');
export const isModel = (asked: Asked): boolean =>
  isModelNumber(asked) || asked.some((word) => /^[a-z]{2}/.test(word));

/** Narrows by each earlier word in turn, and lets go of those that nothing fits any more. */
export function keeping(
  catalogue: Catalogue,
  items: readonly Item[],
  earlier: readonly Asked[],
): { items: readonly Item[]; kept: Asked[] } {
  const kept: Asked[] = [];
  let left = items;
  for (const words of earlier) {
    const places = catalogue.placesOf(words);
    const narrowed = left.filter(({ at }) => places[at]! > 0);
    if (narrowed.length === 0) continue;
    left = preferring(narrowed, ({ at }) => places[at]! > PLACE.described);
    kept.push(words);
  }
  return { items: left, kept };
}
