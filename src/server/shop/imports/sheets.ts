// Runs in a worker. Turns a workbook, a CSV file or pasted cells into sheets of cells.
import { read, type CellObject, type ParsingOptions, type WorkSheet } from '@e965/xlsx';
import { Failure } from '../../platform/http/failure';
import { notTable, type Contents } from './contents';
import { KINDS, REFUSALS } from './imports.text';

export interface Cell {
  /** As the spreadsheet shows it, trimmed, and never empty. Lines are parted by `\n`. */
  text: string;
  /** Only if it is stored as a number, and is not shown as a date. */
  value?: number;
  /** `YYYY-MM-DD`, if it is stored as a date. Its `text` may be in the American order. */
  day?: string;
  /** Set on the copies that fill a merged range. Its first column has those from `above`. */
  mergedFrom?: 'above' | 'left';
}

export interface Row {
  /** As the spreadsheet shows it, from 1. */
  number: number;
  /** By column, from A. */
  cells: (Cell | undefined)[];
  isHidden?: boolean;
  /** Its depth in the sheet's outline. */
  level?: number;
}

export interface Sheet {
  /** Empty for text. */
  name: string;
  isHidden: boolean;
  hiddenColumns: number[];
  /** Without the empty ones. */
  rows: Row[];
}

export const MAX_ROWS = 100_000;
const MAX_COLUMNS = 500;
const MAX_MERGED_CELLS = 1_000_000;
/** The likeliest first. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_LENGTH = 64_000;

const PARSING: ParsingOptions = {
  dense: true,
  // A formula gives the value that was saved with it, and is never read.
  cellFormula: false,
  cellHTML: false,
  cellDates: true,
  // Without this it does not say which rows are hidden.
  cellStyles: true,
  // Or it would read «1,5» in an HTML table as 15.
  raw: true,
  codepage: 1251,
};

/** Most cells have none of these, and so need no slower look. */
const UNUSUAL = /[^ -~А-яЁё«»№—\n]/;

/** Without what nobody can see. */
export function cleanText(text: string): string {
  if (!UNUSUAL.test(text)) return text.trim();
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\s]|[\u00ad\u200b\ufeff]|\p{Surrogate}/gu, '')
    .trim();
}

function requireColumn(column: number): number {
  if (column < MAX_COLUMNS) return column;
  throw new Failure('body_too_large', REFUSALS.tooManyColumns(MAX_COLUMNS));
}

function toCell(source: CellObject | undefined): Cell | undefined {
  if (source?.v === undefined) return undefined;
  const { v, w } = source;
  // The general format would show a barcode as 4.6E+12.
  const isRounded = typeof v === 'number' && (w === undefined || /\dE[+-]/.test(w));
  const text = cleanText(String(isRounded || typeof v === 'string' ? v : (w ?? v)));
  if (text === '') return undefined;
  if (v instanceof Date) return { text, day: v.toJSON()?.slice(0, 10) };
  return source.t === 'n' && typeof v === 'number' ? { text, value: v } : { text };
}

function fillMerged(rows: Row[], merges: WorkSheet['!merges'] = []): void {
  const placeOf = new Map(rows.map((row, place) => [row.number - 1, place]));
  let filled = 0;
  for (const { s: first, e: last } of merges) {
    const top = placeOf.get(first.r);
    const origin = top === undefined ? undefined : rows[top]?.cells[first.c];
    if (top === undefined || !origin) continue;
    const above: Cell = { ...origin, mergedFrom: 'above' };
    const left: Cell = { ...origin, mergedFrom: 'left' };
    for (let place = top; place < rows.length && rows[place]!.number - 1 <= last.r; place++) {
      for (let column = first.c; column <= Math.min(last.c, MAX_COLUMNS - 1); column++) {
        if (++filled > MAX_MERGED_CELLS) throw new Failure('body_too_large', REFUSALS.tooCostly);
        if (column > first.c) rows[place]!.cells[column] = left;
        else if (place > top) rows[place]!.cells[column] = above;
      }
    }
  }
}

function rowsOf(sheet: WorkSheet | undefined): Row[] {
  const rows: Row[] = [];
  // `forEach` passes over the holes, of which a sheet may have a million.
  (sheet?.['!data'] as CellObject[][] | undefined)?.forEach((sources, at) => {
    const cells: Row['cells'] = [];
    sources.forEach((source, column) => {
      const cell = toCell(source);
      if (cell) cells[requireColumn(column)] = cell;
    });
    const { hidden, level } = sheet?.['!rows']?.[at] ?? {};
    if (cells.length > 0) rows.push({ number: at + 1, cells, isHidden: hidden, level });
  });
  fillMerged(rows, sheet?.['!merges']);
  return rows;
}

function readWorkbook(source: Buffer | string): Sheet[] {
  const type = typeof source === 'string' ? 'string' : 'buffer';
  try {
    const book = read(source, { ...PARSING, type });
    return book.SheetNames.map((name, at) => {
      if (!book.Sheets[name]) throw new Error('A sheet could not be parsed');
      const isHidden = Boolean(book.Workbook?.Sheets?.[at]?.Hidden);
      const hiddenColumns = (book.Sheets[name]['!cols'] ?? []).flatMap((column, index) =>
        column?.hidden && index < MAX_COLUMNS ? index : [],
      );
      return { name, isHidden, hiddenColumns, rows: rowsOf(book.Sheets[name]) };
    });
  } catch (error) {
    if (error instanceof Failure) throw error;
    const isLocked = /password|encrypt/i.test(String(error));
    throw new Failure('unusable_file', isLocked ? REFUSALS.locked : REFUSALS.damaged);
  }
}

/**
 * A quote counts only if it closes at the field's end. SheetJS instead lets a stray one swallow
 * the rows after it, and strips the outer two from «"Алёнка" шоколад "Красный Октябрь"».
 */
function split(text: string, separator: string): Row[] {
  const end = `${separator}\n`;
  const field = new RegExp(`(?: *"([^"]*(?:""[^"]*)*)" *|([^${end}]*))([${end}]|$)`, 'y');
  const rows: Row[] = [];
  let row: Row = { number: 1, cells: [] };
  for (let column = 0, ending; ending !== '' && rows.length <= MAX_ROWS; column++) {
    const [, quoted, bare, after] = field.exec(text)!;
    // Exports write an article as ="007" to keep its zeros.
    const value = (quoted?.replaceAll('""', '"') ?? bare!).replace(/^="([^"]*)"$/, '$1');
    const cell = cleanText(value);
    if (cell) row.cells[requireColumn(column)] = { text: cell };
    if ((ending = after) === separator) continue;
    if (row.cells.length > 0) rows.push(row);
    row = { number: row.number + 1, cells: [] };
    column = -1;
  }
  return rows;
}

const countSplit = (sample: string, separator: string): number =>
  sample.split('\n').filter((line) => line.includes(separator)).length;

/** The first that splits most lines. A comma comes late, since it is also in names and prices. */
function separatorOf(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH).replace(/(?<=^|[\t;,|\n]) ?"[^"]*(""[^"]*)*"/g, '');
  const splitRows = SEPARATORS.map((separator) => countSplit(sample, separator));
  const most = Math.max(...splitRows);
  return SEPARATORS[splitRows.findIndex((count) => count * 2 >= most)]!;
}

function readDelimited(whole: string): Sheet[] {
  const [line = '', declared] = /^sep=([\t;,|])(?=[\r\n])/.exec(whole) ?? [];
  const text = whole.slice(line.length).replace(/\r\n?/g, '\n');
  return [
    {
      name: '',
      isHidden: false,
      hiddenColumns: [],
      rows: split(text, declared ?? separatorOf(text)),
    },
  ];
}

function readText(text: string): Sheet[] {
  if (!/^\s*<[?!a-z]/i.test(text)) return readDelimited(text);
  // Sites export both of these under the name `.xls`.
  if (/<table[\s>]|urn:schemas-microsoft-com:office:spreadsheet/i.test(text)) {
    return readWorkbook(text.trimStart());
  }
  throw notTable(/<html/i.test(text) ? KINDS.page : KINDS.xml);
}

/** At least one of the sheets has a row. Anything else is refused, with its cause. */
export function sheetsOf(contents: Contents): Sheet[] {
  if (contents.kind === 'other') throw notTable(contents.what);
  if (contents.kind === 'docx') throw notTable(KINDS.word);
  const sheets = contents.kind === 'text' ? readText(contents.text) : readWorkbook(contents.bytes);
  const count = sheets.reduce((sum, { rows }) => sum + rows.length, 0);
  if (count === 0) throw new Failure('unusable_file', REFUSALS.empty);
  if (count > MAX_ROWS) throw new Failure('body_too_large', REFUSALS.tooManyRows(MAX_ROWS));
  return sheets;
}
