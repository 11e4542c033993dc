// What a file gives under the owner's choices, and what she has still to choose.
import { utils } from '@e965/xlsx';
import type {
  GuideImportChoices,
  WireGuidePreview,
  WireGuideTable,
} from '../../../../contract/guide-import';
import { Failure } from '../../../platform/http/failure';
import type { Contents } from '../../imports/contents';
import { KINDS, REFUSALS as FILE_REFUSALS } from '../../imports/imports.text';
import { MAX_ROWS, sheetsOf, type Sheet } from '../../imports/sheets';
import type { Found } from './found';
import { NEEDS, NOTES, REFUSALS } from './import.text';
import { linesOf, withHeadings, type Line } from './lines';
import { splitLines } from './outline';
import { bodyOf, layoutOf, readTable, valuesIn, type Layout, type Table } from './table';
import { readWord } from './word';

export type Understanding = Pick<WireGuidePreview, 'needs' | 'notes' | 'tables' | 'split'>;
export type Reading = Understanding & { found: Found };

const SAMPLES = 3;
const SAMPLE_LENGTH = 40;
const LINES_LOOKED_AT = 200;
const NOTHING: Found = { entries: [], skipped: [] };

const together = (parts: Found[]): Found => ({
  entries: parts.flatMap(({ entries }) => entries),
  skipped: parts.flatMap(({ skipped }) => skipped),
});

function readLines(plain: Line[], choices: GuideImportChoices, inTables = NOTHING): Reading {
  if (plain.length > MAX_ROWS)
    throw new Failure('body_too_large', FILE_REFUSALS.tooManyRows(MAX_ROWS));
  const lines = withHeadings(plain);
  const atHeadings = splitLines(lines, 'headings');
  const hasHeadings = atHeadings.entries.length + inTables.entries.length > 0;
  const split = choices.split ?? (hasHeadings ? 'headings' : 'paragraphs');
  const found = together([split === 'headings' ? atHeadings : splitLines(plain, split), inTables]);
  found.entries.sort((one, other) => one.row - other.row);
  const needs = hasHeadings || choices.split ? null : NEEDS.split;
  return { found, needs, notes: [], tables: [], split };
}

const tableOf = ({ name, rows }: Sheet): Table => ({
  title: name,
  rows: rows.map(({ number, cells }) => ({
    row: number,
    cells: Array.from(cells, (cell) =>
      !cell || cell.mergedFrom === 'left' ? '' : (cell.day ?? cell.text),
    ),
  })),
});

/** A sheet of one column is a text, typed a paragraph to a cell. */
const linesIn = ({ rows }: Table, column: number): Line[] =>
  rows.flatMap(({ row, cells }, index) =>
    linesOf(cells[column] ?? '').map((line, at) => ({
      ...line,
      row,
      isAfterGap: at === 0 ? index > 0 && rows[index - 1]!.row < row - 1 : line.isAfterGap,
    })),
  );

const describeColumns = (table: Table, { header, columns }: Layout): WireGuideTable['columns'] =>
  columns.map((index) => ({
    index,
    letter: utils.encode_col(index),
    title: header?.cells[index]?.slice(0, SAMPLE_LENGTH) ?? '',
    samples: valuesIn(bodyOf(table, header), index)
      .slice(0, SAMPLES)
      .map((value) => (value.length > SAMPLE_LENGTH ? `${value.slice(0, SAMPLE_LENGTH)}…` : value)),
  }));

function noteOf({ columns, isSure }: Layout, isHidden: boolean): string | null {
  if (columns.length < 2) return columns.length === 0 ? NOTES.empty : NOTES.oneColumn;
  if (isHidden) return NOTES.hidden;
  return isSure ? null : NOTES.noQuestions;
}

function readSheets(sheets: Sheet[], choices: GuideImportChoices): Reading {
  const all = sheets.map((sheet, index) => {
    const table = tableOf(sheet);
    const layout = layoutOf(table);
    return { index, table, layout, note: noteOf(layout, sheet.isHidden) };
  });
  const filled = all.filter(({ table }) => table.rows.length > 0);
  const [first] = filled;
  if (filled.length === 1 && first && first.layout.columns.length <= 1) {
    return readLines(linesIn(first.table, first.layout.columns[0] ?? 0), choices);
  }

  if (all.every(({ table, layout }) => bodyOf(table, layout.header).length === 0)) {
    throw new Failure('unusable_file', REFUSALS.headerOnly);
  }

  const sure = filled.filter(({ note }) => note === null);
  const possible = filled.filter(({ layout }) => layout.columns.length > 1);
  if (possible.length === 0) throw new Failure('unusable_file', REFUSALS.oneColumnEach);
  const suggested = sure.length > 0 ? sure : possible.slice(0, 1);
  const chosen: GuideImportChoices['tables'] =
    choices.tables ?? suggested.map(({ index }) => ({ index }));
  if (chosen.some(({ index }) => !all[index]))
    throw new Failure('invalid_request', REFUSALS.noSuchTable);

  const read = all.map(({ index, table, layout, note }) => {
    const choice = chosen.find((one) => one.index === index);
    const fields = choice?.fields ?? layout.fields;
    const found = readTable(table, layout, fields);
    const columns = describeColumns(table, layout);
    const [isIncluded, entries] = [choice !== undefined, found.entries.length];
    return {
      found,
      wire: { index, title: table.title, isIncluded, note, entries, columns, fields },
    };
  });
  const included = read.filter(({ wire }) => wire.isIncluded);
  const lacksColumns = included.some(
    ({ wire: { fields } }) =>
      fields.title === null || fields.text === null || fields.title === fields.text,
  );
  const unused = included.flatMap(({ wire: { columns, fields } }) =>
    columns
      .filter(({ index, samples }) => samples.length > 0 && !Object.values(fields).includes(index))
      .map(({ title, letter }) => (title ? `«${title}»` : letter)),
  );
  const needs = [
    (included.length === 0 || (!choices.tables && filled.length > suggested.length)) &&
      NEEDS.sheets,
    (lacksColumns || (!choices.tables && !suggested[0]!.layout.isSure)) && NEEDS.columns,
  ];
  return {
    found: together(included.map(({ found }) => found)),
    needs: needs.filter(Boolean).join(' ') || null,
    notes: unused.length > 0 ? [NOTES.unused([...new Set(unused)])] : [],
    tables: read.map(({ wire }) => wire),
    split: null,
  };
}

/** Cells are parted by tabs, or by a mark straight after a question, or have a header. Prose is not. */
function isTable(text: string, fileName: string): boolean {
  if (/\.(csv|tsv|xls)$/i.test(fileName)) return true;
  const lines = text.split(/[\r\n]+/, LINES_LOOKED_AT).filter((line) => line.trim());
  const cells = (lines[0] ?? '')
    .split(/[\t;,]/, 100)
    .map((cell) => cell.replaceAll('"', '').trim());
  if (layoutOf({ title: '', rows: [{ row: 1, cells }] }).header) return true;
  const parted = lines.filter((line) => /\p{L}[^\t]{0,20}\t+\S|\?"?[;,]\S/u.test(line));
  // A quoted cell may run over many lines.
  return parted.length * 2 >= lines.length || parted.some((line) => /\t"[^"]*$/.test(line));
}

export async function readGuideFile(
  contents: Contents,
  fileName: string,
  choices: GuideImportChoices,
): Promise<Reading> {
  if (contents.kind === 'other' || /\.odt$/i.test(fileName)) {
    const what = contents.kind === 'other' ? contents.what : KINDS.word;
    throw new Failure(
      'unusable_file',
      what === KINDS.word ? REFUSALS.oldWord : REFUSALS.notText(what),
    );
  }
  if (contents.kind === 'docx') {
    const { lines, ...inTables } = await readWord(contents.bytes);
    if (lines.length + inTables.entries.length === 0)
      throw new Failure('unusable_file', REFUSALS.empty);
    return readLines(lines, choices, inTables);
  }
  if (contents.kind !== 'text' || isTable(contents.text, fileName)) {
    return readSheets(sheetsOf(contents), choices);
  }
  if (/^\s*<(\?xml|!doctype|html)/i.test(contents.text)) {
    throw new Failure('unusable_file', REFUSALS.notText(`${KINDS.page} или ${KINDS.xml}`));
  }
  return readLines(linesOf(contents.text), choices);
}
