// Finds the tables on a sheet: where each has its header, and what its columns look like.
import type { Cell, Row, Sheet } from '../imports/sheets';
import { meaningOf, meaningOfStack, type Meaning, type Role } from './headings';
import { TABLES } from './price-lists.text';
import { isPriceLike, oneLine } from './values';

export interface Column {
  index: number;
  letter: string;
  title: string;
  meaning?: Meaning;
  isHidden?: boolean;
  /** Some of its cells, from all over the table. */
  sample: Cell[];
}

export interface Table {
  title: string;
  isHidden: boolean;
  hasHeader: boolean;
  /** In a feed every row is an offer, and none is a group or a total. */
  isFeed?: boolean;
  /** The rows before the header. */
  preamble: Row[];
  rows: Row[];
  columns: Column[];
}

const HEADER_SEARCH_ROWS = 200;
const MAX_HEADER_ROWS = 4;
const SAMPLE_SIZE = 200;

/** Not a copy that fills a merged range. */
export const own = (cell: Cell | undefined): Cell | undefined =>
  cell?.mergedFrom ? undefined : cell;

export const shareOf = (cells: Cell[], test: (cell: Cell) => boolean): number =>
  cells.filter(test).length / (cells.length || 1);

export const hasWord = ({ text }: Cell): boolean => /\p{L}{3}/u.test(text);
export const isNumeric = ({ sample }: Column): boolean => shareOf(sample, isPriceLike) >= 0.6;
export const isWordy = (column: Column): boolean =>
  !isNumeric(column) && shareOf(column.sample, hasWord) >= 0.5;
export const varietyOf = ({ sample }: Column): number =>
  new Set(sample.map(({ text }) => text)).size;

const letterOf = (index: number): string =>
  (index < 26 ? '' : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** By column. */
const rolesOf = ({ cells }: Row): (Role | undefined)[] =>
  cells.map((cell) => (own(cell) && !isPriceLike(cell) ? meaningOf(cell!.text)?.role : undefined));

const ownCount = ({ cells }: Row): number => cells.filter(own).length;
const hasFigure = ({ cells }: Row): boolean => cells.some((cell) => isPriceLike(own(cell)));

/** How many kinds of column it names. A row with a figure must name a price or a name too. */
function headerScore(row: Row): number {
  if (ownCount(row) < 2) return 0;
  const roles = new Set(rolesOf(row).filter(Boolean));
  const isKeyed = roles.has('name') || roles.has('price');
  return hasFigure(row) && (roles.size < 2 || !isKeyed) ? 0 : roles.size;
}

/** Whether `row` holds the lower headings of a header that begins with `top`. */
function continues(top: Row, row: Row): boolean {
  const upper = rolesOf(top);
  const name = row.cells[upper.indexOf('name')];
  if (name) return name.mergedFrom === 'above';
  const lower = rolesOf(row);
  if (lower.includes('name') || hasFigure(row)) return false;
  const isUnderPrice = upper.some((role, at) => role === 'price' && own(row.cells[at]));
  return isUnderPrice || lower.filter(Boolean).length >= 2;
}

/** «Опт» and «Розница» in a row of their own, over two columns that are both headed «Цена». */
const crowns = (row: Row, header: Row): boolean =>
  row.number === header.number - 1 &&
  !row.cells[rolesOf(header).indexOf('name')] &&
  row.cells.every(
    (cell, at) => !own(cell) || (rolesOf(row)[at] === 'price' && header.cells[at] !== undefined),
  );

function endOfHeader(rows: Row[], top: number): number {
  let end = top + 1;
  while (end < top + MAX_HEADER_ROWS && rows[end] && continues(rows[top]!, rows[end]!)) end++;
  return end;
}

/** The place of the best header before the products begin. A title may have the word «цены» too. */
function findHeader(rows: Row[]): number | undefined {
  let best: { at: number; score: number } | undefined;
  for (let at = 0; at < Math.min(rows.length, HEADER_SEARCH_ROWS); at++) {
    const score = headerScore(rows[at]!);
    if (score > 0 && score >= (best?.score ?? 0)) {
      best = { at, score };
      at = endOfHeader(rows, at) - 1;
    } else if (best) {
      const prices = rolesOf(rows[best.at]!);
      if (prices.some((role, column) => role === 'price' && isPriceLike(rows[at]!.cells[column])))
        break;
    }
  }
  if (!best) return undefined;
  const hasProductsAbove = rows.slice(0, best.at).filter(hasFigure).length > 3;
  return best.score === 1 && hasProductsAbove ? undefined : best.at;
}

/** Where a header has its names and prices. */
const layoutOf = (row: Row): string =>
  rolesOf(row)
    .flatMap((role, at) => (role === 'name' || role === 'price' ? [role, at] : []))
    .join();

/** The next header that puts names or prices in other columns. */
function findNextTable(rows: Row[], header: Row, from: number): number {
  const layout = layoutOf(header);
  const at = rows.findIndex((row, place) => {
    if (place < from || row.cells.some((cell) => cell && /^\d[\d .,]*$/.test(cell.text)))
      return false;
    const next = layoutOf(row);
    return next !== layout && next.includes('name') && next.includes('price') && !hasFigure(row);
  });
  return at < 0 ? rows.length : at;
}

export function sampleOf(rows: Row[], index: number): Cell[] {
  const cells = rows.flatMap(({ cells }) => own(cells[index]) ?? []);
  const step = Math.ceil(cells.length / SAMPLE_SIZE);
  return cells.filter((_, at) => at % step === 0);
}

function columnsOf(header: Row[], rows: Row[], { hiddenColumns }: Sheet): Column[] {
  // A group's row says nothing of the column that it happens to stand in.
  const full = rows.filter(
    (row) => ownCount(row) > 1 || row.cells.some((cell) => cell?.mergedFrom === 'above'),
  );
  const width = [...header, ...rows].reduce((most, { cells }) => Math.max(most, cells.length), 0);
  return Array.from({ length: width }, (_, index): Column => {
    const parts = [...new Set(header.flatMap(({ cells }) => cells[index]?.text ?? []))];
    return {
      index,
      letter: letterOf(index),
      title: oneLine(parts.join(' ')).slice(0, 200),
      meaning: meaningOfStack(parts),
      isHidden: hiddenColumns.includes(index),
      sample: sampleOf(full.length > 0 ? full : rows, index),
    };
  }).filter(
    ({ index, sample }) => sample.length > 0 || header.some(({ cells }) => own(cells[index])),
  );
}

/** Parts the columns where, after a name and its price, another name and price begin. */
function sideBySide(columns: Column[]): Column[][] {
  const isNamed = columns.some(({ meaning }) => meaning?.role === 'name');
  const isPriced = columns.some(({ meaning }) => meaning?.role === 'price');
  const isName = (column: Column): boolean =>
    isNamed
      ? column.meaning?.role === 'name'
      : !column.meaning && isWordy(column) && varietyOf(column) > column.sample.length * 0.8;
  const isPrice = (column: Column): boolean =>
    isPriced ? column.meaning?.role === 'price' : !isNamed && isNumeric(column);

  const lead = columns.findIndex(isName);
  const starts = [0];
  let lastPrice = -1;
  for (const [at, column] of columns.entries()) {
    if (at > lead && isPrice(column)) lastPrice = at;
    if (lastPrice < 0 || !isName(column) || !columns.slice(at).some(isPrice)) continue;
    // Whatever stands before the first name, such as «№», stands before this one too.
    const isRepeated = lead > 0 && columns[at - lead]?.title === columns[0]!.title;
    starts.push(isRepeated && (!isPriced || at - lead > lastPrice) ? at - lead : at);
    lastPrice = -1;
  }
  return starts.map((start, at) => columns.slice(start, starts[at + 1]));
}

function within(rows: Row[], from: number, to: number): Row[] {
  return rows
    .map((row) => ({
      ...row,
      cells: row.cells.map((cell, at) => (at >= from && at <= to ? cell : undefined)),
    }))
    .filter(({ cells }) => cells.some(Boolean));
}

export const titled = (...parts: string[]): string => parts.filter(Boolean).join(', ');

export function tablesOf(sheet: Sheet): Table[] {
  const tables: Table[] = [];
  const all = sheet.rows;
  let top = findHeader(all);
  for (let from = 0; from < all.length; top = from) {
    const isCrowned = top !== undefined && top > from && crowns(all[top - 1]!, all[top]!);
    const start = (top ?? 0) - Number(isCrowned);
    const body = top === undefined ? 0 : endOfHeader(all, top);
    const end = top === undefined ? all.length : findNextTable(all, all[top]!, body);
    const rows = all.slice(body, end);
    const place = from > 0 ? TABLES.fromRow(all[from]!.number) : '';

    const parts = sideBySide(columnsOf(all.slice(start, body), rows, sheet));
    for (const [at, columns] of parts.entries()) {
      const [first, last] = [columns[0], columns.at(-1)];
      const span = parts.length > 1 && first && last ? { first, last } : undefined;
      tables.push({
        title: titled(
          sheet.name,
          place,
          span ? TABLES.columns(span.first.letter, span.last.letter) : '',
        ),
        isHidden: sheet.isHidden,
        hasHeader: top !== undefined,
        preamble: at === 0 ? all.slice(from, start) : [],
        rows: span ? within(rows, span.first.index, span.last.index) : rows,
        columns,
      });
    }
    from = end;
  }
  return tables;
}
