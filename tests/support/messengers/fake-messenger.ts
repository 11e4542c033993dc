import type { MessengerName, OutgoingFile } from '../../../src/server/channels/messenger';

export interface FakeCustomer {
  /** Each fake derives its own form of user id from this. */
  id: number;
  name: string;
  /** Which of the two ids WhatsApp leaves out. */
  hides?: 'wa_id' | 'user_id';
}

export type Content =
  | { kind: 'text'; text: string }
  | { kind: 'photo'; bytes: Buffer; caption?: string }
  | { kind: 'voice'; bytes: Buffer }
  | { kind: 'file'; bytes: Buffer; name: string }
  /** Announced with its size; a download, if one is tried, gives `bytes` or that many zeros. */
  | { kind: 'video'; size: number; bytes?: Buffer }
  | { kind: 'location'; latitude: number; longitude: number }
  | { kind: 'contact'; name: string; phone: string }
  | { kind: 'sticker' }
  /** A customer's message of a kind that the schema does not have. */
  | { kind: 'unknown' };

/** How a message is sent. A fake leaves out what its messenger does not have. */
export interface Manner {
  /** The id of the message that it answers. */
  quotes?: string;
  forwardedFrom?: FakeCustomer;
  /** An address that hides behind these words of the text. */
  link?: { words: string; url: string };
  sentAt?: number;
  /** Fields of the messenger's own message, laid over the rest. */
  wire?: Record<string, unknown>;
}

/** What a customer can do besides writing. Each is absent where a bot would not hear of it. */
interface Acts {
  /** The id of the shop's reply, if nothing has come since. */
  lastReplyId(): string;
  /** Opens the chat by a link that carries a label. */
  start(customer: FakeCustomer, label: string): void;
  sendAlbum(customer: FakeCustomer, photos: Buffer[]): void;
  replacePhoto(customer: FakeCustomer, messageId: string, bytes: Buffer): void;
  /** Puts 👍 on a message of either side, or takes it off. */
  like?(customer: FakeCustomer, messageId: string, isLiked: boolean): void;
  remove?(customer: FakeCustomer, messageId: string): void;
}

/** What is written on the shop's side inside the messenger, where a bot hears of that. */
export interface StaffActs {
  /** Returns the message's id. */
  staffWrites(customer: FakeCustomer, content: Content): string;
  staffEdits(messageId: string, text: string): void;
  repeatStaff(messageId: string): void;
  /** An away message, a greeting or a mailing. */
  autoReplies(customer: FakeCustomer, text: string): void;
}

export type SendTrouble =
  /** The messenger's own way of saying "too fast", asking for a second's wait where it can. */
  | 'throttle'
  /** A 502 with nothing delivered. */
  | 'serverError'
  /** Delivered, but the reply never comes. */
  | 'timeout'
  /** The customer has blocked the bot. */
  | 'refuse';

export interface Delivered {
  customerId: number;
  text: string;
  photos?: Buffer[];
  document?: { name: string; bytes: Buffer };
  /** The text of the message that it answers. */
  quote?: string;
  /** The person in whose name it came, if it is not the bot's own. */
  from?: string;
}

/**
 * A stateful stand-in for one messenger, on loopback, that follows its published schema. It keeps
 * what is unconfirmed and delivers it again, and refuses a request that breaks the schema or limits.
 */
export interface FakeMessenger extends Acts {
  readonly name: MessengerName;
  /** The environment that connects a server to it. Its token is `token`. */
  readonly env: Record<string, string>;
  readonly token: string;
  /** Kinds of content that this messenger does not have. */
  readonly lacks: readonly Content['kind'][];
  /** Tells a fake that pushes webhooks where the server is now. */
  deliverTo(serverUrl: string): void;
  /** Where it is there, what customers write before it holds may never be delivered. */
  isReady?(): boolean;
  /** A customer writes. Messages given together share one batch. Returns their ids. */
  write(customer: FakeCustomer, ...contents: (Content & Manner)[]): string[];
  edit(customer: FakeCustomer, messageId: string, text: string): void;
  /** Delivers that message's update twice more, at once. */
  repeat(messageId: string): void;
  /** Delivers an update that breaks the schema. */
  writeGarbage(): void;
  /** How many updates the server has yet to confirm. */
  unconfirmed(): number;
  /** What customers have received, in order. */
  readonly delivered: readonly Delivered[];
  /** The titles of the buttons that the customer can press now. */
  buttonsOf(customer: FakeCustomer): string[];
  /** The customer presses the button at this place. */
  press(customer: FakeCustomer, index: number): void;
  /** When each send request came, whatever became of it. */
  readonly attempts: readonly { customerId: number; at: number }[];
  /** Of any kind. */
  requestCount(): number;
  /** Spoils `times` sends to that customer, after letting `spared` through. */
  spoilSends(customer: FakeCustomer, trouble: SendTrouble, times?: number, spared?: number): void;
  /** Spoils every request until called with null. `conflict` applies only where there is polling. */
  setOutage(outage: 'badToken' | 'conflict' | 'serverError' | 'closed' | null): void;
  close(): Promise<void>;
}

export const aPhotoOf = (bytes: Buffer): OutgoingFile => ({
  kind: 'photo',
  bytes,
  mime: 'image/jpeg',
  name: 'photo.jpg',
});
