// The queue's rules. Each step belongs to one write, and none of them touches the network.
import { randomUUID } from 'node:crypto';
import { documentFormatOf } from '../../../contract/documents';
import type { WireMessage } from '../../../contract/message';
import { Failure } from '../../platform/http/failure';
import { requireChat } from '../../shop/chats/store';
import type { FileFacts, Tx } from '../../shop/events';
import { needsPerson } from '../../shop/messages/store';
import type { ChatRow } from '../../shop/schema/tables';
import { UploadRefused, type Messenger, type MessengerFault } from '../messenger';
import { limitsIn, personalObstacleOf, recipientOf, type Recipient } from '../personal-accounts';
import { fileRefusals, reasons } from './outbound.text';
import { advance, giveUp, setStatus } from './progress';
import { splitReply } from './split';
import {
  findNext,
  insertParts,
  listTurns,
  partsIn,
  partsOf,
  partsWithButtons,
  updatePart,
  type Part,
} from './store';

export const GIVE_UP_MS = 24 * 3_600_000;
/** A messenger that deduplicates does not remember a key for ever. */
export const KEY_TRUSTED_MS = 30 * 60_000;
const FIRST_BACKOFF_MS = 1_000;
const MAX_BACKOFF_MS = 60_000;
/** For a refusal that may or may not pass. The chat's later replies wait meanwhile. */
export const DOUBTFUL_ATTEMPTS = 4;

/** Throws the reason, if the messenger would refuse the file. */
export function requireCarried(
  { limits }: Messenger,
  { kind, detail = '', image }: FileFacts,
): void {
  const { documentFormats, photoRatio = Infinity } = limits;
  if (kind === 'file' && documentFormats?.includes(documentFormatOf(detail)!) === false) {
    throw new Failure('unsupported_media_type', fileRefusals.format(documentFormats));
  }
  if (image && Math.max(image.width / image.height, image.height / image.width) > photoRatio) {
    throw new Failure('unsupported_media_type', fileRefusals.tooNarrow(photoRatio));
  }
}

/** Why the part may no longer be sent, if that is so. */
async function findObstacle(tx: Tx, messenger: Messenger, part: Part): Promise<string | null> {
  if (tx.now - part.queued_at >= GIVE_UP_MS) return reasons.expired(part.reason);
  if (tx.now - (part.unconfirmed_at ?? tx.now) >= KEY_TRUSTED_MS) return reasons.unconfirmed;

  const chat = await requireChat(tx.db, part.chat_id);
  const { replyWindowMs } = limitsIn(messenger, chat);
  const isClosed = replyWindowMs !== undefined && tx.now >= (chat.reply_until ?? Infinity);
  return personalObstacleOf(chat) ?? (isClosed ? reasons.windowClosed(replyWindowMs) : null);
}

/** Fails the reply at once if it is plain that it cannot go. */
async function failIfBlocked(tx: Tx, messenger: Messenger, message: WireMessage): Promise<void> {
  const first = (await partsOf(tx.db, message.position)).find(({ state }) => state === 'queued');
  const obstacle = first && (await findObstacle(tx, messenger, first));
  if (obstacle) await giveUp(tx, first, obstacle);
}

/** For a messenger that is down: no attempt is made that would find a reply's time to be up. */
export async function giveUpOverdue(tx: Tx, messenger: Messenger): Promise<void> {
  for (const { chatId } of await listTurns(tx.db, messenger.name)) {
    for (let part; (part = await findNext(tx.db, chatId));) {
      const obstacle = await findObstacle(tx, messenger, part);
      if (!obstacle) break;
      await giveUp(tx, part, obstacle);
    }
  }
}

export async function enqueue(
  tx: Tx,
  messenger: Messenger,
  chat: ChatRow,
  message: WireMessage,
): Promise<void> {
  // The assistant has nobody to hear a refusal, and its reply fails in the messenger instead.
  if (message.author === 'operator') {
    for (const file of message.attachments) requireCarried(messenger, file);
  }
  const hasOldButtons = (await partsWithButtons(tx.db, chat.id)).length > 0;
  const pieces = splitReply({ ...message, hasOldButtons }, limitsIn(messenger, chat));
  await insertParts(tx, chat, message.position, pieces);
  await setStatus(tx, message.position, 'queued', null);
  await failIfBlocked(tx, messenger, message);
}

/** Queues again the parts that are not known to have gone. */
export async function requeue(tx: Tx, messenger: Messenger, message: WireMessage): Promise<void> {
  for (const part of await partsOf(tx.db, message.position)) {
    if (!needsPerson(part.state)) continue;
    await updatePart(tx, part, {
      state: 'queued',
      // A repeated report of the old failure must not match the new attempt. An unknown part keeps
      // its key, by which the messenger may yet confirm it or drop the copy.
      key: part.state === 'failed' ? randomUUID() : part.key,
      external_id: null,
      reason: null,
      attempts: 0,
      queued_at: tx.now,
      unconfirmed_at: null,
    });
  }
  await setStatus(tx, message.position, 'queued', null);
  await failIfBlocked(tx, messenger, message);
}

/**
 * Marks the part as in flight and returns whom to send it to. Null if it is no longer the next in
 * its chat, or has been given up.
 */
export async function claim(tx: Tx, messenger: Messenger, part: Part): Promise<Recipient | null> {
  const next = await findNext(tx.db, part.chat_id);
  if (next?.key !== part.key) return null;
  const obstacle = await findObstacle(tx, messenger, next);
  if (obstacle) {
    await giveUp(tx, next, obstacle);
    return null;
  }
  await updatePart(tx, next, { state: 'sending', attempts: next.attempts + 1 });
  return recipientOf(tx.db, await requireChat(tx.db, next.chat_id));
}

function postpone(tx: Tx, part: Part, fault: MessengerFault): Promise<void> {
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (part.attempts - 1), MAX_BACKOFF_MS);
  const due = tx.now + Math.max(backoff, Math.ceil(fault.retryAfterMs ?? 0));
  return updatePart(tx, part, {
    state: 'queued',
    reason: fault.message,
    due_at: Math.min(due, part.queued_at + GIVE_UP_MS),
    unconfirmed_at: part.unconfirmed_at ?? (fault.kind === 'uncertain' ? tx.now : null),
  });
}

export async function noteFault(
  tx: Tx,
  { deduplicates }: Messenger,
  part: Part,
  fault: MessengerFault,
): Promise<void> {
  // A status from the messenger has overtaken the request, and knows better.
  if (part.state !== 'sending') return;
  const mayPass = fault instanceof UploadRefused && part.attempts < DOUBTFUL_ATTEMPTS;
  if (fault.kind === 'refused' && !mayPass) return giveUp(tx, part, fault.message);
  if (fault.kind === 'uncertain' && !deduplicates) {
    return advance(tx, part, 'unknown', reasons.unconfirmed);
  }
  return postpone(tx, part, fault);
}

/** For a part that the messenger took, and then failed to deliver for a reason that passes. */
export async function sendAgain(tx: Tx, part: Part, fault: MessengerFault): Promise<void> {
  // A repeated report of this failure must not match the new attempt.
  await updatePart(tx, part, { key: randomUUID(), external_id: null });
  await postpone(tx, part, fault);
  await setStatus(tx, part.message_id, 'queued', null);
}

/** Settles what was in flight when the server last died. */
export async function recover(tx: Tx, { name, deduplicates }: Messenger): Promise<void> {
  for (const part of await partsIn(tx.db, ['sending'])) {
    if (part.channel !== name) continue;
    const unconfirmed_at = part.unconfirmed_at ?? part.changed_at;
    if (deduplicates) await updatePart(tx, part, { state: 'queued', unconfirmed_at });
    else await advance(tx, part, 'unknown', reasons.interrupted);
  }
}
