import type { Chat, ChatDetails } from '../../../model/chat';
import type { Message } from '../../../model/message';

/** A chat as the list shows it, and as its own request describes it. Either may be missing. */
export interface ChatSources {
  row: Chat | null;
  details: ChatDetails | null;
}

/** The newer of the two wins; where there are no versions, the details add to the row. */
export function knownChat({ row, details }: ChatSources): ChatDetails {
  if (!row || row.version < (details?.version ?? 0)) return { ...row, ...details };
  if (row.version > (details?.version ?? 0)) return row;
  // Details are fetched once, while the row follows every toggle.
  return { ...row, ...details, aiEnabled: row.aiEnabled };
}

export const newerRow = (known: Chat | null, row: Chat): Chat =>
  known && known.version > row.version ? known : row;

/** Whether a polled row tells of a message that is not on the screen yet. */
export function tellsOfNewMessage(known: Chat | null, row: Chat, latest: Message | null): boolean {
  if (known === null || known.version > row.version) return false;
  const { content, timestamp } = row.lastMessage;
  const hasOtherText = content !== known.lastMessage.content;
  if (!hasOtherText && timestamp === known.lastMessage.timestamp) return false;
  if (latest?.content !== content) return true;

  // A server may stamp the row a little after our own message. A customer may repeat theirs.
  if (hasOtherText && latest.role === 'BOT') return false;
  return latest.timestamp === null || timestamp === null || latest.timestamp < timestamp;
}

/** Whether the row's last message is another and a later one than the latest on the screen. */
export const isAheadOf = (row: Chat | null, latest: Message | null): boolean =>
  row?.lastMessage.content !== latest?.content &&
  (row?.lastMessage.timestamp ?? 0) > (latest?.timestamp ?? Infinity);
