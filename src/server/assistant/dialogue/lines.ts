// Fits the goods that a message names into the lines that an order already has.
import { isQuantity } from '../../../contract/order-rules';
import { describe, substitutesFor } from '../catalogue/ask-catalogue';
import type { Catalogue, Product } from '../catalogue/catalogue';
import { listed } from '../catalogue/catalogue.text';
import type { GoodsLine } from '../catalogue/goods';
import { idsOf } from '../engine';
import { labelOf } from './choices';
import { REMARK } from './dialogue.text';
import type { Draft, Line } from './memory';
import { lineInHand } from './needs';
import type { Told } from './told';

/** Of a line's products, no more are stored. Its subject stands for the rest. */
const MAX_IDS = 200;
const MAX_OPTIONS = 4;

/** A line of one product takes its name and price. */
export function settled(catalogue: Catalogue, line: Line): Line {
  const product = line.ids.length === 1 ? catalogue.byId(line.ids[0]!) : undefined;
  if (!product) return line;
  const { id: productId, name, price, priceFrom, unit } = product;
  const item = { productId, name, price: priceFrom ? null : price, unit: unit ?? undefined };
  const isWhole = Number.isInteger(line.quantity) || !/^шт/i.test(unit ?? 'шт');
  return { ...line, item, which: null, quantity: isWhole ? line.quantity : null };
}

/** A line as the catalogue has it now. Null if nothing of it, or like it, is in stock. */
export function stocked(catalogue: Catalogue, line: Line, remarks: string[]): Line | null {
  const named = line.ids.flatMap((id) => catalogue.byId(id) ?? []);
  let products = named.filter(({ inStock }) => inStock);
  let { isSubstitute } = line;
  if (products.length === 0) {
    remarks.push(REMARK.outOfStock(named.length > 1 ? undefined : (named[0] ?? line.item)?.name));
    products = named[0] ? substitutesFor(catalogue, named[0]) : [];
    isSubstitute = true;
  }
  const [first] = products;
  if (!first) return null;

  const kept = { ...line, ids: idsOf(products), isSubstitute };
  if (products.length > 1 || isSubstitute) {
    const options = products.map(({ id, name }) => ({ id, label: labelOf(name) }));
    const isFew = new Set(options.map(({ label }) => label)).size === options.length;
    const offered = isFew && options.length <= MAX_OPTIONS ? options : [];
    return {
      ...kept,
      item: null,
      which: { text: describe(products), named: idsOf(listed(products)), options: offered },
    };
  }
  return settled(catalogue, kept);
}

export const lineOf = (
  { products, subject }: Pick<GoodsLine, 'products' | 'subject'>,
  quantity: number | null,
): Line => ({
  ids: idsOf(products.slice(0, MAX_IDS)),
  item: null,
  which: null,
  isSubstitute: false,
  quantity: quantity !== null && isQuantity(quantity) ? quantity : null,
  subject,
});

const sharedWith = ({ ids }: Line, { products }: GoodsLine): Product[] => {
  const known = new Set(ids);
  return products.filter(({ id }) => known.has(id));
};

/**
 * `isOnOrder` says that «белые» or «15» is about the line in hand, and not about other goods that
 * the customer has just asked after.
 */
export function withGoods(
  catalogue: Catalogue,
  order: Draft,
  told: Told,
  isOnOrder: boolean,
): Line[] {
  const { wanted, unwanted, manner, isForEach } = told;
  const inHand = lineInHand(order);
  const lines = new Map<Line, Line>(order.lines.map((line) => [line, line]));
  /** A line takes one mention, so that «5 белых и 3 красных» makes two of «розы». */
  const free = new Set(order.lines);
  const among = (test: (line: Line) => boolean): Line | undefined => [...free].find(test);

  const refused = unwanted.flatMap((goods) =>
    goods.isNew ? (among((line) => sharedWith(line, goods).length > 0) ?? []) : [],
  );
  const categoryOf = (id = ''): string | null | undefined => catalogue.byId(id)?.category;

  function replacedBy(goods: GoodsLine): Line | undefined {
    const isAkin = (line: Line): boolean => categoryOf(line.ids[0]) === goods.products[0]?.category;
    if (manner === 'more') return undefined;
    return (
      among((line) => refused.includes(line)) ??
      among((line) => line === inHand && (line.item === null || (!goods.isNew && isOnOrder))) ??
      (manner === 'instead' ? (among(isAkin) ?? among(() => order.lines.length === 1)) : undefined)
    );
  }

  const isSame = (goods: GoodsLine) => (line: Line) =>
    !refused.includes(line) && sharedWith(line, goods).length > 0;
  const isKnown = (goods: GoodsLine): number => Number(order.lines.some(isSame(goods)));
  for (const goods of wanted.toSorted((one, other) => isKnown(other) - isKnown(one))) {
    const isBare = goods.products.length === 0;
    const same = isBare ? inHand : among(isSame(goods));
    const old = same ?? replacedBy(goods);
    if (isBare && !old) continue;
    const added = manner === 'more' && same?.item ? (same.quantity ?? 0) : 0;
    const quantity = goods.quantity === null ? (old?.quantity ?? null) : goods.quantity + added;
    const line = lineOf(same ? { ...goods, products: sharedWith(same, goods) } : goods, quantity);
    // A figure alone chooses no substitute.
    const isOnlyCount = same && (isBare || (!goods.isNew && line.ids.length === same.ids.length));
    lines.set(old ?? line, isOnlyCount ? { ...same, quantity: line.quantity } : line);
    if (old) free.delete(old);
  }
  for (const line of refused) if (free.has(line)) lines.delete(line);

  const forEach = isForEach ? (wanted.at(-1)?.quantity ?? null) : null;
  return [...lines.values()].map((line) => ({ ...line, quantity: line.quantity ?? forEach }));
}
