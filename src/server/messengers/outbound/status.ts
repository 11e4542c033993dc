import type { DeliveryStatus } from '../../../contract/message';
import type { PartState } from '../../db/tables';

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
