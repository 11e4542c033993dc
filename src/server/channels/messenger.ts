// The port behind which each messenger sits. An adapter only translates: storing, deduplicating,
// queueing, retrying and splitting happen once, outside it.
import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { MessengerName, WirePersonalAccount } from '../../contract/connections';
import type { DocumentFormat } from '../../contract/documents';
import type { Origin, WireMessage } from '../../contract/message';
import type { Gap } from '../../contract/shop';
import type { IncomingAttachment } from '../shop/files/attach';
import type { OutgoingFile } from '../shop/files/files';

export type { MessengerName, OutgoingFile };

/** Somebody's own account, to which they have attached the shop's bot. Anyone can do that. */
export interface PersonalAccount extends Pick<WirePersonalAccount, 'id' | 'name' | 'access'> {
  username?: string;
  /** What replies go through. Attaching the bot again gives another. */
  connection: string;
}

/** The customer whose chat it is. */
export interface Sender {
  /** The messenger's id for the user, to which replies go. */
  customerId: string;
  /** A second id, which may come alone at another time. */
  alias?: string;
  name: string;
  phone?: string;
  /** Without the «@». */
  username?: string;
  /** Set if the chat is a personal account's. `account` is absent if the messenger no longer tells. */
  via?: { connection: string; account?: PersonalAccount };
}

/** Who on the shop's side wrote a message that the messenger reports. */
export interface ShopAuthor {
  kind: NonNullable<WireMessage['external']>;
  name?: string;
  /** If the message is one that we sent, this is `markOf` its key. */
  mark?: string;
}

/** The message that a customer answers, as far as the messenger tells. */
export interface Quoted {
  externalId?: string;
  /** Its words, or else what it carries. */
  text?: string;
}

export interface Content {
  /** With the address of each hidden link written out. */
  text: string;
  attachments: IncomingAttachment[];
  quote?: Quoted;
  /** All of it is somebody else's. The customer's comment on it is a message of its own. */
  forwarded?: { from?: string };
  origin?: Origin;
  album?: string;
  /** For a messenger that sends an album's photos one by one, and does not mark them. */
  mayBeInAlbum?: boolean;
  /** It is shown, and asks for no answer. */
  isAside?: boolean;
}

interface AboutMessage {
  from: Sender;
  /** The messenger's id for the message. It is unique within a chat and an account. */
  externalId: string;
  /** On a message or an edit that is the shop's, and not the customer's. */
  byShop?: ShopAuthor;
}

export type Update =
  | (AboutMessage & Content & { kind: 'message'; sentAt: number })
  /** Without `attachments` it says nothing of them. */
  | (AboutMessage & Partial<Content> & { kind: 'edit'; editedAt: number; text: string })
  /** All that the customer now has on a message of either side. */
  | (AboutMessage & { kind: 'reaction'; emojis: string[]; at?: number })
  | (AboutMessage & { kind: 'deletion'; at: number })
  | { kind: 'account'; account: PersonalAccount }
  | { kind: 'gap'; cause: Gap['cause'] }
  | {
      kind: 'status';
      /** What `send` resolved to, and the `key` it was given if the messenger echoes that. */
      externalId: string;
      key?: string;
      status: 'sent' | 'delivered' | 'read' | 'failed';
      /** A Russian sentence, on a failure. */
      reason?: string;
      /** Set if the failure is one that passes. */
      retryAfterMs?: number;
    };

export type UpdateOf<Kind> = Extract<Update, { kind: Kind }>;

export interface Button {
  /** What it shows: the choice, numbered and cut where the messenger has no room for it. */
  title: string;
  /** The text of the message that a press must arrive as. */
  choice: string;
}

/** One request's worth of a reply: a text within the limit, or files with their caption. */
export interface Outgoing {
  customerId: string;
  /** The connection of the personal account in whose name it goes. */
  via?: string;
  /** Unique to this part of this message, and the same whenever it is tried again. */
  key: string;
  text: string;
  /** One document, or photos within `limits.albumSize` and `limits.photoBytes`. */
  files?: OutgoingFile[];
  /** The messenger's id for the message that it answers. */
  replyTo?: string;
  /** Within `limits.buttons`. */
  buttons?: Button[];
  /** The customer still has the buttons of an earlier question, which this part makes past. */
  hasOldButtons?: boolean;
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

/** Upload servers refuse a good file now and then, in the words that they have for a bad one. */
export class UploadRefused extends MessengerFault {
  constructor(message: string) {
    super('refused', message);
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
    /** How many times a photo's long side may hold its short one, if that is limited. */
    photoRatio?: number;
    /** Photos in one message. */
    albumSize: number;
    /** The only ones that it carries, if it does not carry all. */
    documentFormats?: readonly DocumentFormat[];
    buttons: {
      count: number;
      titleLength: number;
      /** Of the text that they come with. */
      textLength: number;
      /** Whether they can come with one photo. */
      fitPhoto: boolean;
      /** Whether an album is unable to take the old ones away. */
      outlastAlbum?: boolean;
    };
    sendsPerSecond: number;
    /** The least time between two sends to one customer. */
    chatIntervalMs: number;
    /** The least time between the answer to one poll and the next poll. */
    pollIntervalMs?: number;
    /** How long after a customer's last message the shop may write, if that is limited. */
    replyWindowMs?: number;
  };
  /** What is different in a personal account's chats. */
  readonly personalLimits?: Partial<Messenger['limits']>;
  /** For a messenger that reports our own sends among the shop's: what it keeps of a send's key. */
  markOf?(key: string): string;
  /** A light call that changes nothing. `account` names the bot, to which ids and cursors belong. */
  check(signal: AbortSignal): Promise<{ account: string; profile?: Profile }>;
  /** Sets up receiving, where that takes a call. */
  open?(signal: AbortSignal): Promise<void>;
  /** Undoes that, when the owner disconnects it. */
  close?(signal: AbortSignal): Promise<void>;
  /**
   * One long poll, held for `seconds` if nothing comes. Passing the cursor it returned confirms
   * everything that came with it.
   */
  poll?(
    cursor: string | null,
    signal: AbortSignal,
    seconds: number,
  ): Promise<{ updates: Update[]; cursor: string | null }>;
  /** How long it keeps an update for a poll, if it drops one without saying so. */
  readonly retentionMs?: number;
  /** Served at `/webhooks/<name>`. */
  readonly webhook?: Webhook;
  download(ref: string, signal: AbortSignal): Promise<Readable>;
  /** Resolves to the messenger's id for what was sent. */
  send(outgoing: Outgoing, signal: AbortSignal): Promise<string>;
  /** For a messenger whose buttons belong to a message, and so outlast the next one. */
  removeButtons?(sent: { externalId: string; text: string }, signal: AbortSignal): Promise<void>;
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
