// From a file's tables and the owner's choices to its products, and to what she must still choose.
import { createHash } from 'node:crypto';
import { fold } from '../../../contract/fold';
import { MAX_PRODUCTS } from '../../../contract/limits';
import type {
  ColumnChoice,
  ImportChoices,
  WireImportTable,
} from '../../../contract/product-import';
import { Failure } from '../../platform/http/failure';
import type { Contents } from '../imports/contents';
import { REFUSALS as FILE_REFUSALS } from '../imports/imports.text';
import { sheetsOf, type Row } from '../imports/sheets';
import { suggestColumns, type Suggestion } from './columns';
import { feedTable, isFeed } from './feed';
import { readItems, type Item, type Skip } from './items';
import { NEEDS, NOTES, REFUSALS, REMARKS, SKIPS, TABLES, type Remark } from './price-lists.text';
import { tablesOf, titled, type Table } from './tables';
import { oneLine } from './values';

export type TableChoices = NonNullable<ImportChoices['tables']>;

export interface Summary {
  tables: WireImportTable[];
  /** The tables and columns in force, whoever chose them. */
  chosen: TableChoices;
  /** What confirming `chosen` would settle. */
  doubts: string[];
  notes: string[];
  /** The same for files with the same sheets and headers. Choices are remembered under it. */
  layout: string;
}

export interface Reading {
  items: Item[];
  skips: Skip[];
}

/** What can be ticked: a table's visible rows, or its hidden ones. */
interface Part extends Reading {
  table: Table;
  title: string;
  isOfHiddenRows: boolean;
  suggestion: Suggestion;
  fields: ColumnChoice;
}

const MAX_TABLES = 200;

export function tablesIn(contents: Contents): Table[] {
  if (contents.kind === 'text' && isFeed(contents.text)) return [feedTable(contents.text)];
  const tables = sheetsOf(contents).flatMap(tablesOf);
  if (tables.length <= MAX_TABLES) return tables;
  throw new Failure('body_too_large', FILE_REFUSALS.tooCostly);
}

/** The rows of a folded group are hidden too, but nobody meant to leave them out. */
const isPutAway = ({ isHidden, level }: Row): boolean => Boolean(isHidden) && !level;

function partsOf(tables: Table[], choices: TableChoices | undefined): Part[] {
  const parts: Part[] = [];
  for (const table of tables) {
    const suggestion = suggestColumns(table);
    const hidden = new Set(table.rows.filter(isPutAway).map(({ number }) => number));
    for (const isOfHiddenRows of hidden.size > 0 ? [false, true] : [false]) {
      const fields =
        choices?.find(({ index }) => index === parts.length)?.fields ?? suggestion.fields;
      const { items, skips } = readItems(table, fields);
      parts.push({
        table,
        title: titled(table.title, isOfHiddenRows ? TABLES.hidden : ''),
        isOfHiddenRows,
        suggestion,
        fields,
        items: items.filter(({ row }) => hidden.has(row) === isOfHiddenRows),
        skips: isOfHiddenRows ? [] : skips,
      });
    }
  }
  return parts;
}

/** Why the part is not suggested. */
function drawbackOf({ items, table, isOfHiddenRows, suggestion }: Part): string | null {
  if (items.length === 0) return TABLES.noProducts;
  if (isOfHiddenRows) return TABLES.hiddenRows;
  if (table.isHidden) return TABLES.hiddenSheet;
  return suggestion.isForeign ? TABLES.foreign : null;
}

/** Says what the largest table lacks. */
function refusalOf(parts: Part[]): Failure {
  const { fields, skips } = parts.reduce((a, b) =>
    b.table.rows.length > a.table.rows.length ? b : a,
  );
  const example = skips.find(({ reason }) => reason !== SKIPS.aboveHeader);
  let message = example ? REFUSALS.noProducts(example.row, example.reason) : REFUSALS.noRows;
  if (example && fields.name === null) message = REFUSALS.noNames;
  if (example && fields.price === null) message = REFUSALS.noPrices;
  return new Failure('unusable_file', message);
}

function suggestParts(parts: Part[]): { taken: Part[]; doubts: string[] } {
  const usable = parts.filter(({ items }) => items.length > 0);
  if (usable.length === 0) throw refusalOf(parts);
  if (usable.every(({ items }) => items.length > MAX_PRODUCTS)) {
    throw new Failure('body_too_large', REFUSALS.tooMany);
  }
  const sound = usable.filter((part) => drawbackOf(part) === null);
  // A sheet of contacts has words and numbers too, but no column headed as a price.
  const headed = sound.filter(({ table, fields }) =>
    table.columns.some(({ index, meaning }) => index === fields.price && meaning),
  );
  const taken = [headed, sound].find(({ length }) => length > 0) ?? usable.slice(0, 1);

  const visible = usable.filter(({ table, isOfHiddenRows }) => !table.isHidden && !isOfHiddenRows);
  const doubts = [
    ...(visible.length > 1 || taken[0]!.table.isHidden
      ? [NEEDS.tables(taken.map(({ title }) => title))]
      : []),
    ...(usable.some((part) => part.isOfHiddenRows && !part.table.isHidden)
      ? [NEEDS.hiddenRows]
      : []),
    ...taken.flatMap(({ suggestion }) => (suggestion.isForeign ? [NEEDS.foreign] : [])),
    // Sheets of one file have the same tiers, and one question stands for all.
    ...(taken.find(({ suggestion }) => suggestion.doubts.length > 0)?.suggestion.doubts ?? []),
  ];
  return { taken, doubts };
}

function requireColumns(parts: Part[], choices: TableChoices): void {
  for (const { index, fields = {} } of choices) {
    const columns = parts[index]?.table.columns.map((column) => column.index);
    const isKnown = (column: number | null): boolean =>
      column === null || columns!.includes(column);
    if (!columns || !Object.values<number | null>(fields).every(isKnown)) {
      throw new Failure('invalid_request', REFUSALS.noSuchColumn);
    }
  }
}

export function layoutOf(tables: Table[]): string {
  const shapes = tables.map(({ title, columns, hasHeader, rows }) => [
    tables.length > 1 && title,
    rows.some(isPutAway),
    columns.flatMap((column) => (column.title || !hasHeader ? [column.index, column.title] : [])),
  ]);
  // Sheets and headings often carry the date.
  const text = fold(JSON.stringify(shapes)).replace(/\d\d?\.\d\d\.\d{2,4}/g, '');
  return createHash('sha256').update(text).digest('hex');
}

function remarksOn({ items, title }: Part, isOneOfMany: boolean): string[] {
  return (Object.keys(REMARKS) as Remark[]).flatMap((remark) => {
    const rows = items.filter(({ remarks }) => remarks.includes(remark)).map(({ row }) => row);
    return rows.length > 0 ? (isOneOfMany ? `«${title}». ` : '') + REMARKS[remark](rows) : [];
  });
}

function toWireTable(part: Part, index: number, isIncluded: boolean): WireImportTable {
  const columns = part.table.columns.map(({ index, letter, title, sample }) => ({
    index,
    letter,
    title,
    samples: sample.slice(0, 3).map(({ text }) => oneLine(text.slice(0, 80))),
  }));
  const { title, items, fields } = part;
  return {
    index,
    title,
    isIncluded,
    note: drawbackOf(part),
    products: items.length,
    columns,
    fields,
  };
}

/** Hidden rows that were not ticked, of a table that was. */
function leftHidden(parts: Part[], taken: Part[]): Skip[] {
  return parts
    .filter((part) => part.isOfHiddenRows && !taken.includes(part))
    .filter((part) => taken.some(({ table }) => table === part.table))
    .flatMap(({ items }) => items)
    .map(({ sheet, row, offer: { name, sku } }) => ({
      sheet,
      row,
      name,
      sku,
      text: name,
      reason: SKIPS.hidden,
    }));
}

/** Without `choices` it goes by those `recalled` for this layout, and failing that it suggests. */
export function readTables(
  tables: Table[],
  { choices, recalled }: { choices?: TableChoices; recalled?: TableChoices } = {},
): Reading & { summary: Summary } {
  const given = choices ?? recalled;
  const parts = partsOf(tables, given);
  const { taken, doubts } = given
    ? { taken: parts.filter((_, at) => given.some(({ index }) => index === at)), doubts: [] }
    : suggestParts(parts);
  if (choices) requireColumns(parts, choices);
  const items = taken.flatMap((part) => part.items);
  if (recalled && (items.length === 0 || items.length > MAX_PRODUCTS)) return readTables(tables);

  // Without a header, another file may look the same and mean something else.
  const unsure = recalled ? taken.filter(({ table }) => !table.hasHeader) : [];
  if (unsure.some(({ suggestion }) => suggestion.doubts.length > 0)) doubts.push(NEEDS.recalled);
  const notes = [
    ...(recalled ? [NOTES.remembered] : []),
    ...taken.flatMap((part) =>
      part.fields === part.suggestion.fields ? part.suggestion.notes : [],
    ),
    ...taken.flatMap((part) => remarksOn(part, taken.length > 1)),
  ];
  const summary: Summary = {
    tables: parts.map((part, index) => toWireTable(part, index, taken.includes(part))),
    chosen: taken.map((part) => ({ index: parts.indexOf(part), fields: part.fields })),
    doubts: [...new Set([...doubts, items.find(({ doubt }) => doubt)?.doubt ?? []].flat())],
    notes: [...new Set(notes)],
    layout: layoutOf(tables),
  };
  return {
    summary,
    items,
    skips: [...taken.flatMap(({ skips }) => skips), ...leftHidden(parts, taken)],
  };
}
