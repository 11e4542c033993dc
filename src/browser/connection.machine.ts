import {
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  raise,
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
  /** Fetches the news that was missed, without a socket. Settles in bounded time. */
  catchUp(request: FeedRequest, signal: AbortSignal): Promise<News>;
}

/** `live.restored` says that an outage has ended. */
export type ConnectionReport<News> = News | { type: 'live.restored' };

/** The server would refuse the socket while nobody is signed in. */
export type ConnectionCommand = { type: 'connection.suspend' } | { type: 'connection.resume' };

interface Context extends FeedRequest {
  parent: AnyActorRef;
  /** Sockets that have failed in a row. */
  failures: number;
  /** What the last fetch was rejected with, while the outage lasts. */
  error?: unknown;
}

/** What the machine's regions tell each other. */
type Signal = { type: 'socket.ready' | 'socket.failed' | 'server.heard' | 'server.missed' };

const MAX_PAUSE_MS = 5_000;

const requestOf = ({ since, token }: Context): FeedRequest => ({ since, token });

/**
 * Keeps one socket to the server open, and polls for as long as it has none. Passes the news of
 * either unchanged to parent and subscribers, and is `offline` only when neither gets through.
 */
export const createConnectionMachine = <News extends AnyNews>(feed: Feed<News>, page: PagePort) =>
  setup({
    types: {
      input: {} as { parent: Parent<ConnectionReport<News>>; token?: string },
      context: {} as Context,
      events: {} as AnyNews | SocketEvent | PageEvent | ConnectionCommand | Signal,
      emitted: {} as ConnectionReport<AnyNews>,
      tags: {} as 'offline',
    },
    actors: {
      page: fromCallback(({ sendBack }) => page.watch(sendBack)),
      socket: fromCallback<EventObject, FeedRequest>(({ input, sendBack }) =>
        feed.connect(input, sendBack),
      ),
      catchUp: fromPromise<AnyNews, FeedRequest>(({ input, signal }) =>
        feed.catchUp(input, signal),
      ),
    },
    delays: {
      handshakeLimit: 10_000,
      // A socket whose network vanished never closes; it only falls silent.
      silenceLimit: 2 * HEARTBEAT_MS + 5_000,
      backoff: ({ context }) => Math.min(250 * 2 ** context.failures, MAX_PAUSE_MS),
      // One closed socket is no outage yet: it is also how the server ends a session.
      socketsChance: 1_500,
      pollInterval: 2_000,
      pollPatience: 8_000,
    },
    // Later ones say nothing new of the server: polls are answered or missed meanwhile.
    guards: { isFirstFailure: ({ context }) => context.failures === 1 },
    actions: {
      report: enqueueActions(({ context, enqueue }, news: AnyNews) => {
        enqueue.assign({ since: news.seq ?? context.since });
        enqueue.sendTo(context.parent, news);
        enqueue.emit(news);
      }),
      endOutage: enqueueActions(({ context, enqueue }) => {
        enqueue.sendTo(context.parent, { type: 'live.restored' });
        enqueue.emit({ type: 'live.restored' });
        enqueue.assign({ error: undefined });
      }),
      miss: enqueueActions(({ enqueue }, { error }: { error: unknown }) => {
        enqueue.assign({ error });
        enqueue.raise({ type: 'server.missed' });
      }),
      signal: raise((_, type: Signal['type']) => ({ type })),
      forgetFailures: assign({ failures: 0 }),
      countFailure: assign({ failures: ({ context }) => context.failures + 1 }),
    },
  }).createMachine({
    id: 'connection',
    context: ({ input: { parent, token = '' } }) => ({ parent, token, since: null, failures: 0 }),
    invoke: { id: 'page', src: 'page' },
    on: { 'connection.suspend': '.suspended' },
    initial: 'active',
    states: {
      active: {
        type: 'parallel',
        states: {
          socket: {
            initial: 'open',
            states: {
              open: {
                invoke: {
                  id: 'socket',
                  src: 'socket',
                  input: ({ context }) => requestOf(context),
                  onError: 'waiting',
                },
                on: {
                  'live.*': {
                    target: '.live',
                    actions: { type: 'report', params: ({ event }) => event },
                  },
                  'socket.opened': '.catchingUp',
                  'socket.closed': 'waiting',
                  'network.lost': 'waiting',
                },
                initial: 'connecting',
                states: {
                  connecting: { after: { handshakeLimit: '#noSocket' } },
                  // Pushes have begun before the fetch, so no news falls between the two.
                  catchingUp: {
                    entry: { type: 'signal', params: 'socket.ready' },
                    on: { 'live.*': { actions: { type: 'report', params: ({ event }) => event } } },
                    invoke: {
                      id: 'catchUp',
                      src: 'catchUp',
                      input: ({ context }) => requestOf(context),
                      onDone: {
                        target: 'live',
                        actions: { type: 'report', params: ({ event }) => event.output },
                      },
                      onError: {
                        target: '#noSocket',
                        actions: { type: 'miss', params: ({ event }) => event },
                      },
                    },
                  },
                  live: {
                    entry: [
                      'forgetFailures',
                      { type: 'signal', params: 'socket.ready' },
                      { type: 'signal', params: 'server.heard' },
                    ],
                    after: {
                      silenceLimit: {
                        target: '#noSocket',
                        actions: { type: 'signal', params: 'server.missed' },
                      },
                    },
                    on: { 'socket.pulsed': { target: 'live', reenter: true } },
                  },
                },
              },
              waiting: {
                id: 'noSocket',
                entry: ['countFailure', { type: 'signal', params: 'socket.failed' }],
                after: { backoff: 'open' },
                // A phone cuts a hidden tab off without ever calling it offline.
                on: { 'network.found': 'open', 'page.shown': 'open' },
              },
            },
          },
          polling: {
            on: { 'socket.ready': '.off' },
            initial: 'standby',
            states: {
              off: { on: { 'socket.failed': 'standby' } },
              standby: { after: { socketsChance: 'asking' } },
              asking: {
                after: { pollPatience: { actions: { type: 'signal', params: 'server.missed' } } },
                invoke: {
                  id: 'poll',
                  src: 'catchUp',
                  input: ({ context }) => requestOf(context),
                  onDone: {
                    target: 'resting',
                    actions: [
                      { type: 'report', params: ({ event }) => event.output },
                      { type: 'signal', params: 'server.heard' },
                    ],
                  },
                  onError: {
                    target: 'resting',
                    actions: { type: 'miss', params: ({ event }) => event },
                  },
                },
              },
              resting: {
                after: { pollInterval: 'asking' },
                on: { 'network.found': 'asking', 'page.shown': 'asking' },
              },
            },
          },
          server: {
            on: { 'server.missed': '.unreachable', 'network.lost': '.unreachable' },
            initial: 'reachable',
            states: {
              reachable: {
                on: { 'socket.failed': { guard: 'isFirstFailure', target: 'doubted' } },
              },
              doubted: { on: { 'server.heard': { target: 'reachable', actions: 'endOutage' } } },
              unreachable: {
                tags: 'offline',
                on: { 'server.heard': { target: 'reachable', actions: 'endOutage' } },
              },
            },
          },
        },
      },
      suspended: { on: { 'connection.resume': 'active.server.doubted' } },
    },
  });

export type ConnectionRef = ActorRefFrom<ReturnType<typeof createConnectionMachine>>;
