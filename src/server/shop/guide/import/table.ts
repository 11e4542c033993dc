// Reads a table of questions and answers, or of titles and texts.
import { DateTime } from 'luxon';
import { fold } from '../../../../contract/fold';
import type { GuideColumns, GuideField } from '../../../../contract/guide-import';
import { isQuestion, type Found, type FoundEntry } from './found';
import { KINDS, REASONS } from './import.text';

export interface Row {
  row: number;
  /** Trimmed. */
  cells: string[];
}

/** Only its rows that are not empty. */
export interface Table {
  title: string;
  rows: Row[];
}

export interface Layout {
  header: Row | undefined;
  /** Those with anything in them, less a numbering of the rows. */
  columns: number[];
  fields: GuideColumns;
  /** The header, or the questions, leave no doubt about `fields`. */
  isSure: boolean;
}

const HEADER_DEPTH = 20;
const MAX_HEADER_LENGTH = 40;
/** `07/03/2027` is not among them: it may be either March or July. */
const DAY_FORMATS = ['yyyy-M-d', 'yyyy/M/d', 'd.M.yyyy', 'd.M.yy', 'd MMMM yyyy'];
const NO_FIELDS = {
  title: null,
  text: null,
  tags: null,
  category: null,
  from: null,
  to: null,
  kind: null,
};

/** The first name that fits takes the column, so «Тема» is a category only beside «Вопрос». */
const NAMES: [GuideField, RegExp][] = [
  ['title', /^((част\S+|типов\S+|текст) )?(вопрос|запрос|question|query)|^[вq]$/],
  ['title', /^(заголов|название|наименование|title)/],
  ['title', /^(тема|topic)/],
  ['text', /^((наш\S*|готов\S+|текст) )?(ответ(?!ствен)|answer|response)|^[оa]$/],
  ['text', /^(текст|содержание|описание|информация|text|content)/],
  ['tags', /^(тег|тэг|метк|tag)/],
  ['category', /^(категори|раздел|рубрика|группа|тема|category)/],
  ['from', /^((действует )?с|(дата )?начал[оа])$/],
  ['to', /^((действует )?(по|до)|(дата )?окончани[ея]|конец)$/],
  ['kind', /^тип$/],
];

function namedIn({ cells }: Row): GuideColumns {
  const names = cells.map((cell) =>
    cell.length > MAX_HEADER_LENGTH || isQuestion(cell) || /\S \S+ \S+[.!]$/.test(cell)
      ? ''
      : fold(cell).replace(/\s+/g, ' '),
  );
  const fields: GuideColumns = { ...NO_FIELDS };
  for (const [field, pattern] of NAMES) {
    const column = names.findIndex((name) => pattern.test(name));
    if (column < 0 || fields[field] !== null) continue;
    fields[field] = column;
    names[column] = '';
  }
  return fields;
}

const kindOf = (cell: string): FoundEntry['kind'] =>
  (['record', 'example'] as const).find((kind) => fold(KINDS[kind]) === fold(cell));

export const valuesIn = (rows: Row[], column: number | null): string[] =>
  rows.flatMap(({ cells }) => cells[column ?? -1] || []);

const areQuestions = (values: string[]): boolean =>
  values.filter(isQuestion).length * 2 >= Math.max(values.length, 1);

export const bodyOf = ({ rows }: Table, header: Row | undefined): Row[] =>
  header ? rows.slice(rows.indexOf(header) + 1) : rows;

function filledColumns(rows: Row[]): number[] {
  const filled = new Set<number>();
  for (const { cells } of rows) cells.forEach((cell, column) => cell && filled.add(column));
  const columns = [...filled].sort((one, other) => one - other);
  const beside = rows.filter(({ cells }) => cells.filter(Boolean).length > 1);
  const first = valuesIn(beside, columns[0] ?? null);
  const isNumbering =
    first.length > 0 && first.every((cell) => /^(\d{1,6}[.)]?|[№#N].{0,6})$/.test(cell));
  return isNumbering ? columns.slice(1) : columns;
}

export function layoutOf(table: Table): Layout {
  for (const header of table.rows.slice(0, HEADER_DEPTH)) {
    const fields = namedIn(header);
    if (fields.title === null || fields.text === null) continue;
    const body = bodyOf(table, header);
    if (!valuesIn(body, fields.kind).some(kindOf)) fields.kind = null;
    return { header, columns: filledColumns([header, ...body]), fields, isSure: true };
  }

  const { rows } = table;
  const columns = filledColumns(rows);
  const lengthOf = (column: number): number => valuesIn(rows, column).join('').length;
  const byLength = columns.map((column) => ({ column, length: lengthOf(column) }));
  byLength.sort((one, other) => other.length - one.length);
  const questions = columns.find((column) => areQuestions(valuesIn(rows, column)));
  const longest = byLength.slice(0, 2).map(({ column }) => column);
  const title = questions ?? (longest.length > 0 ? Math.min(...longest) : null);
  const text = longest.find((column) => column !== title) ?? null;
  const isSure = columns.length === 2 && questions !== undefined;
  return { header: undefined, columns, fields: { ...NO_FIELDS, title, text }, isSure };
}

/** Null for an empty cell, and undefined for one that is no day. */
function dayOf(cell: string): string | null | undefined {
  if (cell === '') return null;
  const typed = cell.replace(/([ T]0?0:00\S*| ?г(ода|\.)?)$/, '');
  const read = (format: string) =>
    DateTime.fromFormat(typed, format, { locale: 'ru', zone: 'utc' });
  const format = DAY_FORMATS.find((format) => read(format).isValid);
  return format && (read(format).toISODate() ?? undefined);
}

export const tagsIn = (cell: string): string[] => [
  ...new Set(cell.split(/[,;\n]/).flatMap((tag) => tag.trim() || [])),
];

/** The entry, or the reason why the row gives none. */
function entryOf({ row, cells }: Row, fields: GuideColumns): FoundEntry | string {
  const cell = (field: GuideField): string => cells[fields[field] ?? -1] ?? '';
  const [title, text] = [cell('title'), cell('text')];
  if (!title) return text ? REASONS.noTitle : REASONS.otherColumns;
  if (!text) return isQuestion(title) ? REASONS.noAnswer : REASONS.noText;

  const entry: FoundEntry = { row, title, text, kind: kindOf(cell('kind')) };
  if (fields.tags !== null) entry.tags = tagsIn(cell('tags'));
  if (cell('category')) entry.category = cell('category');
  if (fields.from === null && fields.to === null) return entry;

  const unread = [cell('from'), cell('to')].find(
    (day) => day.length > 40 || dayOf(day) === undefined,
  );
  if (unread) return REASONS.badDate(unread.slice(0, 40));
  const [from, to] = [dayOf(cell('from')), dayOf(cell('to'))];
  if (!from !== !to || (from && to && from > to)) return REASONS.badPeriod;
  return { ...entry, valid_from: from, valid_to: to };
}

export function readTable(table: Table, { header }: Layout, fields: GuideColumns): Found {
  const found: Found = { entries: [], skipped: [] };
  const sheet = table.title;
  const skip = ({ row, cells }: Row, reason: string): void =>
    void found.skipped.push({ sheet, row, text: cells.filter(Boolean).join(' · '), reason });

  const body = bodyOf(table, header);
  if (header)
    for (const row of table.rows.slice(0, table.rows.indexOf(header)))
      skip(row, REASONS.aboveHeader);
  const titleName = fold(header?.cells[fields.title ?? -1] ?? '');
  const isOfQuestions = /^(?!.*заголов).*(вопрос|запрос|question)/.test(titleName);
  const hasQuestions = isOfQuestions || areQuestions(valuesIn(body, fields.title));
  const isAlone = ({ cells }: Row): boolean => new Set(cells.filter(Boolean)).size === 1;
  let section: Row | undefined;
  let isSectionUsed = true;
  const closeSection = (): void => {
    if (section && !isSectionUsed) skip(section, REASONS.noText);
  };

  for (const row of body) {
    const first = row.cells.find(Boolean) ?? '';
    const isAboveTexts = row.cells.indexOf(first) !== fields.text;
    if (
      hasQuestions &&
      isAlone(row) &&
      isAboveTexts &&
      /^\D{1,40}$/.test(first) &&
      !isQuestion(first)
    ) {
      closeSection();
      [section, isSectionUsed] = [row, false];
      continue;
    }
    const entry = entryOf(row, fields);
    if (typeof entry === 'string') {
      skip(row, entry);
    } else if (
      header
        ? row.cells.join() === header.cells.join()
        : row === body[0] && hasQuestions && isLabel(entry)
    ) {
      skip(row, REASONS.header);
    } else {
      const likelyKind = isOfQuestions ? 'example' : undefined;
      found.entries.push({ ...entry, sheet, likelyKind, section: section?.cells.find(Boolean) });
      isSectionUsed = true;
    }
  }
  closeSection();
  return found;
}

/** Above questions, two short phrases that are no sentences name the columns. */
const isLabel = ({ title, text }: FoundEntry): boolean =>
  [title, text].every((cell) => cell.length <= MAX_HEADER_LENGTH && !/[\d.!?]/.test(cell));
