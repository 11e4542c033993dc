// Changes to a chat that come with no message. A field that already has its value is no change.
import { fold } from '../../../contract/fold';
import type { ChatPatch } from '../../../contract/requests';
import type { Tx } from '../events';
import type { ChatRow } from '../schema/tables';
import { announceShop } from '../settings/store';
import { keepIfSample, stepChat, updateChat, type ChatFields } from './store';

type Card = Pick<ChatFields, 'name' | 'is_renamed' | 'phone' | 'note' | 'tags'>;

async function editCard(tx: Tx, { id }: ChatRow, card: Card): Promise<ChatRow> {
  const chat = await updateChat(tx, id, {
    ...card,
    ...(card.name && { name_folded: fold(card.name) }),
  });
  await tx.raise({ type: 'chat.cardEdited', chat });
  return chat;
}

async function editByOperator(tx: Tx, chat: ChatRow, patch: ChatPatch): Promise<ChatRow> {
  const { name = chat.name, note = chat.note } = patch;
  const tags = patch.tags ? JSON.stringify(patch.tags) : chat.tags;
  if (name === chat.name && note === chat.note && tags === chat.tags) return chat;
  await keepIfSample(tx, chat);
  return editCard(tx, chat, { ...(name !== chat.name && { name, is_renamed: 1 }), note, tags });
}

export async function editChat(tx: Tx, before: ChatRow, patch: ChatPatch): Promise<ChatRow> {
  const chat = await editByOperator(tx, before, patch);
  if (patch.aiEnabled === undefined) return chat;
  if (Number(patch.aiEnabled) !== chat.ai_enabled) await keepIfSample(tx, chat);
  return stepChat(tx, chat, { type: patch.aiEnabled ? 'switch.turnedOn' : 'switch.turnedOff' });
}

/** «Отвечать не нужно». The assistant's pause stays, and can now run out. */
export async function dismissWait(tx: Tx, chat: ChatRow): Promise<ChatRow> {
  if (chat.waiting_since !== null) await keepIfSample(tx, chat);
  return stepChat(tx, chat, { type: 'operator.dismissed' });
}

/** Takes in what a messenger says of the customer now. What it leaves out stays as it was. */
export async function refreshCustomer(
  tx: Tx,
  chat: ChatRow,
  { name, phone, replyUntil = 0 }: { name?: string; phone?: string; replyUntil?: number },
): Promise<void> {
  const card = {
    ...(name && name !== chat.name && !chat.is_renamed && { name }),
    ...(phone && phone !== chat.phone && { phone }),
  };
  if (Object.keys(card).length > 0) await editCard(tx, chat, card);
  // Messages may come out of order, and a late one must not shorten the window.
  if (replyUntil > (chat.reply_until ?? 0))
    await updateChat(tx, chat.id, { reply_until: replyUntil });
}

/** Every table that refers to a chat loses its rows by cascade. */
export async function eraseChat(tx: Tx, chat: ChatRow): Promise<void> {
  await tx.raise({ type: 'chat.erased', chat });
  await tx.db.deleteFrom('chats').where('id', '=', chat.id).execute();
  tx.announce(chat.id, { kind: 'chat.deleted', id: chat.id });
  if (chat.sample === 'untouched') await announceShop(tx);
}
