// Keeps `search_index` in step with each write. A chat's own text is the first of its rows.
import { sql, type RawBuilder } from 'kysely';
import { writeOnce } from '../database';
import type { Subscriber, Tx } from '../events';
import { compiledSql } from '../../platform/database/compiled';
import { withRefusals } from '../../platform/refusing-worker';
import type { ChatRow, Db, Tables } from '../schema/tables';
import { termsOf } from './terms';

const LAST_ROW = 0xffffffff;
const SLICE_ROWS = 1_000;
/** Longer terms are indexed in their own write, whose time the journal counts. */
const MAX_GATHERED_LENGTH = 500;

const rowOf = ({ id }: Pick<ChatRow, 'id'>, messageId: number): RawBuilder<number> =>
  sql`(SELECT (key << 32) + CAST(${messageId} AS INTEGER) FROM search_keys WHERE chat_id = ${id})`;

const gather = compiledSql<Tables, unknown, { id: string; messageId: number; terms: string }>(
  ({ id, messageId, terms }) =>
    sql`INSERT INTO new_terms VALUES (${rowOf({ id }, messageId)}, ${terms})`,
);

async function indexGathered(db: Db): Promise<void> {
  await sql`INSERT INTO search_index (rowid, terms)
    SELECT id, terms FROM new_terms ORDER BY id`.execute(db);
  await sql`DELETE FROM new_terms`.execute(db);
}

/**
 * FTS5 writes a segment, to be merged later, at each savepoint and whenever a rowid is lower than
 * the last. So a commit's rows are gathered, and go in together at its end.
 */
async function add(tx: Tx, { id }: ChatRow, messageId: number, text: string): Promise<void> {
  const terms = termsOf(text);
  await gather(tx.db, { id, messageId, terms });
  if (terms.length > MAX_GATHERED_LENGTH) await indexGathered(tx.db);
  else tx.beforeCommit(indexGathered);
}

async function replace({ db }: Tx, row: RawBuilder<number>, text: string): Promise<void> {
  await indexGathered(db);
  await sql`UPDATE search_index SET terms = ${termsOf(text)} WHERE rowid = ${row}`.execute(db);
}

async function remove({ db }: Tx, from: RawBuilder<number>, to: RawBuilder<number>): Promise<void> {
  await indexGathered(db);
  await sql`DELETE FROM search_index WHERE rowid BETWEEN ${from} AND ${to}`.execute(db);
}

/** The bars keep the digits of neighbouring fields from reading as one phone. */
const cardOf = ({ name, username, phone, note, tags }: ChatRow): string =>
  [name, username, phone, note, ...(JSON.parse(tags) as string[])].join('|');

export const searchIndexing: Subscriber = {
  async 'chat.created'(tx, { chat }) {
    await sql`INSERT INTO search_keys (chat_id) VALUES (${chat.id})`.execute(tx.db);
    await add(tx, chat, 0, cardOf(chat));
  },
  'chat.cardEdited': (tx, { chat }) => replace(tx, rowOf(chat, 0), cardOf(chat)),
  'message.stored': (tx, { chat, message }) => add(tx, chat, message.position, message.content),
  'message.edited': (tx, { chat, message }) =>
    replace(tx, rowOf(chat, message.position), message.content),
  async 'chat.joined'(tx, { chat, other }) {
    await sql`INSERT INTO search_index (rowid, terms)
      SELECT ${rowOf(chat, 0)} + (rowid & ${sql.lit(LAST_ROW)}), terms FROM search_index
      WHERE rowid BETWEEN ${rowOf(other, 1)} AND ${rowOf(other, LAST_ROW)}`.execute(tx.db);
    await remove(tx, rowOf(other, 0), rowOf(other, LAST_ROW));
  },
  'messages.erased': (tx, { chat, upTo }) => remove(tx, rowOf(chat, 1), rowOf(chat, upTo)),
  'chat.erased': (tx, { chat }) => remove(tx, rowOf(chat, 0), rowOf(chat, LAST_ROW)),
};

/**
 * Takes about `characters` of a chat's terms out of the index, its card last. True once that has
 * gone. Oldest first, since FTS5 walks past the chat's earlier rows to reach a later one.
 */
async function unindexSlice(tx: Tx, chat: ChatRow, characters: number): Promise<boolean> {
  const { rows } = await sql<{ id: number; size: number }>`
    SELECT rowid & ${sql.lit(LAST_ROW)} AS id, length(terms) AS size FROM search_index
    WHERE rowid BETWEEN ${rowOf(chat, 1)} AND ${rowOf(chat, LAST_ROW)}
    ORDER BY rowid LIMIT ${sql.lit(SLICE_ROWS)}`.execute(tx.db);
  let length = 0;
  const last = rows.find(({ size }) => (length += size) >= characters) ?? rows[SLICE_ROWS - 1];
  await remove(tx, rowOf(chat, last ? 1 : 0), rowOf(chat, last?.id ?? LAST_ROW));
  return !last;
}

export interface UnindexTasks {
  /** Does nothing, once the thread is up. */
  start(input: null): void;
  slice(input: { chat: ChatRow; characters: number; now: number }): Promise<boolean>;
}

/** A worker's side, since overwriting the words of one long message can take seconds. */
export const unindexTasks = ({ dataDir }: { dataDir: string }): object =>
  withRefusals<UnindexTasks>({
    start: () => undefined,
    slice: ({ chat, characters, now }) =>
      writeOnce(dataDir, now, (tx) => unindexSlice(tx, chat, characters)),
  });
