import type { WireMessage } from '../../contract/message';
import type { ChatRow } from '../chats/wire';
import type { Tx } from '../live/journal';
import type { IncomingAttachment } from '../messengers/messenger';

/** Where a customer is reached. Each address has one chat. */
export interface Address {
  channel: string;
  /** The channel's own id for the customer; never a phone number. */
  customerId: string;
}

export interface Customer extends Address {
  name: string;
  phone?: string;
}

/** What an adapter turns its channel's message into, and hands to `Exchange.receive`. */
export interface InboundMessage {
  from: Customer;
  content: string;
  attachments?: IncomingAttachment[];
  /** A photo that the customer has uploaded to this server. */
  uploadId?: string;
  /** The channel's own id for the message. Another with the same id in that chat is a repeat. */
  senderKey?: string;
  /** Written on this computer, by someone trying the shop out. Samples may be quoted to them. */
  isLocal?: boolean;
}

/** Each call is part of the caller's write, and resolves to the message as it leaves it. */
interface ReplyQueue {
  /** Takes a reply that has just been stored, with its photo if it has one. */
  add(tx: Tx, chat: ChatRow, message: WireMessage): Promise<WireMessage>;
  /** Takes again a reply that is `failed` or `unknown`. */
  retry(tx: Tx, message: WireMessage): Promise<WireMessage>;
}

/** A way to reach customers. An adapter only translates: it neither stores nor deduplicates. */
export interface Channel {
  /** The `channel` of its chats. */
  readonly name: string;
  /**
   * The status that a reply is stored with: `sent` where customers read from our database, and
   * `queued` where it has yet to be handed over.
   */
  readonly replyStatus: 'sent' | 'queued';
  /** Where `queued` replies wait to be handed over. */
  readonly queue?: ReplyQueue;
  /**
   * Called for each new message of its chats, in either direction and in order, once that message
   * is on disk. Never called for a sample chat. It must neither wait nor throw.
   */
  onStored(customerId: string, message: WireMessage): void;
}
