// What is known of a customer beyond one chat.
import type { WireCustomer } from '../../../contract/order';
import { dialableOf } from '../../../contract/phone';
import type { Subscriber, Tx } from '../events';
import type { ChatRow, Db } from '../schema/tables';

const MAX_OTHER_CHATS = 20;

async function notePhone(tx: Tx, { chat }: { chat: ChatRow }): Promise<void> {
  const phone = dialableOf(chat.phone ?? '');
  await tx.db.deleteFrom('chat_phones').where('chat_id', '=', chat.id).execute();
  if (phone) await tx.db.insertInto('chat_phones').values({ chat_id: chat.id, phone }).execute();
}

/** A chat keeps its phone as it was written, and is matched by the number that it dials. */
export const phoneIndexing: Subscriber = {
  'chat.created': notePhone,
  'chat.cardEdited': notePhone,
};

export async function readCustomer(db: Db, chat: ChatRow): Promise<WireCustomer> {
  const otherChats = await db
    .selectFrom('chat_phones')
    .innerJoin('chats', 'chats.id', 'chat_id')
    .select(['id', 'name', 'channel'])
    .where('chat_phones.phone', '=', dialableOf(chat.phone ?? ''))
    .where('id', '!=', chat.id)
    .orderBy('last_message_id', 'desc')
    .limit(MAX_OTHER_CHATS)
    .execute();
  return { username: chat.username, otherChats };
}
