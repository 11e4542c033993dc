import {
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  setup,
  type ActorRefFrom,
  type AnyActorRef,
  type EventObject,
} from 'xstate';
import { HEARTBEAT_MS } from '../contract/live';
import type { PageEvent, PagePort, Unsubscribe } from './page';
import type { Parent } from './parent';

/** What the server has to tell. A page adds its own fields, and gets the event as it was sent. */
interface AnyNews {
  type: 'live.changed' | 'live.reset' | 'live.rejected';
  seq?: number;
}

export type SocketEvent =
  /** Everything from now on will be pushed, and what came before is for `catchUp` to fetch. */
  { type: 'socket.opened' } | { type: 'socket.pulsed' } | { type: 'socket.closed' };

export interface FeedRequest {
  /** The `seq` of the last news, from which a new socket resumes. */
  since: number | null;
  /** A visitor's. An operator is known by a cookie. */
  token: string;
}

export interface Feed<News> {
  /** Opens one socket. It begins with the news that was missed, or else with `socket.opened`. */
  connect(request: FeedRequest, listener: (event: News | SocketEvent) => void): Unsubscribe;
  /** Needed by a feed that says `socket.opened`. Settles in bounded time. */
  catchUp?(request: FeedRequest, signal: AbortSignal): Promise<News>;
}

/** `live.restored` says that an outage has ended. */
export type ConnectionReport<News> = News | { type: 'live.restored' };

/** The server would refuse the socket while nobody is signed in. */
export type ConnectionCommand = { type: 'connection.suspend' } | { type: 'connection.resume' };

interface Context extends FeedRequest {
  parent: AnyActorRef;
  failures: number;
}

const MAX_PAUSE_MS = 5_000;

/** Keeps one socket to the server open, and passes its news unchanged to parent and subscribers. */
export const createConnectionMachine = <News extends AnyNews>(feed: Feed<News>, page: PagePort) =>
  setup({
    types: {
      input: {} as { parent: Parent<ConnectionReport<News>>; token?: string },
      context: {} as Context,
      events: {} as AnyNews | SocketEvent | PageEvent | ConnectionCommand,
      emitted: {} as ConnectionReport<AnyNews>,
      tags: {} as 'offline',
    },
    actors: {
      page: fromCallback(({ sendBack }) => page.watch(sendBack)),
      socket: fromCallback<EventObject, FeedRequest>(({ input, sendBack }) =>
        feed.connect(input, sendBack),
      ),
      catchUp: fromPromise<AnyNews, FeedRequest>(({ input, signal }) =>
        feed.catchUp!(input, signal),
      ),
    },
    delays: {
      handshakeLimit: 10_000,
      // A socket whose network vanished never closes; it only falls silent.
      silenceLimit: 2 * HEARTBEAT_MS + 5_000,
      backoff: ({ context }) => Math.min(250 * 2 ** context.failures, MAX_PAUSE_MS),
    },
    guards: { isFirstFailure: ({ context }) => context.failures === 0 },
    actions: {
      report: enqueueActions(({ context, enqueue }, news: AnyNews) => {
        enqueue.assign({ since: news.seq ?? context.since });
        enqueue.sendTo(context.parent, news);
        enqueue.emit(news);
      }),
      endOutage: enqueueActions(({ context, enqueue }) => {
        if (context.failures === 0) return;
        enqueue.sendTo(context.parent, { type: 'live.restored' });
        enqueue.emit({ type: 'live.restored' });
        enqueue.assign({ failures: 0 });
      }),
      countFailure: assign({ failures: ({ context }) => context.failures + 1 }),
    },
  }).createMachine({
    id: 'connection',
    context: ({ input: { parent, token = '' } }) => ({ parent, token, since: null, failures: 0 }),
    invoke: { id: 'page', src: 'page' },
    on: { 'connection.suspend': '.suspended' },
    initial: 'open',
    states: {
      open: {
        invoke: {
          id: 'socket',
          src: 'socket',
          input: ({ context: { since, token } }) => ({ since, token }),
          onError: 'waiting',
        },
        on: {
          'live.*': { target: '.live', actions: { type: 'report', params: ({ event }) => event } },
          'socket.opened': '.catchingUp',
          'socket.closed': [{ guard: 'isFirstFailure', target: 'dropped' }, { target: 'waiting' }],
          'network.lost': 'waiting',
        },
        initial: 'connecting',
        states: {
          connecting: { after: { handshakeLimit: '#connection.waiting' } },
          reconnecting: { tags: 'offline', after: { handshakeLimit: '#connection.waiting' } },
          // Pushes have begun before the fetch, so no news falls between the two.
          catchingUp: {
            on: { 'live.*': { actions: { type: 'report', params: ({ event }) => event } } },
            invoke: {
              id: 'catchUp',
              src: 'catchUp',
              input: ({ context: { since, token } }) => ({ since, token }),
              onDone: {
                target: 'live',
                actions: { type: 'report', params: ({ event }) => event.output },
              },
              onError: '#connection.waiting',
            },
          },
          live: {
            entry: 'endOutage',
            after: { silenceLimit: '#connection.waiting' },
            on: { 'socket.pulsed': { target: 'live', reenter: true } },
          },
        },
      },
      // One closed socket is no outage yet: it is also how the server ends a session.
      dropped: {
        entry: 'countFailure',
        after: { backoff: 'open' },
        on: { 'network.lost': 'waiting', 'network.found': 'open', 'page.shown': 'open' },
      },
      waiting: {
        tags: 'offline',
        entry: 'countFailure',
        after: { backoff: 'open.reconnecting' },
        // A phone cuts a hidden tab off without ever calling it offline.
        on: { 'network.found': 'open.reconnecting', 'page.shown': 'open.reconnecting' },
      },
      suspended: { on: { 'connection.resume': 'open' } },
    },
  });

export type ConnectionRef = ActorRefFrom<ReturnType<typeof createConnectionMachine>>;
