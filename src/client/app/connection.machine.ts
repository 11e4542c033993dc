import {
  assign,
  enqueueActions,
  fromCallback,
  sendTo,
  setup,
  type ActorRefFrom,
  type EventObject,
} from 'xstate';
import { HEARTBEAT_MS } from '../../contract/live';
import type { LiveChanges, SocketEvent } from '../model/live';
import type { Parent } from '../model/parent';
import type { PageEvent } from '../model/ports/browser';
import type { InExtended } from '../model/ports/ports';

export type ConnectionReport =
  | { type: 'live.changed'; changes: LiveChanges }
  /** Changes may have been missed: fetch anew. */
  | { type: 'live.reset' }
  /** An outage has ended. */
  | { type: 'live.restored' };

/** The server would refuse the socket while nobody is signed in. */
export type ConnectionCommand = { type: 'connection.suspend' } | { type: 'connection.resume' };

interface Context {
  parent: Parent<ConnectionReport>;
  /** The number of the last change seen, from which a new socket resumes. */
  seq: number | null;
  failures: number;
}

const MAX_PAUSE_MS = 5_000;

/** Keeps one socket to the server open, and passes the changes it brings up to the app. */
export const createConnectionMachine = ({ extended, page }: InExtended<'page'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as SocketEvent | PageEvent | ConnectionCommand,
    },
    actors: {
      page: fromCallback(({ sendBack }) => page.watch(sendBack)),
      socket: fromCallback<EventObject, number | null>(({ input, sendBack }) =>
        extended.live.connect(input, sendBack),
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
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: ConnectionReport) => report,
      ),
      advance: enqueueActions(({ context, enqueue }, { seq }: { seq: number }) => {
        enqueue.assign({ seq, failures: 0 });
        if (context.failures > 0) enqueue.sendTo(context.parent, { type: 'live.restored' });
      }),
      countFailure: assign({ failures: ({ context }) => context.failures + 1 }),
    },
  }).createMachine({
    id: 'connection',
    context: ({ input }) => ({ ...input, seq: null, failures: 0 }),
    invoke: { id: 'page', src: 'page' },
    on: { 'connection.suspend': '.suspended' },
    initial: 'open',
    states: {
      open: {
        invoke: {
          id: 'socket',
          src: 'socket',
          input: ({ context }) => context.seq,
          onError: 'waiting',
        },
        on: {
          'socket.changed': {
            target: '.live',
            actions: [
              {
                type: 'report',
                params: ({ event }) => ({ type: 'live.changed', changes: event.changes }),
              },
              { type: 'advance', params: ({ event }) => event },
            ],
          },
          'socket.reset': {
            target: '.live',
            actions: [
              { type: 'report', params: { type: 'live.reset' } },
              { type: 'advance', params: ({ event }) => event },
            ],
          },
          'socket.closed': [{ guard: 'isFirstFailure', target: 'dropped' }, { target: 'waiting' }],
          'network.lost': 'waiting',
        },
        initial: 'connecting',
        states: {
          connecting: { after: { handshakeLimit: '#connection.waiting' } },
          reconnecting: {
            tags: 'offline',
            after: { handshakeLimit: '#connection.waiting' },
          },
          live: {
            after: { silenceLimit: '#connection.waiting' },
            on: { 'socket.pulsed': { target: 'live', reenter: true } },
          },
        },
      },
      // One closed socket is no outage yet: it is also how the server ends a session.
      dropped: {
        entry: 'countFailure',
        after: { backoff: 'open' },
        on: { 'network.lost': 'waiting' },
      },
      suspended: { on: { 'connection.resume': 'open' } },
      waiting: {
        tags: 'offline',
        entry: 'countFailure',
        after: { backoff: 'open.reconnecting' },
        on: {
          'network.found': 'open.reconnecting',
          'page.shown': 'open.reconnecting',
        },
      },
    },
  });

export type ConnectionRef = ActorRefFrom<ReturnType<typeof createConnectionMachine>>;
