import type { Feed } from '../../../browser/connection.machine';
import type { WireSession } from '../../../contract/session';
import type { Gap } from '../../../contract/shop';
import type { Analytics } from '../analytics';
import type { LiveNews } from '../live';
import type { Shop } from '../shop';
import type { Unsubscribe } from './browser';

export type Session = WireSession;

export interface Credentials {
  name: string;
  password: string;
}

/**
 * A request that the server refuses for want of a session does not fail: it waits, and is made
 * again once `read` or `signIn` has found one. So an expired session loses nothing.
 */
export interface SessionPort {
  read(signal: AbortSignal): Promise<Session>;
  signIn(credentials: Credentials): Promise<Session>;
  /** Also reloads the page, so that no chat stays in memory. */
  signOut(): Promise<void>;
  /** Tells of each sign that the session may have ended. */
  watchExpiry(listener: () => void): Unsubscribe;
}

export type LivePort = Feed<LiveNews>;

export interface Colleague {
  /** Null where there are no accounts. */
  name: string | null;
}

export interface PresencePort {
  /** Says that this tab has the chat open, across reconnections, and tells who else does. */
  view(chatId: string, listener: (others: readonly Colleague[]) => void): Unsubscribe;
}

export interface ShopPort {
  read(signal: AbortSignal): Promise<Shop>;
  setAssistant(isEnabled: boolean): Promise<Shop>;
  removeSamples(): Promise<Shop>;
  hideChecklist(): Promise<Shop>;
  dismissGap(gap: Gap): Promise<Shop>;
  /** Rejects with the server's refusal while it cannot store what it is given. */
  checkHealth(signal: AbortSignal): Promise<unknown>;
}

export interface AnalyticsPort {
  /** The last `days` days of the shop's calendar, today included. */
  read(days: number, signal: AbortSignal): Promise<Analytics>;
}
