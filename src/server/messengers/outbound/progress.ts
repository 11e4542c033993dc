// How a part's progress reaches its message, its chat and the operators' screens.
import type { DeliveryStatus, WireMessage } from '../../../contract/message';
import type { PartState } from '../../db/tables';
import type { Tx } from '../../live/journal';
import { toWireMessage } from '../../messages/wire';
import { callPerson, releasePerson } from './attention';
import { reasons } from './outbound.text';
import { needsPerson, outranks, weakestOf } from './status';
import { partsIn, partsOf, updatePart, type Part } from './store';

export async function setStatus(
  tx: Tx,
  messageId: number,
  status: DeliveryStatus,
  reason: string | null,
): Promise<WireMessage> {
  const row = await tx.db
    .updateTable('messages')
    .set({ status, status_reason: reason, version: tx.seq })
    .where('id', '=', messageId)
    .returningAll()
    .executeTakeFirstOrThrow();
  const message = toWireMessage(row);
  tx.announce({ kind: 'message', message });
  return message;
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
  if (needsPerson(status)) await callPerson(tx, chat_id);
  else if (needsPerson(before.status)) await releasePerson(tx, chat_id);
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
  part.doubted_at === null
    ? advance(tx, part, 'failed', reason)
    : advance(tx, part, 'unknown', reasons.unconfirmed);

/** For a restored database: what was waiting when the backup was made may have gone since. */
export async function doubtQueue(tx: Tx): Promise<void> {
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
