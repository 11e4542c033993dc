// Makes products of a table's priced rows.
import { fold } from '../../../contract/fold';
import {
  MAX_DESCRIPTION_LENGTH,
  MAX_PRODUCT_LABEL_LENGTH,
  MAX_PRODUCT_NAME_LENGTH,
} from '../../../contract/limits';
import type { ProductFields } from '../../../contract/product';
import type { ColumnChoice, ImportField } from '../../../contract/product-import';
import { cleanText, type Cell, type Row } from '../imports/sheets';
import { isCounter } from './columns';
import { cellOf, linesOf, type Line } from './lines';
import { NEEDS, SKIPS, TITLES, type Remark } from './price-lists.text';
import { hasWord, own, type Table } from './tables';
import { oneLine, readStock, unitIn, withoutMarkup } from './values';

/** What the file does not say is left out, and stays as the catalogue has it. */
export type Offer = Pick<ProductFields, 'name' | 'price' | 'priceFrom'> &
  Partial<Record<'sku' | 'unit' | 'category' | 'description', string> & { inStock: boolean }>;

interface Place {
  sheet: string;
  row: number;
}

export interface Item extends Place {
  offer: Offer;
  remarks: Remark[];
  doubt?: string;
}

export interface Skip extends Place {
  text: string;
  reason: string;
  /** A product that the row names is not missing from the file. */
  name?: string;
  sku?: string;
}

/** What holds for every row of a table. */
interface Context {
  sheet: string;
  fields: ColumnChoice;
  /** From a heading such as «Цена за кг». */
  unit?: string;
  /** What an empty cell of the stock column means. */
  blankStock?: boolean;
  /** The unused columns that may tell «Роза» from «Роза», the likeliest first. */
  traits: number[];
}

const SHOWN_LENGTH = 200;
const MAX_TRAIT_LENGTH = 60;
const LIMITS = [
  ['name', MAX_PRODUCT_NAME_LENGTH],
  ['sku', MAX_PRODUCT_LABEL_LENGTH],
  ['unit', MAX_PRODUCT_LABEL_LENGTH],
  ['category', MAX_PRODUCT_LABEL_LENGTH],
] as const;

export function groupBy<Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => unknown,
): Map<unknown, Value[]> {
  const groups = new Map<unknown, Value[]>();
  for (const value of values) {
    const key = keyOf(value);
    if (key === undefined) continue;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(value);
  }
  return groups;
}

/** A number's format may part its thousands, which an article does not have. */
const labelOf = (cell: Cell | undefined): string | undefined =>
  cell &&
  oneLine(cell.value !== undefined && cell.text.includes(',') ? String(cell.value) : cell.text);

function contextOf({ title, columns, isFeed }: Table, fields: ColumnChoice): Context {
  const [price, stock] = [fields.price, fields.inStock].map((at) =>
    columns.find(({ index }) => index === at),
  );
  // A column that marks only what is sold out leaves the rest empty, and the other way round.
  const isMarked = !isFeed && stock?.meaning?.role === 'inStock' && stock.sample.length > 0;
  const traits = columns
    .filter(({ index }) => !Object.values(fields).includes(index))
    .filter((column) => (column.meaning ? column.meaning.role === 'trait' : !isCounter(column)))
    .sort((a, b) => (b.meaning?.rank ?? 0.5) - (a.meaning?.rank ?? 0.5));
  return {
    sheet: title,
    fields,
    unit: unitIn(price?.title ?? ''),
    blankStock: isMarked ? !stock.sample.some(readStock) : undefined,
    traits: traits.map(({ index }) => index),
  };
}

function toItem(
  { row, price, typed }: Line & { kind: 'priced' },
  name: string,
  group: string | undefined,
  context: Context,
): Item {
  const at = (field: ImportField): Cell | undefined => cellOf(row, context.fields[field]);
  const stock = at('inStock');
  const inStock = stock ? readStock(stock) : context.blankStock;
  const description = withoutMarkup(at('description')?.text ?? '');
  // «8» means something only under «iPhone».
  const needsGroup = group !== undefined && !hasWord({ text: name });
  const remarks: Partial<Record<Remark, boolean>> = {
    range: price.isRange,
    qualified: needsGroup,
    blankStock: !stock && inStock === false,
    oddStock: stock && inStock === undefined,
    cut: description.length > MAX_DESCRIPTION_LENGTH,
  };
  return {
    sheet: context.sheet,
    row: row.number,
    offer: {
      name: needsGroup ? `${group} ${name}` : name,
      price: price.price,
      priceFrom: price.priceFrom,
      sku: labelOf(at('sku')),
      unit: labelOf(at('unit')) ?? price.unit ?? context.unit,
      category: labelOf(at('category')) ?? group,
      inStock,
      description: cleanText(description.slice(0, MAX_DESCRIPTION_LENGTH)) || undefined,
    },
    remarks: (Object.keys(remarks) as Remark[]).filter((remark) => remarks[remark]),
    doubt: price.isGuess ? NEEDS.notation(row.number, typed, price.price!) : undefined,
  };
}

function toSkip(row: Row, reason: string, { sheet, fields }: Context): Skip {
  const texts = row.cells.flatMap((cell) => own(cell)?.text.slice(0, SHOWN_LENGTH) ?? []);
  const text = cleanText(oneLine(texts.join(' · ')).slice(0, SHOWN_LENGTH));
  const [name, sku] = [fields.name, fields.sku].map((column) => labelOf(cellOf(row, column)));
  return { sheet, row: row.number, text, reason, name, sku };
}

/** Adds to a name that repeats the cell in which its rows differ: «Роза, 50 см». */
function tellApart(items: Map<Item, Row>, traits: number[]): void {
  const byName = groupBy(items.keys(), ({ offer }) => fold(`${offer.name}\n${offer.category}`));
  const tells = (texts: string[]): boolean =>
    new Set(texts).size > 1 && texts.every((text) => text.length <= MAX_TRAIT_LENGTH);
  for (const twins of byName.values()) {
    if (twins.length < 2) continue;
    const values = traits
      .map((column) => twins.map((item) => labelOf(cellOf(items.get(item)!, column)) ?? ''))
      .find(tells);
    for (const [at, { offer, remarks }] of twins.entries()) {
      const name = `${offer.name}, ${values?.[at]}`;
      const isTold = Boolean(values?.[at]) && name.length <= MAX_PRODUCT_NAME_LENGTH;
      if (isTold) offer.name = name;
      remarks.push(isTold ? 'qualified' : 'repeated');
    }
  }
}

/** In CSV, a name that was merged over its variants stands in their first row alone. */
const isVariantOf = (above: Row, row: Row, { fields, traits }: Context): boolean =>
  above.number === row.number - 1 &&
  !cellOf(row, fields.sku) &&
  traits.some((column) => row.cells[column] && above.cells[column]);

/** Every row of the table ends up among the items or the skips, unless it is evidently a group. */
export function readItems(table: Table, fields: ColumnChoice): { items: Item[]; skips: Skip[] } {
  const context = contextOf(table, fields);
  const items = new Map<Item, Row>();
  const skips = table.preamble.map((row) => toSkip(row, SKIPS.aboveHeader, context));
  let groups: { title: string; level: number }[] = [];
  let last: { row: Row; name: string } | undefined;

  /** Returns the reason to skip it, if there is one. */
  function take(line: Line): string | undefined {
    const { row } = line;
    const level = row.level ?? 0;
    if (line.kind === 'skipped') return line.reason;
    if (line.kind === 'group') {
      groups = [...groups.filter((group) => group.level < level), { title: line.title, level }];
      return line.isEvident ? undefined : SKIPS.group;
    }

    const inherited = last && !table.isFeed && isVariantOf(last.row, row, context) && last.name;
    const name = labelOf(cellOf(row, fields.name)) ?? inherited;
    if (!name) return SKIPS.noName;
    last = { row, name };
    // In an outline, a product that follows a subgroup may belong to the group above it.
    const group = groups.findLast((one) => one.level < level) ?? groups.at(-1);
    const item = toItem(line, name, group?.title, context);
    const passed = LIMITS.find(([field, limit]) => (item.offer[field]?.length ?? 0) > limit);
    if (passed) return SKIPS.tooLong(TITLES[passed[0]], passed[1]);
    items.set(item, row);
    return undefined;
  }

  for (const line of linesOf(table, fields)) {
    const reason = take(line);
    if (reason) skips.push(toSkip(line.row, reason, context));
  }
  tellApart(items, context.traits);
  return { items: [...items.keys()], skips };
}
