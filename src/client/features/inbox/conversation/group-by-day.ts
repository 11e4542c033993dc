import { startOfDay, startOfNextDay } from '../../../model/dates';
import type { Message } from '../../../model/message';
import type { Pending } from '../outbox/outbox.machine';

export type TimelineRow = {
  key: string;
  /** Set on the first row of each day. */ day: number | null;
} & ({ message: Message } | { pending: Pending });

/**
 * Lays out a chat oldest first, its unsent messages last. Rows keep their order of arrival
 * whatever their clocks say, and one without a readable time stays in the day before it.
 */
export function groupByDay(
  latestFirst: readonly Message[],
  unsent: readonly Pending[],
): TimelineRow[] {
  let start = Infinity;
  let end = -Infinity;
  function dayBegunBy(time: number | null): number | null {
    if (time === null || (time >= start && time < end)) return null;
    [start, end] = [startOfDay(time), startOfNextDay(time)];
    return start;
  }

  const stored = new Set(latestFirst.map(({ clientId }) => clientId));
  // A sent message takes over its unsent row's key, so the bubble stays where it is.
  const messages = latestFirst.toReversed().map((message) => ({
    key: message.clientId === null ? `id:${message.id}` : `client:${message.clientId}`,
    day: dayBegunBy(message.timestamp),
    message,
  }));
  const waiting = unsent
    .filter(({ message }) => !stored.has(message.clientId))
    .map((pending) => ({
      key: `client:${pending.message.clientId}`,
      day: dayBegunBy(pending.message.createdAt),
      pending,
    }));
  return [...messages, ...waiting];
}
