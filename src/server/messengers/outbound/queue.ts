// The queue's rules. Each step belongs to one write, and none of them touches the network.
import { randomUUID } from 'node:crypto';
import type { WireMessage } from '../../../contract/message';
import { requireChat } from '../../chats/store';
import type { ChatRow } from '../../chats/wire';
import type { Tx } from '../../live/journal';
import { requireMessage } from '../../messages/store';
import { toWireMessage } from '../../messages/wire';
import type { Messenger, MessengerFault } from '../messenger';
import { releasePerson } from './attention';
import { reasons } from './outbound.text';
import { advance, giveUp, setStatus } from './progress';
import { splitReply } from './split';
import { needsPerson } from './status';
import { findNext, insertParts, partsIn, partsOf, updatePart, type Part } from './store';

export const GIVE_UP_MS = 24 * 3_600_000;
/** A messenger that deduplicates does not remember a key for ever. */
export const KEY_TRUSTED_MS = 30 * 60_000;
const FIRST_BACKOFF_MS = 1_000;
const MAX_BACKOFF_MS = 60_000;

/** Why the part may no longer be sent, if that is so. */
async function findObstacle(tx: Tx, { limits }: Messenger, part: Part): Promise<string | null> {
  if (tx.now - part.queued_at >= GIVE_UP_MS) return reasons.expired(part.reason);
  if (tx.now - (part.doubted_at ?? tx.now) >= KEY_TRUSTED_MS) return reasons.unconfirmed;
  if (limits.replyWindowMs === undefined) return null;

  const { reply_until } = await requireChat(tx.db, part.chat_id);
  const isClosed = reply_until !== null && tx.now >= reply_until;
  return isClosed ? reasons.windowClosed(limits.replyWindowMs) : null;
}

/** The message as it now is: failed already, if it is plain that it cannot go. */
async function admit(tx: Tx, messenger: Messenger, message: WireMessage): Promise<WireMessage> {
  const first = (await partsOf(tx.db, message.position)).find(({ state }) => state === 'queued');
  const obstacle = first && (await findObstacle(tx, messenger, first));
  if (!first || !obstacle) return message;
  await giveUp(tx, first, obstacle);
  return toWireMessage(await requireMessage(tx.db, message.chatId, message.id));
}

export async function enqueue(
  tx: Tx,
  messenger: Messenger,
  chat: ChatRow,
  message: WireMessage,
): Promise<WireMessage> {
  const hasPhoto = message.attachments.length > 0;
  const pieces = splitReply({ text: message.content, hasPhoto }, messenger.limits);
  await insertParts(tx, chat, message.position, pieces);
  return admit(tx, messenger, message);
}

/** Queues again the parts that are not known to have gone. */
export async function requeue(
  tx: Tx,
  messenger: Messenger,
  message: WireMessage,
): Promise<WireMessage> {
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
      doubted_at: null,
    });
  }
  const queued = await setStatus(tx, message.position, 'queued', null);
  await releasePerson(tx, message.chatId);
  return admit(tx, messenger, queued);
}

/**
 * Marks the part as in flight and returns whom to send it to. Null if it is no longer the next in
 * its chat, or has been given up.
 */
export async function claim(tx: Tx, messenger: Messenger, part: Part): Promise<string | null> {
  const next = await findNext(tx.db, part.chat_id);
  if (next?.key !== part.key) return null;
  const obstacle = await findObstacle(tx, messenger, next);
  if (obstacle) {
    await giveUp(tx, next, obstacle);
    return null;
  }
  await updatePart(tx, next, { state: 'sending', attempts: next.attempts + 1 });
  return (await requireChat(tx.db, next.chat_id)).customer_id;
}

function postpone(tx: Tx, part: Part, fault: MessengerFault): Promise<void> {
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (part.attempts - 1), MAX_BACKOFF_MS);
  const due = tx.now + Math.max(backoff, Math.ceil(fault.retryAfterMs ?? 0));
  return updatePart(tx, part, {
    state: 'queued',
    reason: fault.message,
    due_at: Math.min(due, part.queued_at + GIVE_UP_MS),
    doubted_at: part.doubted_at ?? (fault.kind === 'uncertain' ? tx.now : null),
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
  if (fault.kind === 'refused') return giveUp(tx, part, fault.message);
  if (fault.kind === 'uncertain' && !deduplicates) {
    return advance(tx, part, 'unknown', reasons.unconfirmed);
  }
  return postpone(tx, part, fault);
}

/** Settles what was in flight when the server last died. */
export async function recover(tx: Tx, { name, deduplicates }: Messenger): Promise<void> {
  for (const part of await partsIn(tx.db, ['sending'])) {
    if (part.channel !== name) continue;
    const doubted_at = part.doubted_at ?? part.changed_at;
    if (deduplicates) await updatePart(tx, part, { state: 'queued', doubted_at });
    else await advance(tx, part, 'unknown', reasons.interrupted);
  }
}
