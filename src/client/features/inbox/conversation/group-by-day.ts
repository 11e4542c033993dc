import { startOfDay, startOfNextDay } from '../../../../browser/dates';
import type { Message } from '../../../model/message';
import type { Pending } from '../outbox/outbox.machine';

const MAX_QUESTION_LINES = 3;

export type TimelineRow = {
  key: string;
  /** Set on the first row of each day. */ day: number | null;
} & (
  | {
      message: Message;
      /** What the customer had asked, if this is an operator's reply. */ question: string | null;
    }
  | { pending: Pending }
);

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

  let asked: string[] = [];
  function questionAnsweredBy({ author, content, sources }: Message): string | null {
    if (author === 'customer' && content !== '') asked.push(content);
    // A greeting or a hand-off answers nothing.
    if (author === 'customer' || (author === 'assistant' && sources.length === 0)) return null;
    const question =
      author === 'operator' && asked.length > 0
        ? asked.slice(-MAX_QUESTION_LINES).join('\n')
        : null;
    asked = [];
    return question;
  }

  const stored = new Set(latestFirst.map(({ clientId }) => clientId));
  // A sent message takes over its unsent row's key, so the bubble stays where it is.
  const messages = latestFirst.toReversed().map((message) => ({
    key: message.clientId === null ? `id:${message.id}` : `client:${message.clientId}`,
    day: dayBegunBy(message.timestamp),
    message,
    question: questionAnsweredBy(message),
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
