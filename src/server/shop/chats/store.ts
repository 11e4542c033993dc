import { randomBytes } from 'node:crypto';
import type { Updateable } from 'kysely';
import { transition, type SnapshotFrom } from 'xstate';
import type { WireChat, WireChatDetails } from '../../../contract/chat';
import { fold } from '../../../contract/fold';
import type { ChatsQuery, PageQuery } from '../../../contract/requests';
import { readPage, type Page } from '../../platform/database/page';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import type { ChatLife, ChatRow, ChatsTable, Db, SampleState } from '../schema/tables';
import { announceShop } from '../settings/store';
import type { LifeEvent } from './chat-life.events';
import { chatLifeMachine } from './chat-life.machine';

/** Where a customer is reached. Each address has one chat. */
export interface Address {
  channel: string;
  /** The channel's own id for the customer; never a phone number. */
  customerId: string;
}

export interface Customer extends Address {
  name: string;
  phone?: string;
}

function waitingPreviewOf(row: ChatRow): string | undefined {
  const isBuried = row.last_inbound_id > 0 && row.last_inbound_id !== row.last_message_id;
  return row.waiting_since !== null && isBuried ? row.last_inbound : undefined;
}

export const toWireChat = (row: ChatRow): WireChat => ({
  id: row.id,
  name: row.name,
  phone_number: row.phone ?? undefined,
  ai_enabled: row.ai_enabled === 1,
  last_message: row.last_message,
  updated_at: new Date(row.updated_at).toISOString(),
  unread_count: row.unread_count,
  waiting_since: row.waiting_since === null ? null : new Date(row.waiting_since).toISOString(),
  waiting_preview: waitingPreviewOf(row),
  edited_message_id: row.edited_message_id?.toString(),
  undelivered_count: row.undelivered_count || undefined,
  channel: row.channel,
  tags: JSON.parse(row.tags) as string[],
  assistant_pause: row.assistant_pause,
  handoff_reason: row.handoff_reason,
  suggested_sources: JSON.parse(row.suggested_sources) as string[],
  note: row.note,
  reply_until: row.reply_until === null ? undefined : new Date(row.reply_until).toISOString(),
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
}

export function listChats(db: Db, { limit, before }: PageQuery): Promise<Page<ChatRow>> {
  let query = db.selectFrom('chats').selectAll().orderBy('last_message_id', 'desc');
  if (before !== undefined) query = query.where('last_message_id', '<', before);
  return readPage(query, limit);
}

/** The `after` of the page that follows this chat. A further message does not move it. */
export const waitKeyOf = (chat: ChatRow): string => `${chat.waiting_since}-${chat.id}`;

/** The chats that wait for a person, longest wait first. */
export function listWaiting(db: Db, { limit, after }: ChatsQuery): Promise<Page<ChatRow>> {
  let query = db.selectFrom('chats').selectAll().where('waiting_since', 'is not', null);
  if (after !== undefined) {
    const hyphen = after.indexOf('-');
    const [since, id] = [Number(after.slice(0, hyphen)), after.slice(hyphen + 1)];
    query = query.where((eb) => eb(eb.refTuple('waiting_since', 'id'), '>', eb.tuple(since, id)));
  }
  return readPage(query.orderBy('waiting_since').orderBy('id'), limit);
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
export async function createChat(tx: Tx, fields: NewChat): Promise<ChatRow> {
  const chat = await tx.db
    .insertInto('chats')
    .values({
      // Browsers keep drafts and unsent messages by chat id. With a counter, another data folder
      // or a restored backup would hand them to a different customer.
      id: randomBytes(6).toString('hex'),
      channel: fields.channel,
      customer_id: fields.customerId,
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

async function saveChat(tx: Tx, id: string, fields: Updateable<ChatsTable>): Promise<ChatRow> {
  const chat = await tx.db
    .updateTable('chats')
    .set({ ...fields, version: tx.seq })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
  tx.announce(id, { kind: 'chat', chat: toWireChat(chat) });
  return chat;
}

/** The fields of a chat's life are not among these: `stepChat` alone writes them. */
export type ChatFields = Partial<Omit<ChatRow, keyof ChatLife>>;

export const updateChat: (tx: Tx, id: string, fields: ChatFields) => Promise<ChatRow> = saveChat;

type State = SnapshotFrom<typeof chatLifeMachine>['value'];

const TASK_STATES = { answer: 'answering', suggest: 'suggesting' } as const;
const STORED_TASKS = { idle: null, answering: 'answer', suggesting: 'suggest' } as const;

/** The state is stored as plain columns, so that lists can be queried by it. */
export const stateOf = (life: ChatLife): State => ({
  assistant: !life.ai_enabled
    ? 'off'
    : life.assistant_pause
      ? { paused: life.assistant_pause }
      : 'on',
  task: life.assistant_task ? TASK_STATES[life.assistant_task] : 'idle',
  wait:
    life.waiting_since === null
      ? 'none'
      : { waiting: life.is_given_back ? 'givenBack' : 'forPerson' },
  question: life.asked_at === null ? 'closed' : 'open',
  reading: {},
});

export const lifeOf = ({ assistant, task, wait }: State, context: ChatLife): ChatLife => ({
  ai_enabled: assistant === 'off' ? 0 : 1,
  assistant_pause: typeof assistant === 'object' ? assistant.paused : null,
  assistant_task: STORED_TASKS[task],
  is_given_back: wait !== 'none' && wait.waiting === 'givenBack' ? 1 : 0,
  waiting_since: context.waiting_since,
  handoff_reason: context.handoff_reason,
  suggested_sources: context.suggested_sources,
  burst_from: context.burst_from,
  burst_at: context.burst_at,
  is_local: context.is_local,
  asked_at: context.asked_at,
  read_up_to: context.read_up_to,
  unread_count: context.unread_count,
  edited_message_id: context.edited_message_id,
  edited_version: context.edited_version,
  undelivered_count: context.undelivered_count,
});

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
  const context = { ...chat, ...fields, now: tx.now };
  const before = chatLifeMachine.resolveState({ value: stateOf(chat), context });
  const [after, actions] = transition(chatLifeMachine, before, event);
  const changed = Object.entries(lifeOf(after.value, after.context)).filter(
    ([name, value]) => value !== chat[name as keyof ChatLife],
  );
  const changes = { ...fields, ...Object.fromEntries(changed) };
  if (Object.keys(changes).length === 0) return chat;

  const saved = await saveChat(tx, chat.id, changes);
  if (chat.asked_at !== null && actions.some(({ type }) => type === 'reportFirstReply')) {
    await tx.raise({ type: 'chat.answered', chat: saved, askedAt: chat.asked_at });
  }
  return saved;
}

/** Call when the operator changes a chat, so that removing the samples spares their work. */
export async function keepIfSample(tx: Tx, chat: ChatRow): Promise<void> {
  if (chat.sample !== 'untouched') return;
  await tx.db.updateTable('chats').set({ sample: 'touched' }).where('id', '=', chat.id).execute();
  await announceShop(tx);
}
