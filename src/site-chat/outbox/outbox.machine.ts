import { assign, enqueueActions, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../browser/parent';
import { isEchoOf, type Composed, type Message, type Outgoing } from '../model/message';
import { failureOf, type Failure, type Ports } from '../model/ports';
import { asVisitor, type VisitorRef } from '../visitor/visitor.machine';

export type OutboxReport = { type: 'message.sent'; message: Message };

type OutboxEvent =
  | { type: 'outbox.add'; composed: Composed }
  | { type: 'outbox.retry' }
  | { type: 'outbox.discard'; clientId: string }
  | { type: 'connection.restored' }
  /** The shop pushed a message of this visitor's that the page did not have. */
  | { type: 'message.echoed'; message: Message };

interface Context {
  parent: Parent<OutboxReport>;
  visitor: VisitorRef;
  queue: Outgoing[];
  failure: Failure;
}

/** Owns the unsent messages, sends them one by one to keep their order, and tells the visit. */
export const createOutboxMachine = ({ shop, unsent, now, newId }: Ports) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent' | 'visitor'>,
      context: {} as Context,
      events: {} as OutboxEvent,
      emitted: {} as { type: 'message.queued' },
      tags: {} as 'echoed',
    },
    actors: {
      sendFirst: fromPromise<Message, Context>(({ input: { visitor, queue }, signal }) =>
        asVisitor(visitor, signal, (token) => shop.send(token, queue[0]!, signal)),
      ),
    },
    guards: {
      isEmpty: ({ context }) => context.queue.length === 0,
      wasUnreachable: ({ context }) => context.failure.kind === 'network',
      isFirstInQueue: ({ context }, { message }: { message: Message }) =>
        isEchoOf(message, context.queue[0]!),
    },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, message: Message): OutboxReport => ({ type: 'message.sent', message }),
      ),
      add: enqueueActions(
        ({ context: { queue }, enqueue }, { composed }: { composed: Composed }) => {
          // The time restores the order after a reload, so it must grow whatever the clock does.
          const time = Math.max(now(), (queue.at(-1)?.time ?? 0) + 1);
          const outgoing = { ...composed, clientId: newId(), time };
          enqueue(() => unsent.add(outgoing));
          enqueue.assign({ queue: [...queue, outgoing] });
          enqueue.emit({ type: 'message.queued' });
        },
      ),
      remove: enqueueActions(({ context, enqueue }, { clientId }: { clientId: string }) => {
        enqueue(() => unsent.remove(clientId));
        enqueue.assign({ queue: context.queue.filter((item) => item.clientId !== clientId) });
      }),
      noteFailure: assign((_, { error }: { error: unknown }) => ({ failure: failureOf(error) })),
    },
  }).createMachine({
    id: 'outbox',
    context: ({ input }) => ({ ...input, queue: unsent.all(), failure: { kind: 'network' } }),
    initial: 'stalled',
    on: { 'outbox.add': { actions: { type: 'add', params: ({ event }) => event } } },
    states: {
      empty: {
        on: {
          'outbox.add': {
            target: 'sending',
            actions: { type: 'add', params: ({ event }) => event },
          },
        },
      },
      sending: {
        invoke: {
          id: 'sendFirst',
          src: 'sendFirst',
          input: ({ context }) => context,
          onDone: {
            target: 'advancing',
            actions: [
              { type: 'remove', params: ({ context }) => context.queue[0]! },
              { type: 'report', params: ({ event }) => event.output },
            ],
          },
          onError: {
            target: 'stalled',
            actions: { type: 'noteFailure', params: ({ event }) => event },
          },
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
      advancing: { always: [{ guard: 'isEmpty', target: 'empty' }, { target: 'sending' }] },
      stalled: {
        always: { guard: 'isEmpty', target: 'empty' },
        on: {
          'outbox.add': {
            target: 'sending',
            actions: { type: 'add', params: ({ event }) => event },
          },
          'outbox.retry': 'sending',
          'outbox.discard': { actions: { type: 'remove', params: ({ event }) => event } },
          'connection.restored': { guard: 'wasUnreachable', target: 'sending' },
        },
      },
    },
  });

export type OutboxRef = ActorRefFrom<ReturnType<typeof createOutboxMachine>>;
