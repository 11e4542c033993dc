// Chooses among products by price, by size and by likeness.
import type { Catalogue, Item, Product } from './catalogue';
import type { Degree } from './grammar';
import { isLatin } from './vocabulary';

export interface Budget {
  least: number;
  most: number;
}

const FEW = 3;

/** Those that pass, or all if none does. */
export function preferring(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] {
  const passed = items.filter(test);
  return passed.length > 0 ? passed : items;
}

const priceOf = ({ product }: Item): number => product.price ?? NaN;
const isOnSale = ({ product }: Item): boolean => product.inStock && product.price !== null;

/** By the first figure in which the names differ. Where there is none, the dearer is the larger. */
function bySize(one: Item, other: Item): number {
  for (const [at, own] of one.figures.entries()) {
    const theirs = other.figures[at];
    if (theirs?.unit === own.unit && theirs.amount !== own.amount)
      return own.amount - theirs.amount;
  }
  return priceOf(one) - priceOf(other) || 0;
}

const orderOf =
  ({ by, sign }: Degree) =>
  (one: Item, other: Item): number =>
    sign * (by === 'size' ? bySize(one, other) : priceOf(one) - priceOf(other));

/** The cheapest, the largest and so on, with those that equal it. */
export function utmost(items: readonly Item[], degree: Degree): readonly Item[] {
  const order = orderOf(degree);
  const onSale = preferring(items, isOnSale);
  const best = onSale.reduce((one, other) => (order(other, one) > 0 ? other : one));
  return preferring(onSale, (item) => order(item, best) === 0);
}

/** «Недорогие»: the few at that end. */
export const towards = (items: readonly Item[], degree: Degree): readonly Item[] =>
  preferring(items, isOnSale)
    .toSorted(orderOf(degree))
    .reverse()
    .slice(0, Math.min(FEW, Math.ceil(items.length / 2)));

/** Those that go beyond all of `shown`, the nearest first. A size is compared within one line of goods. */
export function beyond(items: readonly Item[], shown: readonly Item[], degree: Degree): Item[] {
  const order = orderOf(degree);
  const [edge] = utmost(shown, degree) as [Item];
  const isBeyond = (item: Item): boolean => {
    if (degree.by === 'price') return isOnSale(item) && order(item, edge) > 0;
    const ofLine = shown.filter(({ line }) => line === item.line);
    return ofLine.length > 0 && ofLine.every((other) => order(item, other) > 0);
  };
  return items.filter(isBeyond).sort(order);
}

export const within = (items: readonly Item[], { least, most }: Budget): Item[] =>
  items.filter((item) => isOnSale(item) && priceOf(item) >= least && priceOf(item) <= most);

/** Its name's Latin words and bare figures: «iphone 12». */
const modelOf = ({ line, figures }: Item): string[] => [
  ...line.split(' ').filter(isLatin),
  ...figures.flatMap(({ unit, value }) => (unit ? [] : String(value))),
];

/** Of the same kind and in stock: those that share most of its name, then the nearest in price. */
export function substitutesFor(catalogue: Catalogue, product: Product): Product[] {
  const wanted = catalogue.itemOf(product.id);
  if (!wanted) return [];
  const words = new Set(wanted.line.split(' '));
  const likenessOf = (item: Item): number =>
    item.line.split(' ').filter((word) => words.has(word)).length +
    Number(item.product.category === product.category);
  const gapOf = (item: Item): number => Math.abs(priceOf(item) - priceOf(wanted)) || 0;
  const model = modelOf(wanted);
  // A Latin name that no other product has is a variety's, and not a maker's or a model's.
  const isVariety =
    model.every(isLatin) &&
    catalogue.placesOf(model).filter(Boolean).length <= 1 &&
    !wanted.purpose;
  // A case for another phone is no substitute, and neither is food for another animal.
  const fits = (item: Item): boolean =>
    item.purpose === wanted.purpose &&
    (isVariety ||
      (model.every((part) =>
        isLatin(part)
          ? item.line.includes(part)
          : item.figures.some(({ value }) => value === Number(part)),
      ) &&
        modelOf(item).length === model.length));
  const scored = catalogue.items
    .filter(
      (item) => item.head === wanted.head && item !== wanted && item.product.inStock && fits(item),
    )
    .map((item) => ({ item, likeness: likenessOf(item), gap: gapOf(item) }));
  const best = scored.reduce((most, { likeness }) => Math.max(most, likeness), 0);
  return scored
    .filter(({ likeness }) => likeness === best)
    .sort((one, other) => one.gap - other.gap)
    .slice(0, FEW)
    .map(({ item }) => item.product);
}
