import type { SocketEvent } from '../live';
import type { Unsubscribe } from './browser';

export interface LivePort {
  /** Opens one connection, which first replays the changes after `since`. It never reconnects. */
  connect(since: number | null, listener: (event: SocketEvent) => void): Unsubscribe;
}
