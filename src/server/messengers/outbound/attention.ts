// A reply that did not arrive puts its chat on the waiting list: its author may have moved on.
import { leftToPerson } from '../../assistant/conduct/chat-state';
import { requireChat, updateChat } from '../../chats/store';
import type { Tx } from '../../live/journal';
import { hasTroubleSince } from './store';

export async function callPerson(tx: Tx, chatId: string): Promise<void> {
  const chat = await requireChat(tx.db, chatId);
  await updateChat(tx, chatId, {
    waiting_since: chat.waiting_since ?? tx.now,
    // The assistant's next answer would end the wait before anyone had seen it.
    assistant_pause: chat.ai_enabled ? (chat.assistant_pause ?? 'handoff') : null,
    ...(chat.assistant_task === 'answer' && leftToPerson(chat)),
  });
}

/** Ends the wait, unless the customer or another reply still gives cause for it. */
export async function releasePerson(tx: Tx, chatId: string): Promise<void> {
  const chat = await requireChat(tx.db, chatId);
  if (chat.waiting_since === null || chat.unread_count > 0 || chat.handoff_reason) return;
  const question = await tx.db
    .selectFrom('open_waits')
    .select('chat_id')
    .where('chat_id', '=', chatId)
    .executeTakeFirst();
  if (question || (await hasTroubleSince(tx.db, chatId, chat.waiting_since))) return;
  await updateChat(tx, chatId, {
    waiting_since: null,
    ...(chat.assistant_pause === 'handoff' && { assistant_pause: null }),
  });
}
