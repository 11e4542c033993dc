// How a part's progress reaches its message, its chat and the operators' screens.
import type { DeliveryStatus } from '../../../contract/message';
import type { Tx } from '../../shop/events';
import { setDelivery } from '../../shop/messages/settle';
import { findMessages, needsPerson } from '../../shop/messages/store';
import type { PartState } from '../../shop/schema/tables';
import { reasons } from './outbound.text';
import { partsIn, partsOf, updatePart, type Part } from './store';

/** A part only climbs this ladder, so reports come to the same end in whatever order they arrive. */
const LADDER: PartState[] = ['queued', 'sending', 'unknown', 'sent', 'failed', 'delivered', 'read'];

const WEAKEST_FIRST: DeliveryStatus[] = ['failed', 'unknown', 'queued', 'sent', 'delivered'];

const GONE: PartState[] = ['sent', 'delivered', 'read'];

const outranks = (next: PartState, current: PartState): boolean =>
  LADDER.indexOf(next) > LADDER.indexOf(current);

/** A message's status, from those of its parts. */
function weakestOf(states: PartState[]): DeliveryStatus {
  const present = new Set(states.map((state) => (state === 'sending' ? 'queued' : state)));
  return WEAKEST_FIRST.find((status) => present.has(status)) ?? 'read';
}

export async function setStatus(
  tx: Tx,
  messageId: number,
  status: DeliveryStatus,
  reason: string | null,
): Promise<void> {
  const [row] = await findMessages(tx.db, [messageId]);
  if (!row || (row.status === status && row.status_reason === reason)) return;
  // A new reason alone does not undo a dismissal.
  const is_undelivered = row.status === status ? row.is_undelivered : needsPerson(status) ? 1 : 0;
  await setDelivery(tx, row, { status, status_reason: reason, is_undelivered });
}

async function updateMessage(tx: Tx, { message_id }: Part): Promise<void> {
  const parts = await partsOf(tx.db, message_id);
  const status = weakestOf(parts.map(({ state }) => state));
  // Only an operator's retry leads back to `queued`.
  if (status === 'queued') return;
  const reason = parts.find(({ state }) => state === status)?.reason ?? null;
  const isPartial = reason !== null && parts.some(({ state }) => GONE.includes(state));
  await setStatus(tx, message_id, status, isPartial ? reasons.partly(reason) : reason);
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
