import type { SocketEvent } from '../../../src/browser/connection.machine';
import type { LiveChanges, LiveNews } from '../../../src/client/model/live';
import type { LivePort } from '../../../src/client/model/ports/shop';

/** The server's end of the live connection. */
export function fakeSocket() {
  /** The `since` of every connection so far. */
  const connections: (number | null)[] = [];
  let listener: ((event: LiveNews | SocketEvent) => void) | null = null;
  let seq = 0;

  const polls = {
    /** The `since` of every poll so far. */
    asked: [] as (number | null)[],
    /** By default, a server that takes no socket is down for polls too. */
    answer: (): Promise<LiveNews> => Promise.reject(new Error('No reply')),
  };

  const port: LivePort = {
    catchUp({ since }) {
      polls.asked.push(since);
      return polls.answer();
    },
    connect({ since }, newListener) {
      connections.push(since);
      listener = newListener;
      return () => {
        if (listener === newListener) listener = null;
      };
    },
  };

  function emit(event: LiveNews | SocketEvent) {
    if (!listener) throw new Error('No socket is open');
    listener(event);
  }

  return {
    port,
    connections,
    polls,
    isOpen: () => listener !== null,
    push: (changes: Partial<LiveChanges> = {}) =>
      emit({
        type: 'live.changed',
        seq: ++seq,
        changes: {
          chats: [],
          messages: [],
          records: [],
          examples: [],
          products: [],
          isCatalogueChanged: false,
          areOrdersChanged: false,
          shop: null,
          ...changes,
        },
      }),
    reset: () => emit({ type: 'live.reset', seq: ++seq }),
    pulse: () => emit({ type: 'socket.pulsed' }),
    close: () => emit({ type: 'socket.closed' }),
  };
}
