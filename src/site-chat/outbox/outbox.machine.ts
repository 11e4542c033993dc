import { assign, enqueueActions, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../client/model/parent';
import { failureOf, type Failure } from '../model/failure';
import { isEchoOf, type Composed, type Message, type Outgoing } from '../model/message';
import { forgetToken, identify, type Ports } from '../model/ports';

export type OutboxReport =
  { type: 'visitor.identified'; token: string } | { type: 'message.sent'; message: Message };

type OutboxEvent =
  | { type: 'outbox.add'; composed: Composed }
  | { type: 'outbox.retry' }
  | { type: 'outbox.discard'; clientId: string }
  | { type: 'connection.restored' }
  /** The shop pushed a message of this visitor's that the page did not have. */
  | { type: 'message.echoed'; message: Message };

interface Context {
  parent: Parent<OutboxReport>;
  queue: Outgoing[];
  token: string;
  /** A token that the shop turns down is replaced once for each attempt, not endlessly. */
  hasReplacedToken: boolean;
  failure: Failure;
}

/**
 * Owns the unsent messages and sends them one by one, so that they arrive in order. It registers
 * the visitor when there is none, and tells the visit who they are and what was stored.
 */
export const createOutboxMachine = ({
  shop,
  memory,
  now,
  newId,
}: Pick<Ports, 'shop' | 'memory' | 'now' | 'newId'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as OutboxEvent,
      tags: {} as 'echoed',
    },
    actors: {
      identify: fromPromise<string>(({ signal }) => identify({ shop, memory }, signal)),
      sendFirst: fromPromise<Message, Context>(({ input: { token, queue }, signal }) =>
        shop.send(token, queue[0]!, signal),
      ),
    },
    guards: {
      isEmpty: ({ context }) => context.queue.length === 0,
      wasUnreachable: ({ context }) => context.failure.kind === 'network',
      isFirstInQueue: ({ context }, { message }: { message: Message }) =>
        isEchoOf(message, context.queue[0]!),
      canStartAfresh: ({ context }, { error }: { error: unknown }) =>
        failureOf(error).kind === 'unknownVisitor' && !context.hasReplacedToken,
    },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: OutboxReport) => report,
      ),
      add: enqueueActions(
        ({ context: { queue }, enqueue }, { composed }: { composed: Composed }) => {
          // The time restores the order after a reload, so it must grow whatever the clock does.
          const time = Math.max(now(), (queue.at(-1)?.time ?? 0) + 1);
          const outgoing = { ...composed, clientId: newId(), time };
          enqueue(() => memory.keepUnsent(outgoing));
          enqueue.assign({ queue: [...queue, outgoing] });
        },
      ),
      remove: enqueueActions(({ context, enqueue }, { clientId }: { clientId: string }) => {
        enqueue(() => memory.dropUnsent(clientId));
        enqueue.assign({ queue: context.queue.filter((item) => item.clientId !== clientId) });
      }),
      takeToken: assign((_, { token }: { token: string }) => ({ token })),
      dropToken: enqueueActions(({ context, enqueue }) => {
        enqueue(() => forgetToken(memory, context.token));
        enqueue.assign({ hasReplacedToken: true });
      }),
      allowNewToken: assign({ hasReplacedToken: false }),
      noteFailure: assign((_, { error }: { error: unknown }) => ({ failure: failureOf(error) })),
    },
  }).createMachine({
    id: 'outbox',
    context: ({ input }) => ({
      ...input,
      queue: memory.unsent(),
      token: '',
      hasReplacedToken: false,
      failure: { kind: 'network' },
    }),
    initial: 'stalled',
    on: { 'outbox.add': { actions: { type: 'add', params: ({ event }) => event } } },
    states: {
      empty: {
        on: {
          'outbox.add': { target: 'busy', actions: { type: 'add', params: ({ event }) => event } },
        },
      },
      busy: {
        entry: 'allowNewToken',
        initial: 'identifying',
        states: {
          identifying: {
            invoke: {
              id: 'identify',
              src: 'identify',
              onDone: {
                target: 'sending',
                actions: [
                  { type: 'takeToken', params: ({ event }) => ({ token: event.output }) },
                  {
                    type: 'report',
                    params: ({ event }) => ({ type: 'visitor.identified', token: event.output }),
                  },
                ],
              },
              onError: {
                target: '#outbox.stalled',
                actions: { type: 'noteFailure', params: ({ event }) => event },
              },
            },
          },
          sending: {
            invoke: {
              id: 'sendFirst',
              src: 'sendFirst',
              input: ({ context }) => context,
              onDone: {
                target: '#outbox.advancing',
                actions: [
                  { type: 'remove', params: ({ context }) => context.queue[0]! },
                  {
                    type: 'report',
                    params: ({ event }) => ({ type: 'message.sent', message: event.output }),
                  },
                ],
              },
              onError: [
                {
                  guard: { type: 'canStartAfresh', params: ({ event }) => event },
                  target: 'identifying',
                  actions: 'dropToken',
                },
                {
                  target: '#outbox.stalled',
                  actions: { type: 'noteFailure', params: ({ event }) => event },
                },
              ],
            },
            initial: 'unseen',
            states: {
              unseen: {
                on: {
                  'message.echoed': {
                    guard: { type: 'isFirstInQueue', params: ({ event }) => event },
                    target: 'echoed',
                  },
                },
              },
              // The push outran the reply, so the conversation already shows this message.
              echoed: { tags: 'echoed' },
            },
          },
        },
      },
      advancing: { always: [{ guard: 'isEmpty', target: 'empty' }, { target: 'busy' }] },
      stalled: {
        always: { guard: 'isEmpty', target: 'empty' },
        on: {
          'outbox.add': { target: 'busy', actions: { type: 'add', params: ({ event }) => event } },
          'outbox.retry': 'busy',
          'outbox.discard': { actions: { type: 'remove', params: ({ event }) => event } },
          'connection.restored': { guard: 'wasUnreachable', target: 'busy' },
        },
      },
    },
  });

export type OutboxRef = ActorRefFrom<ReturnType<typeof createOutboxMachine>>;
