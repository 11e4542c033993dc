// What each row of a table is: a product, a group's heading, or neither, and why.
import { MAX_PRICE, MAX_PRODUCT_LABEL_LENGTH } from '../../../contract/limits';
import type { ColumnChoice } from '../../../contract/product-import';
import type { Cell, Row } from '../imports/sheets';
import { meaningOf } from './headings';
import { SKIPS } from './price-lists.text';
import { hasWord, own, type Table } from './tables';
import {
  namesForeignMoney,
  notationOf,
  oneLine,
  readPrice,
  readStock,
  type Price,
  type PriceReading,
} from './values';

interface Group {
  kind: 'group';
  title: string;
  /** Whether more than its lack of a price shows that it is a group. */
  isEvident: boolean;
}

export type Line = { row: Row } & (
  { kind: 'priced'; price: Price; typed: string } | Group | { kind: 'skipped'; reason: string }
);

const TOTAL =
  /^(итого?|всего|общий итог|sub ?total|total)(:.*|\.| (по|в|на|к|с|без|за|позиций|товаров|наименований)(?!\p{L}).*)?$/iu;

/** A cell that is merged across from the left belongs to another column. */
export const cellOf = ({ cells }: Row, column: number | null): Cell | undefined =>
  column === null || cells[column]?.mergedFrom === 'left' ? undefined : cells[column];

/** One price may be merged across several tiers, but a row's only cell is a heading or a note. */
function priceCellOf(row: Row, column: number | null): Cell | undefined {
  if (column === null) return undefined;
  return row.cells.filter(own).length > 1 ? row.cells[column] : cellOf(row, column);
}

function reasonOf({ kind }: PriceReading, cell: Cell | undefined): string {
  const typed = oneLine(cell?.text.slice(0, 40) ?? '');
  if (kind === 'blank') return SKIPS.noPrice;
  if (kind === 'zero') return SKIPS.zero;
  if (kind === 'price') return SKIPS.tooDear;
  return kind === 'foreign' ? SKIPS.foreign(typed) : SKIPS.unreadable(typed);
}

function isTotal(row: Row, fields: ColumnChoice): boolean {
  // No total is «в наличии», so a product named «Итого» survives an export.
  const stock = cellOf(row, fields.inStock);
  if (stock && /^\p{L}/u.test(stock.text) && readStock(stock) !== undefined) return false;
  return TOTAL.test(row.cells.find((cell) => cell && hasWord(cell))?.text ?? '');
}

/** Forms number their columns under the header: 1, 2, 3. */
function isNumbering(row: Row): boolean {
  const cells = row.cells.filter(own);
  return cells.length > 2 && cells.every((cell, at) => cell!.text === String(at + 1));
}

const roleAt = (row: Row, column: number | null): string | undefined =>
  meaningOf(cellOf(row, column)?.text ?? '')?.role;

/** What a row without a price would be, if products follow it. */
function groupOf(row: Row, next: Row | undefined, fields: ColumnChoice): Group | undefined {
  const cells = row.cells.filter(own);
  const name = own(cellOf(row, fields.name));
  const isParent = (next?.level ?? 0) > (row.level ?? 0);
  // «Розы | Цена»: the header again, with the group in place of its first word.
  const isHeader = name !== undefined && roleAt(row, fields.price) === 'price';
  const cell = cells.length === 1 ? cells[0] : isParent || isHeader ? name : undefined;
  if (!cell || cell.text.length > MAX_PRODUCT_LABEL_LENGTH) return undefined;

  const isFootnote = /^\*[^*]*$/.test(cell.text);
  const title = oneLine(cell.text).replace(/^[-=*!_ ]+|[-=*:_ ]+$/g, '');
  if (isFootnote || !title || (!name && !hasWord(cell))) return undefined;
  const isMerged = row.cells[fields.price!]?.mergedFrom === 'left';
  const isEvident = isParent || isHeader || isMerged || !name || cell.text.endsWith(':');
  return { kind: 'group', title, isEvident };
}

/** Where the list shows no sign of groups, a lone name is likelier a product without a price. */
function hasGroups(lines: Line[], fields: ColumnChoice): boolean {
  const first = lines.find(({ kind }) => kind === 'priced');
  const groups = lines.filter(({ kind }) => kind === 'group');
  if (fields.category !== null || !first || !groups[0]) return false;
  const standOut = groups.length > 1 && first.row.cells.filter(own).length > 2;
  return standOut || groups[0].row.number < first.row.number;
}

export function linesOf({ rows, columns, isFeed }: Table, fields: ColumnChoice): Line[] {
  const currency = columns.find(({ meaning }) => meaning?.role === 'currency')?.index ?? null;
  const cells = rows.map((row) => {
    const [cell, money] = [priceCellOf(row, fields.price), cellOf(row, currency)?.text ?? ''];
    return cell && namesForeignMoney(money) ? { text: `${cell.text} ${money}` } : cell;
  });
  const notation = notationOf(cells);
  const prices = cells.map((cell) => readPrice(cell, notation));
  const lastPriced = prices.findLastIndex(({ kind }) => kind === 'price');

  const lines = rows.map((row, at): Line => {
    const price = prices[at]!;
    const skipped = (reason: string): Line => ({ row, kind: 'skipped', reason });
    if (!isFeed && isTotal(row, fields)) return skipped(SKIPS.total);
    if (isNumbering(row)) return skipped(SKIPS.header);
    if (price.kind === 'price' && (price.price ?? 0) <= MAX_PRICE) {
      return { row, kind: 'priced', price, typed: cells[at]!.text };
    }
    const isHeader = roleAt(row, fields.name) === 'name' && roleAt(row, fields.price) === 'price';
    if (isHeader) return skipped(SKIPS.header);
    const group = !isFeed && at < lastPriced && groupOf(row, rows[at + 1], fields);
    return group ? { row, ...group } : skipped(reasonOf(price, cells[at]));
  });

  if (hasGroups(lines, fields)) return lines;
  return lines.map((line) =>
    line.kind === 'group' && !line.isEvident
      ? { row: line.row, kind: 'skipped', reason: SKIPS.noPrice }
      : line,
  );
}
