// The port behind which each messenger sits. An adapter only translates: storing, deduplicating,
// queueing, retrying and splitting happen once, outside it.
import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { MessengerName } from '../../contract/connections';
import type { IncomingAttachment } from '../shop/files/attach';

export type { MessengerName };

export interface Sender {
  /** The messenger's own id for the user; never a phone number where it has another. */
  customerId: string;
  name: string;
  phone?: string;
  /** Without the «@». */
  username?: string;
}

export type Update =
  | {
      kind: 'message';
      from: Sender;
      /** The messenger's id for the message. It is unique within a chat and an account. */
      externalId: string;
      sentAt: number;
      text: string;
      attachments: IncomingAttachment[];
    }
  | { kind: 'edit'; from: Sender; externalId: string; editedAt: number; text: string }
  | {
      kind: 'status';
      /** What `send` resolved to, and the `key` it was given if the messenger echoes that. */
      externalId: string;
      key?: string;
      status: 'sent' | 'delivered' | 'read' | 'failed';
      /** A Russian sentence, on a failure. */
      reason?: string;
    };

/** One request's worth of a reply: a text within the limit, or a photo with its caption. */
export interface Outgoing {
  customerId: string;
  /** Unique to this part of this message, and the same whenever it is tried again. */
  key: string;
  text: string;
  /** Within `limits.photoBytes`. */
  photo?: { bytes: Buffer; mime: 'image/jpeg' | 'image/png' };
}

export type FaultKind =
  /** The token is wrong or has expired. */
  | 'unauthorized'
  /** Another program is taking this bot's updates. */
  | 'conflict'
  /** The request certainly had no effect, so it may be made again. */
  | 'unreachable'
  /** Likewise, after `retryAfterMs`. */
  | 'throttled'
  /** The messenger said no, and would say so again. */
  | 'refused'
  /** A time-out, a cut connection or a 5xx: the request may or may not have taken effect. */
  | 'uncertain';

/** What every call of an adapter rejects with. Its message is Russian, and free of tokens and URLs. */
export class MessengerFault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The shop's bot, community or number, as customers see it. */
export interface Profile {
  title: string | null;
  /** Opens a chat with the shop. */
  link: string | null;
}

export interface Webhook {
  /** Answers a GET that proves the address is ours, or null to refuse it. */
  verify?(query: Record<string, unknown>): string | null;
  /** Null if the request is not signed by the messenger. */
  read(body: Buffer, headers: IncomingHttpHeaders): Update[] | null;
}

/**
 * Every call makes one attempt and ends when its signal does. Reading updates never throws on an
 * odd one: a customer's message of an unknown kind becomes a placeholder, and the rest is skipped.
 */
export interface Messenger {
  readonly name: MessengerName;
  /** Whether its trouble is cured in Settings, and not in the environment. */
  readonly isFromPage?: boolean;
  /** Whether a part sent twice under one `key` arrives once. */
  readonly deduplicates: boolean;
  readonly limits: {
    /** In UTF-16 code units. */
    textLength: number;
    captionLength: number;
    photoBytes: number;
    sendsPerSecond: number;
    /** The least time between two sends to one customer. */
    chatIntervalMs: number;
    /** How long after a customer's last message the shop may write, if that is limited. */
    replyWindowMs?: number;
  };
  /** A light call that changes nothing. `account` names the bot, to which ids and cursors belong. */
  check(signal: AbortSignal): Promise<{ account: string; profile?: Profile }>;
  /** Sets up receiving, where that takes a call. */
  open?(signal: AbortSignal): Promise<void>;
  /** Undoes that, when the owner disconnects it. */
  close?(signal: AbortSignal): Promise<void>;
  /**
   * One long poll, held for `seconds` if nothing comes. Passing the cursor it returned confirms
   * everything that came with it. `hasGap` says that the messenger has lost updates before it.
   */
  poll?(
    cursor: string | null,
    signal: AbortSignal,
    seconds: number,
  ): Promise<{ updates: Update[]; cursor: string | null; hasGap?: boolean }>;
  /** Served at `/webhooks/<name>`. */
  readonly webhook?: Webhook;
  download(ref: string, signal: AbortSignal): Promise<Readable>;
  /** Resolves to the messenger's id for what was sent. */
  send(outgoing: Outgoing, signal: AbortSignal): Promise<string>;
}

export interface Access {
  token: string;
  /** Without a trailing slash. */
  apiRoot: string;
  proxy?: string;
}

/** Each is present only if that messenger is configured. */
export interface MessengerSettings {
  telegram?: Access;
  max?: Access & { webhook?: { url: string; secret: string }; certificate?: string };
  vk?: Access & { groupId: string };
  whatsapp?: Access & { phoneNumberId: string; appSecret: string; verifyToken: string };
}
