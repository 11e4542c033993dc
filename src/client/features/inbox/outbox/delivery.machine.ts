import { assign, enqueueActions, fromPromise, not, sendTo, setup, type ActorRefFrom } from 'xstate';
import { withOutput } from '../../../model/actors';
import { failureOf, isFinal, mayHaveSucceeded, type Failure } from '../../../model/failure';
import { provisionalCopy, type Message, type UnsentMessage } from '../../../model/message';
import type { Parent } from '../../../../browser/parent';
import type { Ports } from '../../../model/ports/ports';
import { outboxToasts } from './outbox.text';

export type DeliveryPorts = Pick<Ports, 'chats' | 'unsent' | 'withLock' | 'demo' | 'notify'>;

export type DeliveryReport =
  /** `message` is what now stands in the chat, or null if it did not go or another tab took it. */
  | { type: 'delivery.attempted'; clientId: string; chatId: string; message: Message | null }
  | { type: 'delivery.ended'; clientId: string };

interface Input {
  parent: Parent<DeliveryReport>;
  message: UnsentMessage;
  /** Whether it was found in storage rather than typed just now. */
  isRestored: boolean;
}

interface Context extends Input {
  /** The operator has been told of a failure, and is not told again unless they retry. */
  isToasted: boolean;
}

type Event = {
  /** `queue.moved`: what is stored has changed, here or in another tab. */
  type: 'message.retry' | 'message.discard' | 'queue.resume' | 'queue.moved';
};

type Outcome =
  | { kind: 'sent'; stored: Message | null }
  /** Another tab sent or discarded it while this one waited for its turn. */
  | { kind: 'gone' }
  | { kind: 'behind' }
  | { kind: 'failed' | 'unknown'; failure: Failure }
  /** An earlier try may have arrived, and no request was made now. */
  | { kind: 'unknown' };

const isInDoubt = (stored: UnsentMessage | null): boolean =>
  stored?.status === 'sending' || stored?.status === 'unknown';

/** A chat's queue is what is stored for it, whichever tab wrote it, less what was refused. */
const isFirst = ({ unsent }: DeliveryPorts, { chatId, clientId }: UnsentMessage): boolean =>
  unsent
    .all()
    .find((one) => one.clientId === clientId || (one.chatId === chatId && one.status !== 'failed'))
    ?.clientId === clientId;

/**
 * One attempt to send a message. The chat's lock lets only one tab try at a time; storage is
 * written inside it, so the next holder sees how this try ended.
 */
function deliver(ports: DeliveryPorts, own: UnsentMessage, signal: AbortSignal): Promise<Outcome> {
  const { chats, unsent, withLock } = ports;
  const { status: shown, ...message } = own;

  return withLock(`send.${message.chatId}`, async () => {
    const before = unsent.get(message.clientId);
    if (!before || signal.aborted) return { kind: 'gone' };
    const wasInDoubt = isInDoubt(before);
    if (!chats.deduplicates) {
      if (wasInDoubt && shown !== 'unknown') return { kind: 'unknown' };
    } else if (!isFirst(ports, own)) {
      if (wasInDoubt) return { kind: 'unknown' };
      unsent.mark(message.clientId, 'queued');
      return { kind: 'behind' };
    }

    unsent.mark(message.clientId, 'sending');
    try {
      const stored = await chats.send(message);
      unsent.remove(message.clientId);
      return { kind: 'sent', stored };
    } catch (error) {
      const failure = failureOf(error);
      const kind = wasInDoubt || mayHaveSucceeded(failure) ? 'unknown' : 'failed';
      const keepsPlace = kind === 'failed' && chats.deduplicates && !isFinal(failure);
      unsent.mark(message.clientId, keepsPlace ? 'queued' : kind);
      return { kind, failure };
    }
  });
}

/**
 * Sees one message through to the server, and tells the outbox of each attempt. Only where the
 * server deduplicates does it repeat an attempt unasked, and so only there do others wait for it.
 */
export function createDeliveryMachine(ports: DeliveryPorts) {
  const { chats, unsent, demo, notify } = ports;
  const storedOf = ({ message }: Context): UnsentMessage | null => unsent.get(message.clientId);

  return setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      deliver: fromPromise<Outcome, UnsentMessage>(({ input, signal }) =>
        deliver(ports, input, signal),
      ),
    },
    guards: {
      isNew: ({ context }) => !context.isRestored,
      goesUnasked: ({ context }) =>
        chats.deduplicates && (storedOf(context) ?? context.message).status !== 'failed',
      mayHaveArrived: ({ context }) => isInDoubt(storedOf(context) ?? context.message),
      isFirst: ({ context }) => isFirst(ports, context.message),
      hasFailed: (_, { kind }: Outcome) => kind === 'failed',
      isUnknown: (_, { kind }: Outcome) => kind === 'unknown',
      isBehind: (_, { kind }: Outcome) => kind === 'behind',
    },
    actions: {
      noteOutcome: enqueueActions(({ context, enqueue }, outcome: Outcome) => {
        const { parent, message, isToasted } = context;
        const { clientId, chatId } = message;
        const sent = outcome.kind === 'sent' ? (outcome.stored ?? provisionalCopy(message)) : null;
        enqueue.sendTo(parent, { type: 'delivery.attempted', clientId, chatId, message: sent });

        if ('failure' in outcome && !isToasted) {
          const isWarning = outcome.kind === 'unknown' && !chats.deduplicates;
          enqueue.assign({ isToasted: true });
          enqueue(() => notify(outboxToasts.failed(outcome.failure, isWarning)));
        } else if (sent && demo?.has(chatId)) {
          enqueue(() => notify(outboxToasts.sentInDemo));
        }
      }),
      toastAgain: assign({ isToasted: false }),
      noteStatus: assign(({ context }) => ({
        message: {
          ...context.message,
          status: storedOf(context)?.status ?? context.message.status,
        },
      })),
      markUnknown: assign({
        message: ({ context }) => ({ ...context.message, status: 'unknown' }),
      }),
      // Had another tab removed it, this one would have been told; so site data was cleared.
      storeIfWiped: ({ context }) => {
        if (!storedOf(context)) unsent.add(context.message);
      },
      discard: ({ context }) => {
        if (isInDoubt(storedOf(context) ?? context.message)) notify(outboxToasts.notRecalled);
        unsent.remove(context.message.clientId);
      },
      reportEnd: sendTo(
        ({ context }) => context.parent,
        ({ context }): DeliveryReport => ({
          type: 'delivery.ended',
          clientId: context.message.clientId,
        }),
      ),
    },
  }).createMachine({
    id: 'delivery',
    context: ({ input }) => ({ ...input, isToasted: false }),
    initial: 'starting',
    states: {
      starting: {
        always: [
          { guard: 'isNew', target: 'sending' },
          { guard: 'goesUnasked', target: 'sending' },
          { guard: 'mayHaveArrived', target: 'stuck.unknown' },
          { target: 'stuck.failed' },
        ],
      },
      sending: {
        invoke: {
          id: 'deliver',
          src: 'deliver',
          input: ({ context }) => context.message,
          onDone: [
            {
              guard: withOutput('hasFailed'),
              target: 'stuck.failed',
              actions: withOutput('noteOutcome'),
            },
            {
              guard: withOutput('isUnknown'),
              target: 'stuck.unknown',
              actions: withOutput('noteOutcome'),
            },
            {
              guard: withOutput('isBehind'),
              target: 'waiting',
              actions: withOutput('noteOutcome'),
            },
            { target: 'sent', actions: withOutput('noteOutcome') },
          ],
          // The lock was refused, so no request was made.
          onError: {
            target: 'stuck.failed',
            actions: {
              type: 'noteOutcome',
              params: ({ event }) => ({ kind: 'failed', failure: failureOf(event.error) }),
            },
          },
        },
      },
      waiting: {
        on: {
          'queue.moved': { guard: 'isFirst', target: 'sending' },
          'queue.resume': { actions: 'storeIfWiped' },
          'message.discard': 'discarded',
        },
      },
      stuck: {
        on: {
          'message.retry': { target: 'sending', actions: ['storeIfWiped', 'toastAgain'] },
          'queue.resume': { guard: 'goesUnasked', target: 'sending', actions: 'storeIfWiped' },
          'message.discard': 'discarded',
        },
        initial: 'failed',
        states: {
          failed: {
            entry: 'noteStatus',
            on: { 'queue.moved': { guard: 'mayHaveArrived', target: 'unknown' } },
          },
          unknown: {
            entry: 'markUnknown',
            on: { 'queue.moved': { guard: not('mayHaveArrived'), target: 'failed' } },
          },
        },
      },
      sent: { type: 'final', entry: 'reportEnd' },
      discarded: { type: 'final', entry: ['discard', 'reportEnd'] },
    },
  });
}

export type DeliveryRef = ActorRefFrom<ReturnType<typeof createDeliveryMachine>>;
