import { fold } from '../../contract/fold';
import type { Tx } from '../live/journal';
import { updateChat } from './store';
import type { ChatRow } from './wire';

interface News {
  name?: string;
  phone?: string;
  replyUntil?: number;
}

/** Takes in what a messenger says of the customer now. What it leaves out stays as it was. */
export async function refreshCustomer(tx: Tx, chat: ChatRow, news: News): Promise<void> {
  const { name, phone, replyUntil = 0 } = news;
  const fields = {
    ...(name && name !== chat.name && !chat.is_renamed && { name, name_folded: fold(name) }),
    ...(phone && phone !== chat.phone && { phone }),
    // Messages may come out of order, and a late one must not shorten the window.
    ...(replyUntil > (chat.reply_until ?? 0) && { reply_until: replyUntil }),
  };
  if (Object.keys(fields).length > 0) await updateChat(tx, chat.id, fields);
}
