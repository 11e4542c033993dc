// What a file's products would change in the catalogue.
import { fold } from '../../../contract/fold';
import type { ProductFields } from '../../../contract/product';
import { IMPORT_FIELDS, type ImportField } from '../../../contract/product-import';
import { cleanText } from '../imports/sheets';
import { groupBy, type Item, type Offer } from './items';
import type { Reading } from './reading';
import { oneLine, withoutMarkup } from './values';

interface Known {
  fields: ProductFields;
}

export interface Entry<Stored> {
  item: Item;
  /** The product as it will be. */
  fields: ProductFields;
  stored?: Stored;
  changes: ImportField[];
}

export interface Plan<Stored> {
  added: Entry<Stored>[];
  changed: Entry<Stored>[];
  unchanged: Entry<Stored>[];
  /** Those that no row names, not even a skipped one. */
  missing: Stored[];
}

/** What a product is known by, folded. Empty where it has none. */
type Identity = Record<'name' | 'sku' | 'category', string>;
/** Empty for one that a pass leaves alone. */
type Key = (identity: Identity) => string;

const keyOf = (text: string | null | undefined): string => fold(oneLine(cleanText(text ?? '')));

/** Pairs rows with products of the same name: in order if all were repriced, else by price first. */
function pairTwins<Stored extends Known>(items: Item[], products: Stored[]): [Item, Stored][] {
  const byPrice = groupBy(products.toReversed(), ({ fields }) => fields.price);
  const pairs = new Map<Item, Stored>();
  for (const item of items) {
    const product = byPrice.get(item.offer.price)?.pop();
    if (product) pairs.set(item, product);
  }
  if (items.length === products.length && pairs.size < items.length) pairs.clear();
  const taken = new Set(pairs.values());
  const rest = products.filter((product) => !taken.has(product)).reverse();
  for (const item of items) if (!pairs.has(item) && rest.length > 0) pairs.set(item, rest.pop()!);
  return [...pairs];
}

/** The keys of a row and of a product to match on, the surest first. */
function passesOf(sides: Identity[][]): [ofRow: Key, ofProduct: Key][] {
  const holders = sides.map((side) => groupBy(side, ({ sku }) => sku));
  // Feeds repeat an article across products, and then it identifies none.
  const soleSku: Key = ({ sku }) =>
    holders.every((side) => side.get(sku)?.length === 1) ? sku : '';
  // Excel drops an article's leading zeros when it saves a CSV file.
  const skuAndName: Key = ({ sku, name }) => `${sku.replace(/^0+(?=.)/, '')}\n${name}`;
  const anyName: Key = ({ name }) => name;
  const bareName: Key = ({ sku, name }) => (sku ? '' : name);
  const inCategory =
    (key: Key): Key =>
    (identity) =>
      identity.category && key(identity) && `${key(identity)}\n${identity.category}`;
  const byName: [Key, Key][] = [
    [skuAndName, skuAndName],
    [bareName, anyName],
    [anyName, bareName],
  ];
  return [
    [soleSku, soleSku],
    ...byName.map(([row, product]): [Key, Key] => [inCategory(row), inCategory(product)]),
    ...byName,
  ];
}

function identityOf({ name, sku, category }: Offer | ProductFields): Identity {
  return { name: keyOf(name), sku: keyOf(sku), category: keyOf(category) };
}

/** By article, else by name. Two different articles are two products, whatever they are called. */
function match<Stored extends Known>(items: Item[], products: Stored[]): Map<Item, Stored> {
  const matched = new Map<Item, Stored>();
  if (products.length === 0) return matched;
  const waiting = new Map(items.map((item) => [item, identityOf(item.offer)]));
  const free = new Map(products.map((product) => [product, identityOf(product.fields)]));

  for (const [ofRow, ofProduct] of passesOf([[...waiting.values()], [...free.values()]])) {
    const rows = groupBy(waiting.keys(), (item) => ofRow(waiting.get(item)!) || undefined);
    const candidates = groupBy(free.keys(), (product) => ofProduct(free.get(product)!));
    for (const [key, twins] of rows) {
      if (!candidates.has(key)) continue;
      for (const [item, product] of pairTwins(twins, candidates.get(key)!)) {
        matched.set(item, product);
        waiting.delete(item);
        free.delete(product);
      }
    }
  }
  return matched;
}

/** Whether the file says what is stored, allowing for how a file's text is tidied as it is read. */
function isSame(field: ImportField, offer: Offer, stored: ProductFields): boolean {
  if (field === 'price')
    return offer.price === stored.price && offer.priceFrom === stored.priceFrom;
  const [offered, held] = [offer[field], stored[field]];
  if (offered === undefined || offered === held) return true;
  if (typeof held !== 'string') return false;
  return offered === (field === 'description' ? withoutMarkup : oneLine)(cleanText(held));
}

export const newProductOf = (
  offer: Partial<ProductFields> & Pick<Offer, 'name' | 'price'>,
): ProductFields => ({
  name: offer.name,
  price: offer.price,
  priceFrom: offer.priceFrom ?? false,
  sku: offer.sku ?? null,
  unit: offer.unit ?? null,
  category: offer.category ?? null,
  inStock: offer.inStock ?? true,
  description: offer.description ?? null,
});

function toEntry<Stored extends Known>(item: Item, stored: Stored | undefined): Entry<Stored> {
  const { offer } = item;
  if (!stored) return { item, fields: newProductOf(offer), changes: [] };
  const changes = IMPORT_FIELDS.filter((field) => !isSame(field, offer, stored.fields));
  const fields = { ...stored.fields, priceFrom: offer.priceFrom };
  for (const field of changes) Object.assign(fields, { [field]: offer[field] });
  return { item, fields, stored, changes };
}

export function planImport<Stored extends Known>(
  { items, skips }: Reading,
  products: Stored[],
): Plan<Stored> {
  const matched = match(items, products);
  const entries = items.map((item) => toEntry(item, matched.get(item)));
  const taken = new Set(matched.values());
  const skippedNames = new Set(skips.map(({ name }) => keyOf(name)));
  const skippedSkus = new Set(skips.flatMap(({ sku }) => (sku ? keyOf(sku) : [])));
  const isSkipped = ({ name, sku }: ProductFields): boolean =>
    skippedNames.has(keyOf(name)) || skippedSkus.has(keyOf(sku));
  return {
    added: entries.filter(({ stored }) => !stored),
    changed: entries.filter(({ changes }) => changes.length > 0),
    unchanged: entries.filter(({ stored, changes }) => stored && changes.length === 0),
    missing: products.filter((product) => !taken.has(product) && !isSkipped(product.fields)),
  };
}
