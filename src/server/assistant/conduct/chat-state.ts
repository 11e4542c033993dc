// How what people do in a chat changes the assistant's part in it. Each step belongs to the write
// that caused it, so the work that is owed is on disk together with the message.
import type { Updateable } from 'kysely';
import type { WireMessage } from '../../../contract/message';
import { updateChat } from '../../chats/store';
import type { ChatRow } from '../../chats/wire';
import type { ChatsTable, Db } from '../../db/tables';
import type { Tx } from '../../live/journal';

/** How long a chat must be quiet for a pause to end by itself. */
export const PAUSE_MS = 30 * 60_000;

type ChatFields = Updateable<ChatsTable>;

const RESUMED = { assistant_pause: null, handoff_reason: null } as const;
const GIVEN_BACK = { ...RESUMED, is_given_back: 1 } as const;

/** The customer waits for a person from the start of the burst, and that person gets a draft. */
export const leftToPerson = (chat: ChatRow): ChatFields => ({
  assistant_task: 'suggest',
  waiting_since: chat.waiting_since ?? chat.burst_at,
  is_given_back: 0,
});

export async function isAssistantEnabled(db: Db): Promise<boolean> {
  const shop = await db.selectFrom('shop').select('assistant_enabled').executeTakeFirstOrThrow();
  return shop.assistant_enabled === 1;
}

export async function endLapsedPauses(tx: Tx): Promise<void> {
  const lapsed = await tx.db
    .selectFrom('chats')
    .select('id')
    .where('assistant_pause', 'is not', null)
    .where('updated_at', '<=', tx.now - PAUSE_MS)
    .where('waiting_since', 'is', null)
    .execute();
  for (const { id } of lapsed) await updateChat(tx, id, RESUMED);
}

/** `chat` is the row as it was before the message. */
export async function noteCustomerMessage(
  tx: Tx,
  chat: ChatRow,
  message: WireMessage,
  isLocal: boolean,
): Promise<void> {
  const isPaused = chat.assistant_pause !== null;
  const willAnswer = chat.ai_enabled === 1 && !isPaused && (await isAssistantEnabled(tx.db));
  const task = willAnswer ? 'answer' : 'suggest';
  await updateChat(tx, chat.id, {
    assistant_task: task,
    is_local: isLocal ? 1 : 0,
    ...(task !== chat.assistant_task && { burst_from: message.position, burst_at: tx.now }),
    ...(!willAnswer && { waiting_since: chat.waiting_since ?? tx.now, is_given_back: 0 }),
  });
}

export async function noteOperatorReply(tx: Tx, chat: ChatRow): Promise<void> {
  await updateChat(tx, chat.id, {
    assistant_task: null,
    assistant_pause: chat.ai_enabled ? 'operator' : null,
  });
}

/** The assistant takes up the next message, and its answer to that ends the customer's wait. */
export async function resumeAssistant(tx: Tx, chat: ChatRow): Promise<ChatRow> {
  const isWithPeople =
    chat.assistant_pause !== null || (chat.waiting_since !== null && chat.is_given_back === 0);
  return isWithPeople ? updateChat(tx, chat.id, GIVEN_BACK) : chat;
}

export function moveSwitch(tx: Tx, chat: ChatRow, isOn: boolean): Promise<ChatRow> {
  if (isOn) return updateChat(tx, chat.id, { ai_enabled: 1, ...GIVEN_BACK });
  return updateChat(tx, chat.id, {
    ai_enabled: 0,
    assistant_pause: null,
    ...(chat.assistant_task === 'answer' && leftToPerson(chat)),
  });
}

export async function setAssistantEnabled(tx: Tx, isEnabled: boolean): Promise<void> {
  await tx.db
    .updateTable('shop')
    .set({ assistant_enabled: isEnabled ? 1 : 0 })
    .execute();
  if (isEnabled) return;
  const owed = tx.db.selectFrom('chats').selectAll().where('assistant_task', '=', 'answer');
  for (const chat of await owed.execute()) await updateChat(tx, chat.id, leftToPerson(chat));
}
