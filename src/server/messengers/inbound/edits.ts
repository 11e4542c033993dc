import type { Address } from '../../channels/channel';
import { inboundPreviewOf } from '../../chats/inbound-preview';
import { requireChat, updateChat } from '../../chats/store';
import type { Db } from '../../db/tables';
import { attach, previewOf } from '../../files/attach';
import type { Tx } from '../../live/journal';
import { toWireMessage, type MessageRow } from '../../messages/wire';
import type { IncomingAttachment } from '../messenger';

interface Edit {
  content: string;
  /** By the messenger's clock. */
  at: number;
}

export function findInbound(
  db: Db,
  { channel, customerId }: Address,
  externalId: string,
): Promise<MessageRow | undefined> {
  return db
    .selectFrom('chats')
    .innerJoin('messages', 'messages.chat_id', 'chats.id')
    .selectAll('messages')
    .where('channel', '=', channel)
    .where('customer_id', '=', customerId)
    .where('is_inbound', '=', 1)
    .where('sender_key', '=', externalId)
    .executeTakeFirst();
}

/** From now on, an edit made before `at` is stale. */
export async function noteEditTime(tx: Tx, messageId: number, at: number): Promise<void> {
  await tx.db.updateTable('messages').set({ edited_at: at }).where('id', '=', messageId).execute();
}

/** An edit carries only text, so one that overtook its original was stored without attachments. */
export async function restoreAttachments(
  tx: Tx,
  row: MessageRow,
  attachments: IncomingAttachment[],
): Promise<void> {
  const lacksThem = row.edited_at !== null && toWireMessage(row).attachments.length === 0;
  if (!lacksThem || attachments.length === 0) return;
  const whole = await attach(tx, await requireChat(tx.db, row.chat_id), row, { attachments });
  tx.announce({ kind: 'message', message: toWireMessage(whole) });
}

/** Announcing the message is also what makes the assistant start a pending answer over. */
export async function applyEdit(tx: Tx, row: MessageRow, { content, at }: Edit): Promise<void> {
  const earlier = JSON.parse(row.earlier_contents ?? '[]') as string[];
  const lastAt = row.edited_at ?? 0;
  // Times come in whole seconds, so within one the text tells a repeat from a further edit.
  if (at < lastAt || (at === lastAt && earlier.includes(content))) return;
  await noteEditTime(tx, row.id, at);
  if (content === row.content) return;

  const fields = {
    content,
    earlier_contents: JSON.stringify([...earlier, row.content]),
    version: tx.seq,
  };
  await tx.db.updateTable('messages').set(fields).where('id', '=', row.id).execute();
  const message = toWireMessage({ ...row, ...fields });

  const chat = await requireChat(tx.db, row.chat_id);
  await updateChat(tx, chat.id, {
    ...(row.id === chat.last_message_id && previewOf(message)),
    ...(row.id === chat.last_inbound_id && inboundPreviewOf(message)),
    ...(row.id <= chat.read_up_to && {
      read_up_to: row.id - 1,
      unread_count: chat.unread_count + 1,
    }),
  });
  tx.announce({ kind: 'message', message });
}
