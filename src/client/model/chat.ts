import type { ChatStatus } from '../../contract/chat';
import { fold } from '../../contract/fold';
import type { AssistantPause, HandoffReason } from '../../contract/handoff';
import type { WireMessage } from '../../contract/message';
import type { Listed } from './paged-list';

export interface Chat extends Listed {
  name: string;
  phone: string | null;
  contactName: string | null;
  aiEnabled: boolean;
  /** Only our server tells who wrote it. */
  lastMessage: { content: string; timestamp: number | null } & Partial<
    Pick<WireMessage, 'author' | 'authorName'>
  >;
  unreadCount: number;
  waitingSince: number | null;
  /** What a waiting customer last wrote, where the last message is the shop's. */
  waitingPreview?: string;
  /** The earliest message that the customer has edited and no reply has settled since. */
  editedMessageId?: string;
  /** How many replies have not reached the customer, and nobody has dealt with. */
  undeliveredCount?: number;
  /** Null where the server tells nothing of its assistant. */
  assistant: {
    pause: AssistantPause | null;
    handoffReason: HandoffReason | null;
    /** Ids of the Guide entries offered as a draft. */
    suggested: readonly string[];
  } | null;
  /** These three come only from our server. */
  status?: ChatStatus;
  snoozedUntil?: string | null;
  assignee?: { id: string; name: string } | null;
  channel: string | null;
  /** Null where the server keeps no tags. */
  tags: readonly string[] | null;
  note?: string;
  /** When the messenger stops taking the shop's replies, if it ever does. */
  replyUntil?: number;
  /** Whose own account the customer writes to, and why no reply can go through it now. */
  personalAccount?: { name: string; obstacle?: string };
  /** On a search result: the message that matched. */
  match?: { messageId: string; excerpt: string };
  /** A `sample` chat is stored by our server; a `demo` chat exists only in this tab. */
  origin: 'real' | 'sample' | 'demo';
}

/** Which chats a list shows. `mine` are the open ones of this operator's. */
export interface ChatFilter {
  view: 'all' | 'waiting' | 'mine' | ChatStatus;
  channel?: string;
  tag?: string;
}

/** What a server says of one chat. Only ours says everything. */
export type ChatDetails = Partial<Chat>;

/** The specification's search: a substring of the name or of the last message, in any case. */
export function chatMatcher(query: string): (chat: Chat | undefined) => boolean {
  const wanted = fold(query.trim());
  return (chat) =>
    chat !== undefined &&
    [chat.name, chat.contactName ?? '', chat.lastMessage.content].some((text) =>
      fold(text).includes(wanted),
    );
}
