import { startOfDay, startOfNextDay } from '../../../../browser/dates';
import type { Message } from '../../../model/message';
import type { Pending } from '../outbox/outbox.machine';
import { followQuestions } from './questions';

export type TimelineRow = {
  key: string;
  /** Set on the first row of each day. */
  day: number | null;
} & (
  | {
      message: Message;
      /** The stored messages that it stands for: several, if they are one album. */
      parts: readonly Message[];
      /** What the customer had asked, if this is an operator's reply. */
      question: string | null;
    }
  | { pending: Pending }
);

type Parts = [Message, ...Message[]];

/** A photo that was deleted or got a reaction stands apart, so that it is plain which one did. */
const isSameAlbum = (one: Message, next: Message): boolean =>
  one.album !== undefined &&
  one.album === next.album &&
  one.isDeleted === next.isDeleted &&
  !(one.reactions ?? next.reactions) &&
  one.forwarded?.from === next.forwarded?.from &&
  !one.forwarded === !next.forwarded &&
  (!next.quote || next.quote.content === one.quote?.content);

function byAlbum(messages: readonly Message[]): Parts[] {
  const groups: Parts[] = [];
  for (const message of messages) {
    const last = groups.at(-1);
    if (last && isSameAlbum(last[0], message)) last.push(message);
    else groups.push([message]);
  }
  return groups;
}

const asOne = (parts: Parts): Message =>
  parts.length === 1
    ? parts[0]
    : {
        ...parts[0],
        content: parts.flatMap(({ content }) => content || []).join('\n'),
        attachments: parts.flatMap(({ attachments = [] }) => attachments),
        earlierContents: parts.flatMap(({ earlierContents = [] }) => earlierContents),
      };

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

  const questionAnsweredBy = followQuestions();
  const stored = new Set(latestFirst.map(({ clientId }) => clientId));
  // A sent message takes over its unsent row's key, so the bubble stays where it is.
  const messages = byAlbum(latestFirst.toReversed()).map((parts) => {
    const message = asOne(parts);
    return {
      key: message.clientId === null ? `id:${message.id}` : `client:${message.clientId}`,
      day: dayBegunBy(message.timestamp),
      message,
      parts,
      question: message.internal ? null : questionAnsweredBy(message),
    };
  });
  const waiting = unsent
    .filter(({ message }) => !stored.has(message.clientId))
    .map((pending) => ({
      key: `client:${pending.message.clientId}`,
      day: dayBegunBy(pending.message.createdAt),
      pending,
    }));
  return [...messages, ...waiting];
}
