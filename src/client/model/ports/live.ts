import type { SocketEvent } from '../live';
import type { Unsubscribe } from './browser';

export interface LivePort {
  /** Opens one connection, which first replays the changes after `since`. It never reconnects. */
  connect(since: number | null, listener: (event: SocketEvent) => void): Unsubscribe;
}

export interface Colleague {
  /** Null where there are no accounts. */
  name: string | null;
}

export interface PresencePort {
  /** Says that this tab has the chat open, across reconnections, and tells who else does. */
  view(chatId: string, listener: (others: readonly Colleague[]) => void): Unsubscribe;
}
