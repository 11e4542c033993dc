// How a part's progress reaches its message, its chat and the operators' screens.
import type { DeliveryStatus } from '../../../contract/message';
import { requireChat, stepChat } from '../../shop/chats/store';
import type { Tx } from '../../shop/events';
import { toWireMessage } from '../../shop/messages/store';
import type { PartState } from '../../shop/schema/tables';
import { reasons } from './outbound.text';
import { hasTroubleSince, partsIn, partsOf, updatePart, type Part } from './store';

/** A part only climbs this ladder, so reports come to the same end in whatever order they arrive. */
const LADDER: PartState[] = ['queued', 'sending', 'unknown', 'sent', 'failed', 'delivered', 'read'];

const WEAKEST_FIRST: DeliveryStatus[] = ['failed', 'unknown', 'queued', 'sent', 'delivered'];

export const outranks = (next: PartState, current: PartState): boolean =>
  LADDER.indexOf(next) > LADDER.indexOf(current);

export const needsPerson = (status: PartState | null): boolean =>
  status === 'failed' || status === 'unknown';

/** A message's status, from those of its parts. */
export function weakestOf(states: PartState[]): DeliveryStatus {
  const present = new Set(states.map((state) => (state === 'sending' ? 'queued' : state)));
  return WEAKEST_FIRST.find((status) => present.has(status)) ?? 'read';
}

/** Call when a reply is no longer in trouble. Another that still is keeps its chat waiting. */
export async function noteRecovery(tx: Tx, chatId: string): Promise<void> {
  const chat = await requireChat(tx.db, chatId);
  if (chat.waiting_since === null) return;
  if (await hasTroubleSince(tx.db, chatId, chat.waiting_since)) return;
  await stepChat(tx, chat, { type: 'delivery.recovered' });
}

export async function setStatus(
  tx: Tx,
  messageId: number,
  status: DeliveryStatus,
  reason: string | null,
): Promise<void> {
  const row = await tx.db
    .updateTable('messages')
    .set({ status, status_reason: reason, version: tx.seq })
    .where('id', '=', messageId)
    .returningAll()
    .executeTakeFirstOrThrow();
  const message = toWireMessage(row);
  tx.announce(message.id, { kind: 'message', message });
}

async function updateMessage(tx: Tx, { message_id, chat_id }: Part): Promise<void> {
  const parts = await partsOf(tx.db, message_id);
  const status = weakestOf(parts.map(({ state }) => state));
  const before = await tx.db
    .selectFrom('messages')
    .select('status')
    .where('id', '=', message_id)
    .executeTakeFirstOrThrow();
  // Only an operator's retry leads back to `queued`.
  if (status === before.status || status === 'queued') return;

  const reason = parts.find(({ state }) => state === status)?.reason ?? null;
  await setStatus(tx, message_id, status, reason);
  if (needsPerson(status)) {
    // Its author may have moved on, so the chat goes on the waiting list.
    await stepChat(tx, await requireChat(tx.db, chat_id), { type: 'delivery.failed' });
  } else if (needsPerson(before.status)) await noteRecovery(tx, chat_id);
}

/** Moves a part forward. News that is older than what is known changes nothing. */
export async function advance(
  tx: Tx,
  part: Part,
  state: Exclude<PartState, 'queued' | 'sending'>,
  reason: string | null = null,
): Promise<void> {
  if (!outranks(state, part.state)) return;
  await updatePart(tx, part, { state, reason });
  if (state === 'failed') {
    // The rest would reach the customer with a gap, and a retry would fill it out of order.
    for (const other of await partsOf(tx.db, part.message_id)) {
      if (other.id > part.id && other.state === 'queued') {
        await updatePart(tx, other, { state, reason });
      }
    }
  }
  await updateMessage(tx, part);
}

/** A part that an earlier attempt may have delivered cannot be called failed. */
export const giveUp = (tx: Tx, part: Part, reason: string): Promise<void> =>
  part.unconfirmed_at === null
    ? advance(tx, part, 'failed', reason)
    : advance(tx, part, 'unknown', reasons.unconfirmed);

/** For a restored database: what was waiting when the backup was made may have gone since. */
export async function markQueueUnknown(tx: Tx): Promise<void> {
  for (const part of await partsIn(tx.db, ['queued', 'sending'])) {
    await advance(tx, part, 'unknown', reasons.restored);
  }
}

/** Settles the replies of every messenger but these, since nothing is left to send them. */
export async function abandonQueuesExcept(tx: Tx, channels: string[]): Promise<void> {
  for (const part of await partsIn(tx.db, ['queued', 'sending'])) {
    if (channels.includes(part.channel)) continue;
    if (part.state === 'sending') await advance(tx, part, 'unknown', reasons.interrupted);
    else await giveUp(tx, part, reasons.disconnected);
  }
}
