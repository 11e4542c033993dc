import type { Tx } from '../live/journal';
import { countInboundAfter } from '../messages/store';
import { requireChat, updateChat } from './store';
import type { ChatRow } from './wire';

/** Later messages stay unread, and a late report from another tab makes nothing unread again. */
export async function markRead(tx: Tx, chatId: string, messageId: number): Promise<ChatRow> {
  const chat = await requireChat(tx.db, chatId);
  if (messageId <= chat.read_up_to) return chat;
  return updateChat(tx, chatId, {
    read_up_to: messageId,
    unread_count: await countInboundAfter(tx.db, chatId, messageId),
  });
}
