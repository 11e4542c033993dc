import type { Feed } from '../../browser/connection.machine';
import type { DraftExtras } from '../../browser/extras';
import type { PagePort, Unsubscribe } from '../../browser/page';
import type { UploadWatch } from '../../browser/post-file';
import type { TextStore, UnsentStore } from '../../browser/storage';
import type { WireAttachment } from '../../contract/attachment';
import type { ChatLook } from '../../contract/widget';
import type { Message, Outgoing } from './message';

export type Failure =
  /** No reply, or one that is not the shop's. The request may have been carried out. */
  | { kind: 'network' }
  /** The request never left this device. */
  | { kind: 'offline' }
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

export const isUnreachable = ({ kind }: Failure): boolean =>
  kind === 'network' || kind === 'offline';

export const isUnknownVisitor = (error: unknown): boolean =>
  failureOf(error).kind === 'unknownVisitor';

export type News =
  | { type: 'live.changed'; message: Message }
  /** The whole conversation, as it was at some moment after `askedAt`. */
  | { type: 'live.reset'; messages: Message[]; askedAt: number }
  /** The token names no visitor. */
  | { type: 'live.rejected'; token: string };

/** Every request settles in bounded time, and rejects with a `ShopError`. */
export interface ShopPort {
  /** Returns the new visitor's token. The name may be blank. The same secret gets the same visitor. */
  register(name: string, secret: string, signal: AbortSignal): Promise<string>;
  /** Safe to repeat: the same `clientId` is stored once. */
  send(token: string, outgoing: Outgoing, signal: AbortSignal): Promise<Message>;
  /** Hands over a file for a message still to be sent. */
  upload(token: string, file: Blob, watch: UploadWatch): Promise<WireAttachment>;
  history(token: string, signal: AbortSignal): Promise<Message[]>;
  /** Whether the chat has been handed off, and the shop has no number. */
  isPhoneWanted(token: string, signal: AbortSignal): Promise<boolean>;
  /** Returns the number as the shop has stored it. */
  leavePhone(token: string, phone: string, signal: AbortSignal): Promise<string>;
  connect: Feed<News>['connect'];
}

/** The widget's script, on the page that frames the chat. */
export interface HostPort {
  close(): void;
  /** Says which message the conversation ends with, for the launcher's badge. */
  noteLast(messageId: string): void;
  /** The script shows the chat once it is watched. */
  watchOpening(listener: () => void): Unsubscribe;
}

export interface Ports {
  shop: ShopPort;
  look: ChatLook;
  host?: HostPort;
  /** Holds `token`, `secret`, `name`, `draft`, `consent` and `phoneAnswered`. */
  store: TextStore;
  draftExtras: { read(): DraftExtras; write(extras: DraftExtras): void };
  unsent: UnsentStore<Outgoing>;
  page: PagePort;
  now(): number;
  newId(): string;
}

export const lacksConsent = ({ look, store }: Pick<Ports, 'look' | 'store'>): boolean =>
  look.asksConsent && store.read('consent') === '';
