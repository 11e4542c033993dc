// What changes in a message after it is stored, by what is done to it in the messenger.
import type { Updateable } from 'kysely';
import type { WireMessage } from '../../../contract/message';
import { requireChat, stepChat, updateChat } from '../chats/store';
import type { Tx } from '../events';
import {
  attach,
  compareAttachments,
  copyToMessage,
  replaceAttachments,
  type IncomingAttachment,
} from '../files/attach';
import type { AttachmentsTable, ChatRow, MessageRow, MessagesTable } from '../schema/tables';
import { previewsOf, settingColumns, toWireMessage, type NewMessage } from './store';

interface Edit {
  content: string;
  /** All that the message now carries, if the messenger says. */
  attachments?: IncomingAttachment[];
  /** By the messenger's clock. */
  at: number;
}

const updateMessage = (
  tx: Tx,
  id: number,
  fields: Updateable<MessagesTable>,
): Promise<MessageRow> =>
  tx.db
    .updateTable('messages')
    .set({ ...fields, version: tx.seq })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();

/** Tells the pages of a change that asks nothing of anyone. */
async function show(tx: Tx, row: MessageRow): Promise<{ chat: ChatRow; message: WireMessage }> {
  const message = toWireMessage(row);
  tx.announce(message.id, { kind: 'message', message });
  const chat = await requireChat(tx.db, row.chat_id);
  const preview = previewsOf(chat, message, row.is_aside === 1);
  const isOutdated = chat.last_message_id === row.id && chat.last_message !== preview.last_message;
  // A page counts an edit as seen only if its copy of the chat is as new as that of the message.
  const hasOpenEdit = row.earlier_contents !== null && chat.edited_message_id !== null;
  return {
    message,
    chat: isOutdated || hasOpenEdit ? await updateChat(tx, chat.id, preview) : chat,
  };
}

/** From now on, an edit made before `at` is stale. */
export async function noteEditTime(tx: Tx, messageId: number, at: number): Promise<void> {
  await tx.db.updateTable('messages').set({ edited_at: at }).where('id', '=', messageId).execute();
}

/** Adds what a message lacks because its edit or its deletion came first. A repeat adds nothing. */
export async function completeMessage(
  tx: Tx,
  row: MessageRow,
  original: Omit<NewMessage, 'author'>,
): Promise<void> {
  if (row.attachments !== null) return;
  const isBlank = row.is_deleted === 1 && row.content === '';
  if (!isBlank && !(row.edited_at !== null && original.attachments?.length)) return;

  const content = isBlank ? original.content : row.content;
  const filled = await updateMessage(tx, row.id, { ...settingColumns(original), content });
  const whole = await attach(tx, await requireChat(tx.db, row.chat_id), filled, original);
  await tx.raise({ type: 'message.edited', ...(await show(tx, whole)) });
}

export async function applyEdit(tx: Tx, row: MessageRow, edit: Edit): Promise<void> {
  const { content, attachments, at } = edit;
  const earlier = JSON.parse(row.earlier_contents ?? '[]') as string[];
  const lastAt = row.edited_at ?? 0;
  if (at < lastAt) return;
  const change = attachments && (await compareAttachments(tx.db, row.id, attachments));
  // Times come in whole seconds, so within one only what it holds tells a repeat from a further edit.
  if (at === lastAt && earlier.includes(content) && !change?.added.length) return;
  await noteEditTime(tx, row.id, at);
  if (content === row.content && !change) return;

  if (change) await replaceAttachments(tx, row.id, change);
  const earlier_contents = JSON.stringify([...earlier, row.content]);
  const edited = await updateMessage(tx, row.id, { content, earlier_contents });
  if (!row.is_inbound) return tx.raise({ type: 'message.edited', ...(await show(tx, edited)) });

  const message = toWireMessage(edited);
  const before = await requireChat(tx.db, row.chat_id);
  const step = { type: 'customer.edited', messageId: row.id, version: tx.seq } as const;
  const chat = await stepChat(tx, before, step, previewsOf(before, message));
  tx.announce(message.id, { kind: 'message', message });
  await tx.raise({ type: 'message.edited', chat, message });
}

/** `at` is by the messenger's clock, and of two changes the later stands. */
export async function setReactions(
  tx: Tx,
  row: MessageRow,
  emojis: string[],
  at: number,
): Promise<void> {
  if (at < (row.reacted_at ?? 0)) return;
  const reactions = emojis.length > 0 ? JSON.stringify(emojis) : null;
  await show(tx, await updateMessage(tx, row.id, { reactions, reacted_at: at }));
}

/** It may have been acted on already, so all that it held stays. */
export async function markDeleted(tx: Tx, row: MessageRow): Promise<void> {
  if (!row.is_deleted) await show(tx, await updateMessage(tx, row.id, { is_deleted: 1 }));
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

  await show(tx, await copyToMessage(tx, settled.message_id));
  return true;
}
