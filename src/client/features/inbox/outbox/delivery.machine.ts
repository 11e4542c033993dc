import { assign, enqueueActions, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { subscription, withOutput } from '../../../model/actors';
import { failureOf, isOutage, mayHaveSucceeded, type Failure } from '../../../model/failure';
import type { Live, LiveEvent } from '../../../model/live';
import { provisionalCopy, type Message, type UnsentMessage } from '../../../model/message';
import type { Parent } from '../../../../browser/parent';
import type { Ports } from '../../../model/ports/ports';
import { outboxToasts } from './outbox.text';

export type DeliveryPorts = Pick<Ports, 'chats' | 'unsent' | 'withLock' | 'demo' | 'notify'>;

export type DeliveryReport =
  /** `message` is what now stands in the chat, or null if it failed or another tab took it. */
  | { type: 'delivery.attempted'; clientId: string; chatId: string; message: Message | null }
  | { type: 'delivery.ended'; clientId: string };

interface Input {
  parent: Parent<DeliveryReport>;
  live: Live | null;
  message: UnsentMessage;
  /** Whether it was found in storage rather than typed just now. */
  isRestored: boolean;
}

interface Context extends Input {
  failure: Failure | null;
}

type Event = { type: 'message.retry' } | { type: 'message.discard' } | LiveEvent;

type Outcome =
  | { kind: 'sent'; stored: Message | null }
  /** Another tab sent or discarded it while this one waited for its turn. */
  | { kind: 'gone' }
  | { kind: 'failed' | 'unknown'; failure: Failure }
  /** Another tab's try may have arrived, which the operator here has yet to be told. */
  | { kind: 'unknown' };

/**
 * One attempt to send a message. The chat's lock keeps its messages in order and lets only one
 * tab try at a time; storage is written inside it, so the next holder sees how this try ended.
 */
const deliver = (
  { chats, unsent, withLock }: DeliveryPorts,
  { status: shown, ...message }: UnsentMessage,
): Promise<Outcome> =>
  withLock(`send.${message.chatId}`, async () => {
    const before = unsent.get(message.clientId)?.status;
    if (before === undefined) return { kind: 'gone' };
    const wasInDoubt = before === 'sending' || before === 'unknown';
    if (wasInDoubt && shown !== 'unknown' && !chats.deduplicates) return { kind: 'unknown' };

    unsent.mark(message.clientId, 'sending');
    try {
      const stored = await chats.send(message);
      unsent.remove(message.clientId);
      return { kind: 'sent', stored };
    } catch (error) {
      const failure = failureOf(error);
      const mayBeThere = mayHaveSucceeded(failure) || wasInDoubt;
      // Where repeating is harmless, there is no doubt for the operator to weigh.
      const kind = mayBeThere && !chats.deduplicates ? 'unknown' : 'failed';
      unsent.mark(message.clientId, kind);
      return { kind, failure };
    }
  });

/**
 * Sees one message through to the server, and tells the outbox of each attempt. It repeats an
 * attempt unasked only where the server deduplicates.
 */
export function createDeliveryMachine(ports: DeliveryPorts) {
  const { chats, unsent, demo, notify } = ports;

  return setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      subscription,
      deliver: fromPromise<Outcome, UnsentMessage>(({ input }) => deliver(ports, input)),
    },
    guards: {
      isNew: ({ context }) => !context.isRestored,
      canResume: ({ context: { message } }) =>
        chats.deduplicates && (message.status === 'queued' || message.status === 'sending'),
      mayHaveArrived: ({ context: { message } }) =>
        message.status === 'sending' || message.status === 'unknown',
      hasFailed: (_, { kind }: Outcome) => kind === 'failed',
      isInDoubt: (_, { kind }: Outcome) => kind === 'unknown',
      failedInOutage: ({ context: { failure } }) =>
        chats.deduplicates && failure !== null && isOutage(failure),
    },
    actions: {
      noteOutcome: enqueueActions(({ context: { parent, message }, enqueue }, outcome: Outcome) => {
        const { clientId, chatId } = message;
        const sent = outcome.kind === 'sent' ? (outcome.stored ?? provisionalCopy(message)) : null;
        enqueue.sendTo(parent, { type: 'delivery.attempted', clientId, chatId, message: sent });

        if ('failure' in outcome) {
          enqueue.assign({ failure: outcome.failure });
          enqueue(() => notify(outboxToasts.failed(outcome.failure, outcome.kind === 'unknown')));
        } else if (sent && demo?.has(chatId)) {
          enqueue(() => notify(outboxToasts.sentInDemo));
        }
      }),
      forgetFailure: assign({ failure: null }),
      markUnknown: assign({
        message: ({ context }) => ({ ...context.message, status: 'unknown' }),
      }),
      // Had another tab removed it, this one would have been told; so site data was cleared.
      storeIfWiped: ({ context: { message } }) => {
        if (!unsent.get(message.clientId)) unsent.add(message);
      },
      removeFromStorage: ({ context }) => unsent.remove(context.message.clientId),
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
    context: ({ input }) => ({ ...input, failure: null }),
    initial: 'starting',
    states: {
      starting: {
        always: [
          { guard: 'isNew', target: 'sending' },
          { guard: 'canResume', target: 'sending' },
          { guard: 'mayHaveArrived', target: 'stuck.unknown' },
          { target: 'stuck.failed' },
        ],
      },
      sending: {
        entry: 'forgetFailure',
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
              guard: withOutput('isInDoubt'),
              target: 'stuck.unknown',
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
      stuck: {
        on: {
          'message.retry': { target: 'sending', actions: 'storeIfWiped' },
          'message.discard': 'discarded',
        },
        initial: 'failed',
        states: {
          failed: {
            invoke: { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
            on: {
              'live.restored': {
                guard: 'failedInOutage',
                target: '#delivery.sending',
                actions: 'storeIfWiped',
              },
            },
          },
          unknown: { entry: 'markUnknown' },
        },
      },
      sent: { type: 'final', entry: 'reportEnd' },
      discarded: { type: 'final', entry: ['removeFromStorage', 'reportEnd'] },
    },
  });
}

export type DeliveryRef = ActorRefFrom<ReturnType<typeof createDeliveryMachine>>;
