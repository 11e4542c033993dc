import { randomBytes } from 'node:crypto';
import type { Updateable } from 'kysely';
import { fold } from '../../contract/fold';
import type { PageQuery } from '../../contract/requests';
import type { Address, Customer } from '../channels/channel';
import { readPage, type Page } from '../db/page';
import type { ChatsTable, Db, SampleState } from '../db/tables';
import { Failure } from '../http/failure';
import type { Tx } from '../live/journal';
import { toWireChat, type ChatRow } from './wire';

export interface NewChat extends Customer {
  aiEnabled: boolean;
  tags?: string[];
  sample?: SampleState;
}

export function listChats(db: Db, { limit, before }: PageQuery): Promise<Page<ChatRow>> {
  let query = db.selectFrom('chats').selectAll().orderBy('last_message_id', 'desc');
  if (before !== undefined) query = query.where('last_message_id', '<', before);
  return readPage(query, limit);
}

export const findChats = (db: Db, ids: string[]): Promise<ChatRow[]> =>
  db.selectFrom('chats').selectAll().where('id', 'in', ids).orderBy('last_message_id').execute();

export async function requireChat(db: Db, id: string): Promise<ChatRow> {
  const [chat] = await findChats(db, [id]);
  if (!chat) throw new Failure('chat_not_found');
  return chat;
}

export const findChatAt = (db: Db, address: Address): Promise<ChatRow | undefined> =>
  db
    .selectFrom('chats')
    .selectAll()
    .where('channel', '=', address.channel)
    .where('customer_id', '=', address.customerId)
    .executeTakeFirst();

/** The chat is announced by its first message, which must follow in the same write. */
export const createChat = (tx: Tx, chat: NewChat): Promise<ChatRow> =>
  tx.db
    .insertInto('chats')
    .values({
      // Browsers keep drafts and unsent messages by chat id. With a counter, another data folder
      // or a restored backup would hand them to a different customer.
      id: randomBytes(6).toString('hex'),
      channel: chat.channel,
      customer_id: chat.customerId,
      name: chat.name,
      name_folded: fold(chat.name),
      phone: chat.phone,
      tags: JSON.stringify(chat.tags ?? []),
      ai_enabled: chat.aiEnabled ? 1 : 0,
      sample: chat.sample,
      updated_at: tx.now,
      version: tx.seq,
    })
    .returningAll()
    .executeTakeFirstOrThrow();

export async function updateChat(
  tx: Tx,
  id: string,
  fields: Updateable<ChatsTable>,
): Promise<ChatRow> {
  const chat = await tx.db
    .updateTable('chats')
    .set({ ...fields, version: tx.seq })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
  tx.announce({ kind: 'chat', chat: toWireChat(chat) });
  return chat;
}
