import type { WireSession } from '../../../contract/session';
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
  watchDoubts(listener: () => void): Unsubscribe;
}
