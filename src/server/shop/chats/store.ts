import { randomBytes } from 'node:crypto';
import type { Updateable } from 'kysely';
import type { WireChat, WireChatDetails } from '../../../contract/chat';
import { fold } from '../../../contract/fold';
import { compiled } from '../../platform/database/compiled';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import type { ChatLife, ChatRow, ChatsTable, Db, SampleState } from '../schema/tables';
import { announceShop } from '../settings/store';
import type { LifeEvent } from './chat-life.events';
import { takeStep } from './chat-life.row';

/** Where a customer is reached. Each address has one chat. */
export interface Address {
  channel: string;
  /** The channel's id for the customer, to which replies go. */
  customerId: string;
  /** A second id, which may come alone at another time. */
  alias?: string;
}

export interface Customer extends Address {
  name: string;
  phone?: string;
}

function waitingPreviewOf(row: ChatRow): string | undefined {
  const isBuried = row.last_inbound_id > 0 && row.last_inbound_id !== row.last_message_id;
  return row.waiting_since !== null && isBuried ? row.last_inbound : undefined;
}

const timeOf = (ms: number | null): string | null =>
  ms === null ? null : new Date(ms).toISOString();

export const toWireChat = (row: ChatRow): WireChat => ({
  id: row.id,
  name: row.name,
  phone_number: row.phone ?? undefined,
  ai_enabled: row.ai_enabled === 1,
  last_message: row.last_message,
  last_author: row.last_author ?? undefined,
  last_author_name: row.last_author_name ?? undefined,
  updated_at: new Date(row.updated_at).toISOString(),
  // Still counted in the row, in case the chat turns out not to be spam.
  unread_count: row.status === 'spam' ? 0 : row.unread_count,
  waiting_since: timeOf(row.waiting_since),
  waiting_preview: waitingPreviewOf(row),
  edited_message_id: row.edited_message_id?.toString(),
  undelivered_count: row.undelivered_count || undefined,
  status: row.status,
  snoozed_until: timeOf(row.snoozed_until),
  assignee:
    row.assignee_id === null
      ? null
      : { id: String(row.assignee_id), name: row.assignee_name ?? '' },
  channel: row.channel,
  tags: JSON.parse(row.tags) as string[],
  assistant_pause: row.assistant_pause,
  handoff_reason: row.held_since === null ? row.handoff_reason : null,
  suggested_sources: JSON.parse(row.suggested_sources) as string[],
  note: row.note,
  reply_until: timeOf(row.reply_until) ?? undefined,
  personal_account: row.personal_account
    ? (JSON.parse(row.personal_account) as WireChat['personal_account'])
    : undefined,
  is_sample: row.sample !== null,
  position: row.last_message_id,
  version: row.version,
});

export const toWireChatDetails = (row: ChatRow): WireChatDetails => ({
  ...toWireChat(row),
  contactName: row.name,
  aiEnabled: row.ai_enabled === 1,
});

export interface NewChat extends Customer {
  aiEnabled: boolean;
  tags?: string[];
  sample?: SampleState;
  personal?: Pick<ChatRow, 'personal_id' | 'personal_account'>;
}

export const findChats = (db: Db, ids: string[]): Promise<ChatRow[]> =>
  db.selectFrom('chats').selectAll().where('id', 'in', ids).orderBy('last_message_id').execute();

export async function requireChat(db: Db, id: string): Promise<ChatRow> {
  const [chat] = await findChats(db, [id]);
  if (!chat) throw new Failure('chat_not_found');
  return chat;
}

const selectChatAt = compiled((db: Db, { channel, customerId }: Address) =>
  db
    .selectFrom('chats')
    .selectAll()
    .where('channel', '=', channel)
    .where('customer_id', '=', customerId),
);

export const findChatAt = async (
  db: Db,
  { channel, customerId }: Address,
): Promise<ChatRow | undefined> => (await selectChatAt(db, { channel, customerId }))[0];

/** The chat is announced by its first message, which must follow in the same write. */
export async function createChat(tx: Tx, fields: NewChat): Promise<ChatRow> {
  const chat = await tx.db
    .insertInto('chats')
    .values({
      // Browsers keep drafts and unsent messages by chat id. With a counter, another data folder
      // or a restored backup would hand them to a different customer.
      id: randomBytes(6).toString('hex'),
      channel: fields.channel,
      customer_id: fields.customerId,
      alias: fields.alias,
      ...fields.personal,
      name: fields.name,
      name_folded: fold(fields.name),
      phone: fields.phone,
      tags: JSON.stringify(fields.tags ?? []),
      ai_enabled: fields.aiEnabled ? 1 : 0,
      sample: fields.sample,
      updated_at: tx.now,
      version: tx.seq,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await tx.raise({ type: 'chat.created', chat });
  return chat;
}

const setFields = compiled((db: Db, { id, ...fields }: Updateable<ChatsTable> & { id: string }) =>
  db.updateTable('chats').set(fields).where('id', '=', id).returningAll(),
);

async function saveChat(tx: Tx, id: string, fields: Updateable<ChatsTable>): Promise<ChatRow> {
  const [chat] = await setFields(tx.db, { ...fields, version: tx.seq, id });
  if (!chat) throw new Failure('chat_not_found');
  tx.announce(id, { kind: 'chat', chat: toWireChat(chat) });
  return chat;
}

/** Brings the copy of a personal account up to date in all its chats. */
export async function copyPersonalAccount(
  tx: Tx,
  channel: string,
  { personal_id, personal_account }: NonNullable<NewChat['personal']>,
): Promise<void> {
  const chats = await tx.db
    .updateTable('chats')
    .set({ personal_account, version: tx.seq })
    .where((eb) => eb.and({ channel, personal_id }))
    .where('personal_account', '!=', personal_account)
    .returningAll()
    .execute();
  for (const chat of chats) tx.announce(chat.id, { kind: 'chat', chat: toWireChat(chat) });
}

/** The fields of a chat's life are not among these: `stepChat` alone writes them. */
export type ChatFields = Partial<Omit<ChatRow, keyof ChatLife>>;

export const updateChat: (tx: Tx, id: string, fields: ChatFields) => Promise<ChatRow> = saveChat;

/**
 * Takes one step of the chat's life, with `fields` already in place. `chat` must be the row as it
 * is now. A step that changes nothing writes nothing, and returns that same row.
 */
export async function stepChat(
  tx: Tx,
  chat: ChatRow,
  event: LifeEvent,
  fields: ChatFields = {},
): Promise<ChatRow> {
  const { life, isFirstReply } = takeStep({ ...chat, ...fields }, event, tx.now);
  const changed = Object.entries(life).filter(
    ([name, value]) => value !== chat[name as keyof ChatLife],
  );
  const changes = { ...fields, ...Object.fromEntries(changed) };
  if (Object.keys(changes).length === 0) return chat;

  const saved = await saveChat(tx, chat.id, changes);
  if (chat.asked_at !== null && isFirstReply) {
    await tx.raise({ type: 'chat.answered', chat: saved, askedAt: chat.asked_at });
  }
  if ((chat.status === 'spam') !== (saved.status === 'spam')) {
    await tx.raise({ type: 'chat.spamChanged', chat: saved });
  }
  if (chat.waiting_since === null && saved.waiting_since !== null) {
    await tx.raise({ type: 'chat.beganWaiting', chat: saved });
  }
  return saved;
}

/** Call when the operator changes a chat, so that removing the samples spares their work. */
export async function keepIfSample(tx: Tx, chat: ChatRow): Promise<void> {
  if (chat.sample !== 'untouched') return;
  await tx.db.updateTable('chats').set({ sample: 'touched' }).where('id', '=', chat.id).execute();
  await announceShop(tx);
}
