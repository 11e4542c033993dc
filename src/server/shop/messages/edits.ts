// What changes in a customer's message after it is stored.
import type { Updateable } from 'kysely';
import { requireChat, stepChat, updateChat } from '../chats/store';
import type { Tx } from '../events';
import { attach, copyToMessage, type IncomingAttachment } from '../files/attach';
import type { AttachmentsTable, MessageRow } from '../schema/tables';
import { previewsOf, toWireMessage } from './store';

interface Edit {
  content: string;
  /** By the messenger's clock. */
  at: number;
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
  const chat = await requireChat(tx.db, row.chat_id);
  const message = toWireMessage(await attach(tx, chat, row, { attachments }));
  tx.announce(message.id, { kind: 'message', message });
  await tx.raise({ type: 'message.edited', chat, message });
}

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

  const before = await requireChat(tx.db, row.chat_id);
  const step = { type: 'customer.edited', messageId: row.id, version: tx.seq } as const;
  const chat = await stepChat(tx, before, step, previewsOf(before, message));
  tx.announce(message.id, { kind: 'message', message });
  await tx.raise({ type: 'message.edited', chat, message });
}

/** Ends an attachment's wait. False if its chat has been erased meanwhile. */
export async function settleAttachment(
  tx: Tx,
  id: string,
  outcome: Updateable<AttachmentsTable>,
): Promise<boolean> {
  const settled = await tx.db
    .updateTable('attachments')
    .set({ ...outcome, ref: null })
    .where('id', '=', id)
    .where('state', '=', 'pending')
    .returning('message_id')
    .executeTakeFirst();
  if (!settled?.message_id) return false;

  const message = toWireMessage(await copyToMessage(tx, settled.message_id));
  tx.announce(message.id, { kind: 'message', message });
  const chat = await requireChat(tx.db, message.chatId);
  const preview = previewsOf(chat, message);
  if (chat.last_message_id === message.position && chat.last_message !== preview.last_message) {
    await updateChat(tx, chat.id, preview);
  }
  return true;
}
