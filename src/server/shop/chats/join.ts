// One customer has one chat, even where a channel knows them by two ids and gives now one, now both.
import { sql } from 'kysely';
import { MAX_NOTE_LENGTH, MAX_TAGS, PAGE_SIZE } from '../../../contract/limits';
import type { ShopJournal, Tx } from '../events';
import { addNote, withNotes } from '../messages/notes';
import { listMessages, toWireMessage } from '../messages/store';
import { publishOrder } from '../orders/store';
import type { ChatRow, Db } from '../schema/tables';
import { findChatAt, stepChat, updateChat, type Address, type ChatFields } from './store';

const MOVED_TABLES = ['messages', 'notes', 'outbound_parts', 'handoffs', 'first_replies'] as const;

/** What either chat's operators wrote on its card survives. */
function cardOf(chat: ChatRow, other: ChatRow): ChatFields {
  const named = other.is_renamed && !chat.is_renamed ? other : chat;
  const phoned = other.is_phone_edited > chat.is_phone_edited || !chat.phone ? other : chat;
  const tags = [chat, other].flatMap(({ tags }) => JSON.parse(tags) as string[]);
  const note = [...new Set([other.note, chat.note])].filter(Boolean).join('\n\n');
  return {
    name: named.name,
    name_folded: named.name_folded,
    is_renamed: named.is_renamed,
    phone: phoned.phone,
    is_phone_edited: phoned.is_phone_edited,
    username: chat.username ?? other.username,
    tags: JSON.stringify([...new Set(tags)].slice(0, MAX_TAGS)),
    note: note.length <= MAX_NOTE_LENGTH ? note : chat.note,
    reply_until: Math.max(chat.reply_until ?? 0, other.reply_until ?? 0) || null,
  };
}

async function moveRows(tx: Tx, from: string, to: string): Promise<void> {
  const { db } = tx;
  // A message that was delivered under both ids is in both chats, and only one can keep its key.
  await sql`UPDATE messages AS own SET sender_key = NULL WHERE chat_id = ${from} AND EXISTS (
    SELECT 1 FROM messages
    WHERE chat_id = ${to} AND is_inbound = own.is_inbound AND sender_key = own.sender_key
  )`.execute(db);
  await db.updateTable('notes').set({ client_id: null }).where('chat_id', '=', from).execute();
  for (const table of MOVED_TABLES) {
    await db.updateTable(table).set({ chat_id: to }).where('chat_id', '=', from).execute();
  }
  await db
    .updateTable('attachments')
    .set({ upload_chat_id: to })
    .where('upload_chat_id', '=', from)
    .execute();
  const orders = db.updateTable('orders').set({ chat_id: to }).where('chat_id', '=', from);
  for (const order of await orders.returningAll().execute()) await publishOrder(tx, order, order);
}

/** The chat with the later message stays, since its state is the present one, and takes in the other. */
async function joinChats(tx: Tx, pair: [ChatRow, ChatRow]): Promise<ChatRow> {
  const [other, before] = pair.sort((one, next) => one.last_message_id - next.last_message_id);
  await tx.raise({ type: 'chat.joined', chat: before, other });
  await moveRows(tx, other.id, before.id);
  await tx.db.deleteFrom('chats').where('id', '=', other.id).execute();
  tx.announce(other.id, { kind: 'chat.deleted', id: other.id });

  const chat = await stepChat(tx, before, { type: 'chat.joined', other }, cardOf(before, other));
  await tx.raise({ type: 'chat.cardEdited', chat });
  if (!chat.note.includes(other.note)) {
    await addNote(tx, chat.id, { kind: 'note', content: other.note, author: undefined });
  }
  // For a page that has the chat open.
  const query = { limit: PAGE_SIZE };
  const { rows, hasMore } = await listMessages(tx.db, chat.id, query);
  const page = await withNotes(tx.db, chat.id, { rows: rows.map(toWireMessage), hasMore }, query);
  for (const message of page.rows) {
    tx.announce(message.id, { kind: message.internal ? 'note' : 'message', message });
  }
  return chat;
}

const findByEitherId = async (db: Db, channel: string, id: string): Promise<ChatRow | undefined> =>
  (await findChatAt(db, { channel, customerId: id })) ??
  db
    .selectFrom('chats')
    .selectAll()
    .where((eb) => eb.and({ channel, alias: id }))
    .executeTakeFirst();

/** The customer's chat, if they have one. Given both ids, it joins their chats and keeps both. */
export async function settleAddress(tx: Tx, address: Address): Promise<ChatRow | undefined> {
  const { channel, customerId, alias } = address;
  const main = await findByEitherId(tx.db, channel, customerId);
  if (alias === undefined || main?.alias === alias) return main;

  const second = await findByEitherId(tx.db, channel, alias);
  if (main && main.id === second?.id) return main;
  const chat = main && second ? await joinChats(tx, [main, second]) : (main ?? second);
  return chat && updateChat(tx, chat.id, { customer_id: customerId, alias });
}

/** Release 1.0.0 kept a WhatsApp chat under the user id if there was one, with the phone on its card. */
export async function joinSplitChats(db: Db, journal: ShopJournal): Promise<void> {
  const chats = await db
    .selectFrom('chats')
    .select(['channel', 'customer_id as alias', sql<string>`substr(phone, 2)`.as('customerId')])
    .where('channel', '=', 'whatsapp')
    .where(sql<boolean>`customer_id GLOB '[A-Z]*' AND phone GLOB '+[0-9]*'`)
    .where('is_phone_edited', '=', 0)
    .where('sample', 'is', null)
    .orderBy('last_message_id')
    .execute();
  await Promise.all(chats.map((address) => journal.write((tx) => settleAddress(tx, address))));
}
