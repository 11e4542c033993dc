import type { Extras } from '../../browser/extras';
import type { Asks, Author, DeliveryStatus, WireMessage } from '../../contract/message';
import type { Attachment } from './attachment';
import type { Listed } from './paged-list';

type Surroundings = Pick<
  WireMessage,
  'quote' | 'forwarded' | 'origin' | 'album' | 'reactions' | 'isDeleted'
>;

export interface Message extends Listed, Surroundings {
  content: string;
  role: 'USER' | 'BOT';
  timestamp: number | null;
  /** When the customer sent it, if that was long before it arrived. */
  sentAt?: number;
  /** Null for a BOT message from a server that does not say who wrote it. */
  author: Author | null;
  authorName?: string;
  /** On the shop's, if it was written in the messenger itself. */
  external?: WireMessage['external'];
  status: DeliveryStatus | null;
  statusReason?: string;
  /** An undelivered reply that an operator has chosen to leave so. */
  isDismissed?: boolean;
  /** What it said before each edit, oldest first. */
  earlierContents?: readonly string[];
  attachments?: readonly Attachment[];
  /** Ids of the Guide entries that an assistant's answer came from. */
  sources: readonly string[];
  /** Ids of the products that it presents. */
  products?: readonly string[];
  /** What the assistant offered the customer to press. */
  choices?: readonly string[];
  asks?: Asks;
  /** For the team alone. */
  internal?: 'note' | 'handover';
  /** Links the stored message to the unsent one it came from. */
  clientId: string | null;
}

export const isUndelivered = ({ status, isDismissed }: Message): boolean =>
  (status === 'failed' || status === 'unknown') && !isDismissed;

/** What of a chat has been on an operator's screen. The server settles no more than this. */
export interface Seen {
  /** The id of the latest such message. */
  seenUpTo: string;
  /** The version of the customer's latest edit, if every unsettled edit has been there. */
  seenEdit: number;
}

export const NOTHING_SEEN: Seen = { seenUpTo: '0', seenEdit: 0 };

/** A note that the server does not have yet. It has a `clientId` once it has been submitted. */
export interface NoteDraft {
  content: string;
  clientId?: string;
}

/** An operator's message that no server has acknowledged yet. */
export interface OutgoingMessage extends Extras {
  clientId: string;
  chatId: string;
  content: string;
  aiEnabled: boolean;
  createdAt: number;
  /** As it was when the message was typed. The first release did not store it. */
  seen?: Seen;
  /** The account that wrote it, if accounts were in use. */
  operatorId?: string;
}

/**
 * `queued`: the server does not have it, and it keeps its place. `failed`: the same, but it has left
 * the queue. `unknown`: a request was made, and it may or may not have arrived.
 */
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
