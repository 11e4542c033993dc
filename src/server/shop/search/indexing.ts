// Keeps `search_index` in step with each write. A chat's own text is the first of its rows.
import { sql, type RawBuilder } from 'kysely';
import { writeOnce } from '../database';
import type { Subscriber, Tx } from '../events';
import { compiledSql } from '../../platform/database/compiled';
import { withRefusals } from '../../platform/refusing-worker';
import type { ChatRow, Db, Tables } from '../schema/tables';
import { termsOf } from './terms';

const LAST_ROW = 0xffffffff;
/** Other writes wait for a slice, and each of its words is taken out of a dozen pages. */
const SLICE_CHARACTERS = 1_000;
const SLICE_ROWS = 100;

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
  await gather(tx.db, { id, messageId, terms: termsOf(text) });
  tx.beforeCommit(indexGathered);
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
  'messages.erased': (tx, { chat, upTo }) => remove(tx, rowOf(chat, 1), rowOf(chat, upTo)),
  'chat.erased': (tx, { chat }) => remove(tx, rowOf(chat, 0), rowOf(chat, LAST_ROW)),
};

/** Takes some of a chat's text out of the index, its card last. True once its card has gone. */
async function unindexSlice(tx: Tx, chat: ChatRow): Promise<boolean> {
  const { rows } = await sql<{ id: number; size: number }>`
    SELECT rowid & ${sql.lit(LAST_ROW)} AS id, length(terms) AS size FROM search_index
    WHERE rowid BETWEEN ${rowOf(chat, 0)} AND ${rowOf(chat, LAST_ROW)}
    ORDER BY rowid DESC LIMIT ${sql.lit(SLICE_ROWS)}`.execute(tx.db);
  let length = 0;
  const last = rows.find(({ size }) => (length += size) >= SLICE_CHARACTERS) ?? rows.at(-1);
  if (last) await remove(tx, rowOf(chat, last.id), rowOf(chat, LAST_ROW));
  return !last?.id;
}

export interface UnindexTasks {
  slice(input: { chat: ChatRow; now: number }): Promise<boolean>;
}

/** A worker's side, since overwriting the words of one long message can take seconds. */
export const unindexTasks = ({ dataDir }: { dataDir: string }): object =>
  withRefusals<UnindexTasks>({
    slice: ({ chat, now }) => writeOnce(dataDir, now, (tx) => unindexSlice(tx, chat)),
  });
