import type { Chat, ChatDetails } from '../../../model/chat';

/** A chat as the list shows it, and as its own request describes it. Either may be missing. */
export interface ChatSources {
  row: Chat | null;
  details: ChatDetails | null;
}

/** The newer of the two wins; where there are no versions, the details add to the row. */
export const knownChat = ({ row, details }: ChatSources): ChatDetails =>
  row && row.version > (details?.version ?? 0) ? row : { ...row, ...details };

export const newerRow = (known: Chat | null, row: Chat): Chat =>
  known && known.version > row.version ? known : row;

export const hasOtherLastMessage = (known: Chat | null, row: Chat): boolean =>
  known !== null &&
  known.version <= row.version &&
  (known.lastMessage.timestamp !== row.lastMessage.timestamp ||
    known.lastMessage.content !== row.lastMessage.content);
