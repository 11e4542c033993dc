import { randomBytes } from 'node:crypto';
import type { WireExample, WireRecord } from '../../../contract/guide';
import type { ExamplesQuery } from '../../../contract/guide-requests';
import { MAX_GUIDE_ENTRIES } from '../../../contract/limits';
import type { WireChange } from '../../../contract/live';
import type { PageQuery } from '../../../contract/requests';
import { readPage, type Page } from '../../platform/database/page';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import type { Db, EntryRow, SampleState } from '../schema/tables';
import { announceShop } from '../settings/store';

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
  replaces: JSON.parse((row.valid_from && row.replaces) ?? '[]') as string[],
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

type Dates = Partial<Pick<EntryRow, 'valid_from' | 'valid_to'>>;
type RecordFields = Dates & {
  title: string;
  content: string;
  tags: readonly string[];
  replaces?: readonly string[];
};
type ExampleFields = { category: string; query: string; response: string };

export type GuideEntry =
  ({ kind: 'record' } & RecordFields) | ({ kind: 'example' } & ExampleFields);

type EntryEdit = { version?: number } & (
  ({ kind: 'record' } & Partial<RecordFields>) | ({ kind: 'example' } & Partial<ExampleFields>)
);

export const COLUMNS = ['subject', 'body', 'tags', 'category', 'valid_from', 'valid_to'] as const;
type Columns = Pick<EntryRow, Exclude<(typeof COLUMNS)[number], keyof Dates>> & Dates;

function toColumns(entry: GuideEntry): Columns;
function toColumns(edit: EntryEdit): Partial<Columns>;
function toColumns(entry: EntryEdit): Partial<Columns> {
  if (entry.kind === 'example') {
    return { subject: entry.query, body: entry.response, tags: '[]', category: entry.category };
  }
  const tags = entry.tags && JSON.stringify(entry.tags);
  const { valid_from, valid_to } = entry;
  return { subject: entry.title, body: entry.content, tags, category: null, valid_from, valid_to };
}

/** Judges the dates that the record would have after the change. */
function checkDates(change: Dates, stored?: EntryRow): void {
  const { valid_from = stored?.valid_from ?? null, valid_to = stored?.valid_to ?? null } = change;
  if (valid_from === null && valid_to === null) return;
  if (valid_from === null || valid_to === null) {
    throw new Failure('invalid_request', 'Укажите обе даты, начала и окончания, или уберите обе.');
  }
  if (valid_from > valid_to) {
    throw new Failure('invalid_request', 'Дата начала не может быть позже даты окончания.');
  }
}

/** What the entry would replace after the change. Only a dated record replaces anything. */
function replacesAfter(change: EntryEdit, stored?: EntryRow): string | null {
  if (change.kind === 'example') return null;
  const { valid_from = stored?.valid_from, replaces } = change;
  if (!valid_from) return null;
  return replaces ? JSON.stringify(replaces) : (stored?.replaces ?? null);
}

const ofKind = (db: Db, kind: EntryRow['kind']) =>
  db.selectFrom('guide_entries').selectAll().where('kind', '=', kind);

export function listRecords(db: Db, { limit, before }: PageQuery): Promise<Page<EntryRow>> {
  const query = ofKind(db, 'record').orderBy('position', 'desc');
  return readPage(before === undefined ? query : query.where('position', '<', before), limit);
}

export function listExamples(db: Db, { limit, after = 0 }: ExamplesQuery): Promise<Page<EntryRow>> {
  return readPage(ofKind(db, 'example').where('position', '>', after).orderBy('position'), limit);
}

export const findEntries = (db: Db, ids: string[]): Promise<EntryRow[]> =>
  db.selectFrom('guide_entries').selectAll().where('id', 'in', ids).orderBy('position').execute();

/** Equal for two moments only if the Guide is the same: a write raises a version or moves a count. */
export async function guideStamp(db: Db): Promise<string> {
  const { count, version } = await db
    .selectFrom('guide_entries')
    .select(({ fn }) => [fn.countAll().as('count'), fn.max('version').as('version')])
    .executeTakeFirstOrThrow();
  const { dismissed } = await db
    .selectFrom('dismissed_conflicts')
    .select(({ fn }) => fn.countAll().as('dismissed'))
    .executeTakeFirstOrThrow();
  return `${count} ${version} ${dismissed}`;
}

async function requireEntry(db: Db, kind: EntryRow['kind'], id: string): Promise<EntryRow> {
  const [row] = await findEntries(db, [id]);
  if (row?.kind !== kind) throw new Failure('entry_not_found');
  return row;
}

export const newId = (tx: Tx): string => `${tx.now}-${randomBytes(6).toString('hex')}`;

/** Records and examples share one space of ids, and one limit. */
export async function addEntry(
  tx: Tx,
  entry: GuideEntry & { id?: string },
  sample: SampleState = null,
): Promise<EntryRow> {
  const { id = newId(tx) } = entry;
  const columns = { ...toColumns(entry), replaces: replacesAfter(entry) };
  checkDates(columns);
  // Before the limit: the repeat of a request that took the last place must learn that it arrived.
  if ((await findEntries(tx.db, [id])).length > 0) throw new Failure('duplicate_id');
  const { count } = await tx.db
    .selectFrom('guide_entries')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  if (count >= MAX_GUIDE_ENTRIES) throw new Failure('guide_full');

  const row = await tx.db
    .insertInto('guide_entries')
    .values({ id, kind: entry.kind, ...columns, sample, version: tx.seq })
    .returningAll()
    .executeTakeFirstOrThrow();
  tx.announce(id, toEntryChange(row));
  return row;
}

/** Saving a sample makes it the shop's own, even with the text left as it was. */
export async function editEntry(tx: Tx, id: string, edit: EntryEdit): Promise<EntryRow> {
  const stored = await requireEntry(tx.db, edit.kind, id);
  const isSample = stored.sample === 'untouched';
  const columns = { ...toColumns(edit), replaces: replacesAfter(edit, stored) };
  const differs = [...COLUMNS, 'replaces' as const].some(
    (name) => columns[name] !== undefined && columns[name] !== stored[name],
  );
  // An edit repeated after a lost reply is stale by its own doing, and overwrites nothing.
  if (!differs && !isSample) return stored;
  if (differs && edit.version !== undefined && edit.version !== stored.version) {
    throw new Failure('stale_version');
  }
  checkDates(columns, stored);

  const row = await tx.db
    .updateTable('guide_entries')
    .set({ ...columns, sample: null, version: tx.seq })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
  tx.announce(id, toEntryChange(row));
  if (isSample) await announceShop(tx);
  return row;
}

/** Dated records for which nobody has said what they replace, in the order of their edits. */
export const listUnlinked = (db: Db, limit: number): Promise<Pick<EntryRow, 'id' | 'version'>[]> =>
  db
    .selectFrom('guide_entries')
    .select(['id', 'version'])
    .where('valid_from', 'is not', null)
    .where('replaces', 'is', null)
    .orderBy('version')
    .limit(limit)
    .execute();

/** Does nothing to a record that has been edited or deleted since that version. */
export async function linkRecord(
  tx: Tx,
  { id, version }: Pick<EntryRow, 'id' | 'version'>,
  replaces: readonly string[],
): Promise<void> {
  const row = await tx.db
    .updateTable('guide_entries')
    .set({ replaces: JSON.stringify(replaces), version: tx.seq })
    .where('id', '=', id)
    .where('version', '=', version)
    .returningAll()
    .executeTakeFirst();
  if (row) tx.announce(id, toEntryChange(row));
}

export async function removeEntry(tx: Tx, kind: EntryRow['kind'], id: string): Promise<EntryRow> {
  const row = await requireEntry(tx.db, kind, id);
  await tx.db.deleteFrom('guide_entries').where('id', '=', id).execute();
  tx.announce(id, { kind: 'entry.deleted', id });
  if (row.sample === 'untouched') await announceShop(tx);
  return row;
}
