import type { Feed } from '../../browser/connection.machine';
import type { PagePort } from '../../browser/page';
import type { UploadWatch } from '../../browser/post-file';
import type { TextStore, UnsentStore } from '../../browser/storage';
import type { WireAttachment } from '../../contract/attachment';
import type { Message, Outgoing } from './message';

export type Failure =
  /** No reply, or one that is not the shop's. The request may have been carried out. */
  | { kind: 'network' }
  | { kind: 'unknownVisitor' }
  /** The shop said no, in a sentence meant for the visitor. */
  | { kind: 'refused'; reason: string };

export class ShopError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.kind);
  }
}

export const failureOf = (error: unknown): Failure =>
  error instanceof ShopError ? error.failure : { kind: 'network' };

export const isUnknownVisitor = (error: unknown): boolean =>
  failureOf(error).kind === 'unknownVisitor';

export type News =
  | { type: 'live.changed'; message: Message }
  /** The whole conversation. */
  | { type: 'live.reset'; messages: Message[] }
  /** The token names no visitor. */
  | { type: 'live.rejected'; token: string };

/** Every request settles in bounded time, and rejects with a `ShopError`. */
export interface ShopPort {
  /** Returns the new visitor's token. The name may be blank. */
  register(name: string, signal: AbortSignal): Promise<string>;
  /** Safe to repeat: the same `clientId` is stored once. */
  send(token: string, outgoing: Outgoing, signal: AbortSignal): Promise<Message>;
  /** Hands over a photo for a message still to be sent. */
  upload(token: string, file: Blob, watch: UploadWatch): Promise<WireAttachment>;
  history(token: string, signal: AbortSignal): Promise<Message[]>;
  connect: Feed<News>['connect'];
}

export interface Ports {
  shop: ShopPort;
  /** Holds `token`, `name` and `draft`. */
  store: TextStore;
  unsent: UnsentStore<Outgoing>;
  page: PagePort;
  now(): number;
  newId(): string;
}
