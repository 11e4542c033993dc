import type { Author, DeliveryStatus } from '../../contract/message';
import type { Attachment } from './attachment';
import type { Listed } from './paged-list';

export interface Message extends Listed {
  content: string;
  role: 'USER' | 'BOT';
  timestamp: number | null;
  /** Null for a BOT message from a server that does not say who wrote it. */
  author: Author | null;
  authorName?: string;
  status: DeliveryStatus | null;
  statusReason?: string;
  /** What it said before each edit, oldest first. */
  earlierContents?: readonly string[];
  attachments?: readonly Attachment[];
  /** Ids of the Guide entries that an assistant's answer came from. */
  sources: readonly string[];
  /** Links the stored message to the unsent one it came from. */
  clientId: string | null;
}

/** An operator's message that no server has acknowledged yet. */
export interface OutgoingMessage {
  clientId: string;
  chatId: string;
  content: string;
  aiEnabled: boolean;
  createdAt: number;
  /** Already uploaded. */
  photo?: Attachment;
}

/** `queued`: no request was made yet. `unknown`: one was, and it may or may not have arrived. */
export type UnsentStatus = 'queued' | 'sending' | 'failed' | 'unknown';

export interface UnsentMessage extends OutgoingMessage {
  status: UnsentStatus;
}

/** Stands for an acknowledged message until the server's own copy is fetched. */
export const provisionalCopy = (message: OutgoingMessage): Message => ({
  id: message.clientId,
  position: null,
  version: 0,
  content: message.content,
  role: 'BOT',
  timestamp: message.createdAt,
  author: 'operator',
  status: null,
  sources: [],
  clientId: message.clientId,
});
