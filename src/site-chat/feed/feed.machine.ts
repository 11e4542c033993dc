import {
  assign,
  fromCallback,
  fromPromise,
  sendTo,
  setup,
  type ActorRefFrom,
  type EventObject,
} from 'xstate';
import type { Parent } from '../../client/model/parent';
import { HEARTBEAT_MS } from '../../contract/live';
import { failureOf } from '../model/failure';
import type { Message } from '../model/message';
import type { NetworkEvent, Ports, SocketEvent } from '../model/ports';

export type FeedReport =
  | { type: 'history.loaded'; messages: Message[] }
  | { type: 'message.arrived'; message: Message }
  | { type: 'visitor.rejected' };

interface Input {
  parent: Parent<FeedReport>;
  token: string;
}

const MAX_PAUSE_MS = 5_000;

/**
 * Follows one visitor's conversation and reports it to the visit. Each connection fetches the whole
 * of it only once pushes have begun, so no message falls between the two.
 */
export const createFeedMachine = ({
  shop,
  listen,
  watchNetwork,
}: Pick<Ports, 'shop' | 'listen' | 'watchNetwork'>) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Input & { failures: number },
      events: {} as SocketEvent | NetworkEvent,
    },
    actors: {
      network: fromCallback(({ sendBack }) => watchNetwork(sendBack)),
      socket: fromCallback<EventObject, string>(({ input, sendBack }) => listen(input, sendBack)),
      history: fromPromise<Message[], string>(({ input, signal }) => shop.history(input, signal)),
    },
    guards: {
      isUnknownVisitor: (_, { error }: { error: unknown }) =>
        failureOf(error).kind === 'unknownVisitor',
    },
    delays: {
      handshakeLimit: 10_000,
      // A socket whose network vanished never closes; it only falls silent.
      silenceLimit: 2 * HEARTBEAT_MS + 5_000,
      backoff: ({ context }) => Math.min(250 * 2 ** context.failures, MAX_PAUSE_MS),
    },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: FeedReport) => report,
      ),
      countFailure: assign({ failures: ({ context }) => context.failures + 1 }),
      forgetFailures: assign({ failures: 0 }),
    },
  }).createMachine({
    id: 'feed',
    context: ({ input }) => ({ ...input, failures: 0 }),
    invoke: { id: 'network', src: 'network' },
    initial: 'open',
    states: {
      open: {
        invoke: {
          id: 'socket',
          src: 'socket',
          input: ({ context }) => context.token,
          onError: 'waiting',
        },
        on: {
          'socket.pushed': {
            actions: {
              type: 'report',
              params: ({ event }) => ({ type: 'message.arrived', message: event.message }),
            },
          },
          'socket.rejected': 'rejected',
          'socket.closed': 'waiting',
          'network.lost': 'waiting',
        },
        initial: 'connecting',
        states: {
          connecting: {
            after: { handshakeLimit: '#feed.waiting' },
            on: { 'socket.opened': 'catchingUp' },
          },
          catchingUp: {
            invoke: {
              id: 'history',
              src: 'history',
              input: ({ context }) => context.token,
              onDone: {
                target: 'live',
                actions: [
                  'forgetFailures',
                  {
                    type: 'report',
                    params: ({ event }) => ({ type: 'history.loaded', messages: event.output }),
                  },
                ],
              },
              onError: [
                {
                  guard: { type: 'isUnknownVisitor', params: ({ event }) => event },
                  target: '#feed.rejected',
                },
                { target: '#feed.waiting' },
              ],
            },
          },
          live: {
            after: { silenceLimit: '#feed.waiting' },
            on: { 'socket.pulsed': { target: 'live', reenter: true } },
          },
        },
      },
      waiting: {
        entry: 'countFailure',
        after: { backoff: 'open' },
        on: { 'network.found': 'open' },
      },
      rejected: { entry: { type: 'report', params: { type: 'visitor.rejected' } } },
    },
  });

export type FeedRef = ActorRefFrom<ReturnType<typeof createFeedMachine>>;
