// What an operator's reading, reply or dismissal settles: never more than they had seen.

import type { Updateable } from 'kysely';
import type { WireMessage } from '../../../contract/message';
import type { Unseen } from '../chats/chat-life.events';
import { keepIfSample, requireChat, stepChat } from '../chats/store';
import type { Tx } from '../events';
import type { ChatRow, Db, MessageRow, MessagesTable } from '../schema/tables';
import { appendMessage, findOriginal, toWireMessage, type NewMessage } from './store';

/** Whatever is left out counts as seen. */
export interface Seen {
  seenUpTo?: number;
  seenEdit?: number;
}

const inboundAfter = (db: Db, chatId: string, messageId: number) =>
  db
    .selectFrom('messages')
    .select((eb) => [
      eb.fn.countAll<number>().as('count'),
      eb.fn.min<number>('id').as('id'),
      eb.fn.min<number>('created_at').as('at'),
    ])
    .where('chat_id', '=', chatId)
    .where('id', '>', messageId)
    .where('is_inbound', '=', 1)
    .where('is_aside', '=', 0);

async function findUnseen(db: Db, chat: ChatRow, seen: Seen): Promise<Unseen | undefined> {
  const { seenUpTo = chat.last_message_id, seenEdit = Infinity } = seen;
  // Whoever answers an old edit has not seen what is below it, and what was settled there stays so.
  const owedSince = Math.min(
    chat.waiting_since ?? chat.held_since ?? Infinity,
    chat.assistant_task ? chat.burst_at : Infinity,
  );
  const { count, ...first } = await inboundAfter(db, chat.id, seenUpTo)
    .where((eb) => eb('id', '>', chat.read_up_to).or('created_at', '>=', owedSince))
    .executeTakeFirstOrThrow();
  const hasEdit = (chat.edited_version ?? 0) > seenEdit;
  if (count > 0) return { first, count, hasEdit };
  return hasEdit ? { count, hasEdit } : undefined;
}

/** Later messages stay unread, and so does a later edit. */
export async function markRead(
  tx: Tx,
  chatId: string,
  messageId: number,
  seenEdit?: number,
): Promise<ChatRow> {
  const chat = await requireChat(tx.db, chatId);
  const upTo = Math.max(messageId, chat.read_up_to);
  const { count } = await inboundAfter(tx.db, chatId, upTo).executeTakeFirstOrThrow();
  const hasEdit =
    seenEdit === undefined
      ? (chat.edited_message_id ?? 0) > messageId && (chat.edited_message_id ?? 0) <= upTo
      : (chat.edited_version ?? 0) > seenEdit;
  return stepChat(tx, chat, {
    type: 'operator.read',
    messageId: upTo,
    unread: count + Number(hasEdit),
  });
}

/** An operator's reply. A repeat gets the original, and changes nothing. */
export async function sendReply(
  tx: Tx,
  chatId: string,
  reply: Omit<NewMessage, 'author'> & Seen,
): Promise<WireMessage> {
  const chat = await requireChat(tx.db, chatId);
  const draft: NewMessage = { ...reply, author: 'operator' };
  const original = await findOriginal(tx.db, chat.id, draft);
  if (original) return original;

  await keepIfSample(tx, chat);
  const unseen = await findUnseen(tx.db, chat, reply);
  return appendMessage(tx, chat, draft, { type: 'operator.replied', unseen, by: reply.operator });
}

type Delivery = Pick<Updateable<MessagesTable>, 'status' | 'status_reason' | 'is_undelivered'>;

/** Stores how a reply has fared. Its author may have moved on, so its chat waits while it is undelivered. */
export async function setDelivery(
  tx: Tx,
  before: MessageRow,
  delivery: Delivery,
): Promise<WireMessage> {
  const row = await tx.db
    .updateTable('messages')
    .set({ ...delivery, version: tx.seq })
    .where('id', '=', before.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  const message = toWireMessage(row);
  tx.announce(message.id, { kind: 'message', message });
  if (row.is_undelivered !== before.is_undelivered) {
    const type = row.is_undelivered ? 'delivery.failed' : 'delivery.recovered';
    await stepChat(tx, await requireChat(tx.db, row.chat_id), { type });
  }
  return message;
}

/** Leaves an undelivered reply as it is, and no longer holds its chat for it. */
export const dismissReply = async (tx: Tx, row: MessageRow): Promise<WireMessage> =>
  row.is_undelivered ? setDelivery(tx, row, { is_undelivered: 0 }) : toWireMessage(row);

const undeliveredIn = (db: Db, chat: ChatRow): Promise<MessageRow[]> =>
  db
    .selectFrom('messages')
    .selectAll()
    .where('chat_id', '=', chat.id)
    .where('is_undelivered', '=', 1)
    .execute();

/** «Отвечать не нужно», which covers undelivered replies. The assistant's pause can now run out. */
export async function dismissWait(tx: Tx, chat: ChatRow, seen: Seen): Promise<ChatRow> {
  if (chat.waiting_since !== null) await keepIfSample(tx, chat);
  for (const row of await undeliveredIn(tx.db, chat)) {
    if (row.id <= (seen.seenUpTo ?? Infinity)) await dismissReply(tx, row);
  }

  const unseen = await findUnseen(tx.db, chat, seen);
  return stepChat(tx, await requireChat(tx.db, chat.id), { type: 'operator.dismissed', unseen });
}

/** Whether the chat has a message, an edit or an undelivered reply that the operator had not seen. */
export async function hasNews(db: Db, chat: ChatRow, seen: Seen): Promise<boolean> {
  const undelivered = chat.undelivered_count > 0 ? await undeliveredIn(db, chat) : [];
  if (undelivered.some(({ id }) => id > (seen.seenUpTo ?? Infinity))) return true;
  return (await findUnseen(db, chat, seen)) !== undefined;
}

/** «Готово», for a chat that has no news. Like a dismissal, it covers undelivered replies. */
export async function closeChat(tx: Tx, chat: ChatRow): Promise<ChatRow> {
  const undelivered = chat.undelivered_count > 0 ? await undeliveredIn(tx.db, chat) : [];
  for (const row of undelivered) await dismissReply(tx, row);
  return stepChat(tx, await requireChat(tx.db, chat.id), { type: 'operator.closed' });
}
