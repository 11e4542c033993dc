// Changes to a chat that come with no message. A field that already has its value is no change.
import type { ChatPatch } from '../../../contract/chat-requests';
import { fold } from '../../../contract/fold';
import { Failure } from '../../platform/http/failure';
import type { Operator } from '../../platform/http/guard';
import type { Tx } from '../events';
import type { ChatRow } from '../schema/tables';
import { assignChat } from './assignee';
import { setStatus } from './status';
import { keepIfSample, stepChat, updateChat, type ChatFields } from './store';

const CARD_FIELDS = ['name', 'phone', 'note', 'tags'] as const;
type CardField = (typeof CARD_FIELDS)[number];
type Card = Pick<ChatFields, CardField>;

const changedIn = (card: Card, chat: ChatRow): CardField[] =>
  CARD_FIELDS.filter((field) => card[field] !== undefined && card[field] !== chat[field]);

const versionsOf = (chat: ChatRow) =>
  JSON.parse(chat.card_versions) as Partial<Record<CardField, number>>;

async function editCard(tx: Tx, before: ChatRow, fields: ChatFields): Promise<ChatRow> {
  const versions = versionsOf(before);
  for (const field of changedIn(fields, before)) versions[field] = tx.seq;
  const chat = await updateChat(tx, before.id, {
    ...fields,
    ...(fields.name && { name_folded: fold(fields.name) }),
    card_versions: JSON.stringify(versions),
  });
  await tx.raise({ type: 'chat.cardEdited', chat });
  return chat;
}

/** Every message raises a chat's version, so an edit is stale only if one of its fields has changed. */
async function editByOperator(tx: Tx, chat: ChatRow, patch: ChatPatch): Promise<ChatRow> {
  const { name, phone, note, tags, version = Infinity } = patch;
  const card = {
    name,
    phone: phone === '' ? null : phone,
    note,
    tags: tags && JSON.stringify(tags),
  };
  const changed = changedIn(card, chat);
  if (changed.length === 0) return chat;
  if (changed.some((field) => (versionsOf(chat)[field] ?? -Infinity) > version)) {
    throw new Failure('stale_version');
  }
  await keepIfSample(tx, chat);
  return editCard(tx, chat, {
    ...card,
    ...(changed.includes('name') && { is_renamed: 1 }),
    ...(changed.includes('phone') && { is_phone_edited: card.phone === null ? 0 : 1 }),
  });
}

export async function editChat(
  tx: Tx,
  before: ChatRow,
  patch: ChatPatch,
  by?: Operator,
): Promise<ChatRow> {
  const edited = await editByOperator(tx, before, patch);
  const chat = await setStatus(tx, await assignChat(tx, edited, patch, by), patch);
  if (patch.aiEnabled === undefined) return chat;
  if (Number(patch.aiEnabled) !== chat.ai_enabled) await keepIfSample(tx, chat);
  return stepChat(tx, chat, { type: patch.aiEnabled ? 'switch.turnedOn' : 'switch.turnedOff' });
}

/** Takes in what a messenger says of the customer now. What it leaves out stays as it was. */
export async function refreshCustomer(
  tx: Tx,
  chat: ChatRow,
  {
    name,
    phone,
    username,
    replyUntil = 0,
  }: Partial<Record<'name' | 'phone' | 'username', string>> & { replyUntil?: number },
): Promise<void> {
  const card = {
    ...(name && name !== chat.name && !chat.is_renamed && { name }),
    ...(phone && phone !== chat.phone && !chat.is_phone_edited && { phone }),
    ...(username && username !== chat.username && { username }),
  };
  if (Object.keys(card).length > 0) await editCard(tx, chat, card);
  // Messages may come out of order, and a late one must not shorten the window.
  if (replyUntil > (chat.reply_until ?? 0))
    await updateChat(tx, chat.id, { reply_until: replyUntil });
}
