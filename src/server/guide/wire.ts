import type { Selectable } from 'kysely';
import type { WireExample, WireRecord } from '../../contract/guide';
import type { WireChange } from '../../contract/live';
import type { GuideEntriesTable } from '../db/tables';

export type EntryRow = Selectable<GuideEntriesTable>;

const common = (row: EntryRow) => ({
  id: row.id,
  is_sample: row.sample === 'untouched',
  position: row.position,
  version: row.version,
});

export const toWireRecord = (row: EntryRow): WireRecord => ({
  ...common(row),
  title: row.subject,
  content: row.body,
  valid_from: row.valid_from,
  valid_to: row.valid_to,
  tags: JSON.parse(row.tags) as string[],
});

export const toWireExample = (row: EntryRow): WireExample => ({
  ...common(row),
  category: row.category ?? '',
  query: row.subject,
  response: row.body,
});

export const toEntryChange = (row: EntryRow): WireChange =>
  row.kind === 'record'
    ? { kind: 'record', record: toWireRecord(row) }
    : { kind: 'example', example: toWireExample(row) };
