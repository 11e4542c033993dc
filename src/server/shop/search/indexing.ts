// Keeps `search_index` in step with each write. A chat's own text is the first of its rows.
import { sql, type RawBuilder } from 'kysely';
import type { Subscriber, Tx } from '../events';
import type { ChatRow } from '../schema/tables';
import { termsOf } from './terms';

const LAST_ROW = 0xffffffff;

const rowOf = ({ id }: ChatRow, messageId: number): RawBuilder<number> =>
  sql`(SELECT (key << 32) + CAST(${messageId} AS INTEGER) FROM search_keys WHERE chat_id = ${id})`;

const add = (tx: Tx, row: RawBuilder<number>, text: string): Promise<unknown> =>
  sql`INSERT INTO search_index (rowid, terms) VALUES (${row}, ${termsOf(text)})`.execute(tx.db);

const replace = (tx: Tx, row: RawBuilder<number>, text: string): Promise<unknown> =>
  sql`UPDATE search_index SET terms = ${termsOf(text)} WHERE rowid = ${row}`.execute(tx.db);

const remove = (tx: Tx, from: RawBuilder<number>, to: RawBuilder<number>): Promise<unknown> =>
  sql`DELETE FROM search_index WHERE rowid BETWEEN ${from} AND ${to}`.execute(tx.db);

/** The bars keep the digits of neighbouring fields from reading as one phone. */
const cardOf = ({ name, phone, note, tags }: ChatRow): string =>
  [name, phone, note, ...(JSON.parse(tags) as string[])].join('|');

export const searchIndexing: Subscriber = {
  async 'chat.created'(tx, { chat }) {
    await sql`INSERT INTO search_keys (chat_id) VALUES (${chat.id})`.execute(tx.db);
    await add(tx, rowOf(chat, 0), cardOf(chat));
  },
  'chat.cardEdited': (tx, { chat }) => replace(tx, rowOf(chat, 0), cardOf(chat)),
  'message.stored': (tx, { chat, message }) =>
    add(tx, rowOf(chat, message.position), message.content),
  'message.edited': (tx, { chat, message }) =>
    replace(tx, rowOf(chat, message.position), message.content),
  'messages.erased': (tx, { chat, upTo }) => remove(tx, rowOf(chat, 1), rowOf(chat, upTo)),
  'chat.erased': (tx, { chat }) => remove(tx, rowOf(chat, 0), rowOf(chat, LAST_ROW)),
};
