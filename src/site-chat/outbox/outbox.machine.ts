import {
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  sendTo,
  setup,
  type ActorRefFrom,
  type SnapshotFrom,
} from 'xstate';
import type { Parent } from '../../browser/parent';
import { isEchoOf, type Composed, type Message, type Outgoing } from '../model/message';
import { failureOf, isUnreachable, type Failure, type Ports } from '../model/ports';
import { asVisitor, type VisitorRef } from '../visitor/visitor.machine';

export type OutboxReport = { type: 'message.sent'; message: Message };

type OutboxEvent =
  | { type: 'outbox.add'; composed: Composed }
  | { type: 'outbox.retry' }
  | { type: 'outbox.discard'; clientId: string }
  | { type: 'connection.restored' }
  /** The shop has a message of this visitor's that the page did not have. */
  | { type: 'message.echoed'; message: Message }
  | { type: 'network.found' };

interface Context {
  parent: Parent<OutboxReport>;
  visitor: VisitorRef;
  queue: Outgoing[];
  /** Why the first is still here. It stands while the outbox tries again unasked. */
  failure: Failure | null;
  /** The one that the conversation already shows, though its own reply has not come. */
  echoedId: string | null;
}

/**
 * Owns the unsent messages, sends them one by one to keep their order, and tells the visit. It
 * repeats whatever the shop has not answered. The queue is read from storage at each step, so that
 * nothing overtakes a message that was typed earlier in another tab.
 */
export const createOutboxMachine = ({ shop, unsent, page, now, newId }: Ports) => {
  function mark({ clientId }: Outgoing, isKnownUnsent: boolean): void {
    const stored = unsent.get(clientId);
    if (stored) unsent.add({ ...stored, isKnownUnsent });
  }

  /** Marked before the request, since the page may close while it is under way. */
  async function send(token: string, outgoing: Outgoing, signal: AbortSignal): Promise<Message> {
    const wasKnownUnsent = unsent.get(outgoing.clientId)?.isKnownUnsent;
    mark(outgoing, false);
    try {
      return await shop.send(token, outgoing, signal);
    } catch (error) {
      // A refusal says nothing of an earlier attempt that went unanswered.
      if (wasKnownUnsent && failureOf(error).kind !== 'network') mark(outgoing, true);
      throw error;
    }
  }

  return setup({
    types: {
      input: {} as Pick<Context, 'parent' | 'visitor'>,
      context: {} as Context,
      events: {} as OutboxEvent,
      emitted: {} as { type: 'message.queued' },
    },
    actors: {
      page: fromCallback(({ sendBack }) => page.watch(sendBack)),
      sendFirst: fromPromise<Message, Context>(({ input: { visitor, queue }, signal }) =>
        asVisitor(visitor, signal, (token) => send(token, queue[0]!, signal)),
      ),
    },
    delays: { retryPause: 5_000 },
    guards: {
      isEmpty: ({ context }) => context.queue.length === 0,
      hasFailed: ({ context }) => context.failure !== null,
      wasUnreachable: (_, { error }: { error: unknown }) => isUnreachable(failureOf(error)),
      isEchoOfFirst: (
        {
          context: {
            queue: [first],
          },
        },
        { message }: { message: Message },
      ) =>
        first !== undefined &&
        !unsent.get(first.clientId)?.isKnownUnsent &&
        isEchoOf(message, first),
    },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, message: Message): OutboxReport => ({ type: 'message.sent', message }),
      ),
      add: enqueueActions(({ context, enqueue }, { composed }: { composed: Composed }) => {
        const earlier = [...context.queue, ...unsent.all()].map(({ time }) => time + 1);
        // The time restores the order after a reload, so it must grow whatever the clock does.
        const time = Math.max(now(), ...earlier);
        const outgoing = { ...composed, clientId: newId(), time, isKnownUnsent: true };
        enqueue(() => unsent.add(outgoing));
        enqueue.assign({ queue: [...context.queue, outgoing] });
        enqueue.emit({ type: 'message.queued' });
      }),
      remove: (_, { clientId }: { clientId: string }) => unsent.remove(clientId),
      readQueue: assign({ queue: () => unsent.all() }),
      noteFailure: assign((_, { error }: { error: unknown }) => ({ failure: failureOf(error) })),
      forgetFailure: assign({ failure: null }),
      noteEcho: assign({ echoedId: ({ context }) => context.queue[0]!.clientId }),
      forgetEcho: assign({ echoedId: null }),
    },
  }).createMachine({
    id: 'outbox',
    context: ({ input }) => ({ ...input, queue: unsent.all(), failure: null, echoedId: null }),
    invoke: { id: 'page', src: 'page' },
    initial: 'advancing',
    on: {
      'outbox.add': {
        target: '.advancing',
        actions: [{ type: 'add', params: ({ event }) => event }, 'forgetFailure'],
      },
      'outbox.retry': { guard: 'hasFailed', target: '.advancing', actions: 'forgetFailure' },
      'outbox.discard': {
        guard: 'hasFailed',
        target: '.advancing',
        actions: { type: 'remove', params: ({ event }) => event },
      },
      'message.echoed': {
        guard: { type: 'isEchoOfFirst', params: ({ event }) => event },
        actions: 'noteEcho',
      },
    },
    states: {
      advancing: {
        entry: 'readQueue',
        always: [{ guard: 'isEmpty', target: 'empty' }, { target: 'sending' }],
      },
      empty: { entry: 'forgetFailure' },
      sending: {
        on: { 'outbox.add': { actions: { type: 'add', params: ({ event }) => event } } },
        invoke: {
          id: 'sendFirst',
          src: 'sendFirst',
          input: ({ context }) => context,
          onDone: {
            target: 'advancing',
            actions: [
              { type: 'remove', params: ({ context }) => context.queue[0]! },
              { type: 'report', params: ({ event }) => event.output },
              'forgetFailure',
            ],
          },
          onError: [
            {
              guard: { type: 'wasUnreachable', params: ({ event }) => event },
              target: 'unanswered',
              actions: { type: 'noteFailure', params: ({ event }) => event },
            },
            { target: 'refused', actions: { type: 'noteFailure', params: ({ event }) => event } },
          ],
        },
      },
      unanswered: {
        entry: 'readQueue',
        always: { guard: 'isEmpty', target: 'empty' },
        after: { retryPause: 'advancing' },
        on: { 'connection.restored': 'advancing', 'network.found': 'advancing' },
      },
      refused: {
        entry: ['readQueue', 'forgetEcho'],
        always: { guard: 'isEmpty', target: 'empty' },
      },
    },
  });
};

export type OutboxRef = ActorRefFrom<ReturnType<typeof createOutboxMachine>>;

/** What can truthfully be said of a message in the queue. */
export function fateOf(
  outbox: SnapshotFrom<OutboxRef>,
  { clientId, isKnownUnsent }: Outgoing,
): 'sending' | 'unknown' | 'failed' {
  const { failure, queue } = outbox.context;
  if (!failure) return 'sending';
  if (!isKnownUnsent) return 'unknown';
  return outbox.matches('sending') && clientId === queue[0]?.clientId ? 'sending' : 'failed';
}
