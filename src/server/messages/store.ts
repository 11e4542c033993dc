import type { Author, DeliveryStatus, WireMessage } from '../../contract/message';
import type { PageQuery } from '../../contract/requests';
import { tallyMessage } from '../analytics/tally';
import { updateChat } from '../chats/store';
import { inboundPreviewOf } from '../chats/inbound-preview';
import type { ChatRow } from '../chats/wire';
import { readPage, type Page } from '../db/page';
import type { Db } from '../db/tables';
import { attach, previewOf, type Enclosures } from '../files/attach';
import { Failure } from '../http/failure';
import type { Tx } from '../live/journal';
import { toWireMessage, type MessageRow } from './wire';

export interface NewMessage extends Enclosures {
  author: Author;
  authorName?: string;
  content: string;
  senderKey?: string;
  status?: DeliveryStatus;
  sources?: string[];
  /** False for a greeting or a hand-off notice, which leaves the chat unread and waiting. */
  countsAsReply?: boolean;
}

const ANSWERED = {
  unread_count: 0,
  waiting_since: null,
  handoff_reason: null,
  suggested_sources: '[]',
};

/** The latest messages that the query allows, oldest first. */
export async function listMessages(
  db: Db,
  chatId: string,
  { limit, before }: PageQuery,
): Promise<Page<MessageRow>> {
  let query = db.selectFrom('messages').selectAll().where('chat_id', '=', chatId);
  if (before !== undefined) query = query.where('id', '<', before);
  const { rows, hasMore } = await readPage(query.orderBy('id', 'desc'), limit);
  return { rows: rows.reverse(), hasMore };
}

export const findMessages = (db: Db, ids: number[]): Promise<MessageRow[]> =>
  db.selectFrom('messages').selectAll().where('id', 'in', ids).orderBy('id').execute();

export async function requireMessage(db: Db, chatId: string, id: string): Promise<MessageRow> {
  const [message] = /^\d+$/.test(id) ? await findMessages(db, [Number(id)]) : [];
  if (message?.chat_id !== chatId) throw new Failure('message_not_found');
  return message;
}

/** The message that the same side of the chat has already sent under this key. */
export async function findOriginal(
  db: Db,
  chatId: string,
  { author, senderKey }: Pick<NewMessage, 'author' | 'senderKey'>,
): Promise<WireMessage | undefined> {
  if (senderKey === undefined) return undefined;
  const row = await db
    .selectFrom('messages')
    .selectAll()
    .where('chat_id', '=', chatId)
    .where('is_inbound', '=', author === 'customer' ? 1 : 0)
    .where('sender_key', '=', senderKey)
    .executeTakeFirst();
  return row && toWireMessage(row);
}

export async function countInboundAfter(db: Db, chatId: string, id: number): Promise<number> {
  const { count } = await db
    .selectFrom('messages')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('chat_id', '=', chatId)
    .where('id', '>', id)
    .where('is_inbound', '=', 1)
    .executeTakeFirstOrThrow();
  return count;
}

/** Stores a message and brings its chat up to date. `chat` must be the row as it is now. */
export async function appendMessage(
  tx: Tx,
  chat: ChatRow,
  {
    author,
    authorName,
    content,
    senderKey,
    status,
    sources = [],
    countsAsReply = true,
    attachments,
    uploadId,
  }: NewMessage,
): Promise<WireMessage> {
  const inserted = await tx.db
    .insertInto('messages')
    .values({
      chat_id: chat.id,
      author,
      author_name: authorName,
      content,
      created_at: tx.now,
      status,
      sources: JSON.stringify(sources),
      sender_key: senderKey,
      version: tx.seq,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  const row = await attach(tx, chat, inserted, { attachments, uploadId });
  const message = toWireMessage(row);

  await updateChat(tx, chat.id, {
    last_message_id: row.id,
    ...previewOf(message),
    updated_at: tx.now,
    ...(row.is_inbound
      ? { unread_count: chat.unread_count + 1, ...inboundPreviewOf(message) }
      : countsAsReply && { ...ANSWERED, read_up_to: row.id }),
  });
  await tallyMessage(tx.db, row, { countsAsReply });

  tx.announce({ kind: 'message', message });
  return message;
}
