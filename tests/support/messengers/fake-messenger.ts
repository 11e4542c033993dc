import type { MessengerName } from '../../../src/server/channels/messenger';

export interface FakeCustomer {
  /** Each fake derives its own form of user id from this. */
  id: number;
  name: string;
}

export type Content =
  | { kind: 'text'; text: string }
  | { kind: 'photo'; bytes: Buffer; caption?: string }
  | { kind: 'voice'; bytes: Buffer }
  | { kind: 'file'; bytes: Buffer; name: string }
  /** Announced with its size; a download, if one is tried, streams that many bytes. */
  | { kind: 'video'; size: number }
  | { kind: 'location'; latitude: number; longitude: number }
  | { kind: 'contact'; name: string; phone: string }
  | { kind: 'sticker' }
  /** A customer's message of a kind that the schema does not have. */
  | { kind: 'unknown' };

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
  photo?: Buffer;
}

/**
 * A stateful stand-in for one messenger, on loopback, that follows its published schema. It keeps
 * what is unconfirmed and delivers it again, and refuses a request that breaks the schema or limits.
 */
export interface FakeMessenger {
  readonly name: MessengerName;
  /** The environment that connects a server to it. Its token is `token`. */
  readonly env: Record<string, string>;
  readonly token: string;
  /** Kinds of content that this messenger does not have. */
  readonly lacks: readonly Content['kind'][];
  /** Tells a fake that pushes webhooks where the server is now. */
  deliverTo(serverUrl: string): void;
  /** A customer writes. Messages given together share one batch. Returns their ids. */
  write(customer: FakeCustomer, ...contents: Content[]): string[];
  edit(customer: FakeCustomer, messageId: string, text: string): void;
  /** Delivers that message's update twice more, at once. */
  repeat(messageId: string): void;
  /** Delivers an update that breaks the schema. */
  writeGarbage(): void;
  /** How many updates the server has yet to confirm. */
  unconfirmed(): number;
  /** What customers have received, in order. */
  readonly delivered: readonly Delivered[];
  /** When each send request came, whatever became of it. */
  readonly attempts: readonly { customerId: number; at: number }[];
  /** Of any kind. */
  requestCount(): number;
  /** Spoils the next `times` sends to that customer. */
  spoilSends(customer: FakeCustomer, trouble: SendTrouble, times?: number): void;
  /** Spoils every request until called with null. `conflict` applies only where there is polling. */
  setOutage(outage: 'badToken' | 'conflict' | 'serverError' | 'closed' | null): void;
  close(): Promise<void>;
}
