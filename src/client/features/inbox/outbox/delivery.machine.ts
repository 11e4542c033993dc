import { assign, enqueueActions, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureOf, isOutage, type Failure } from '../../../model/failure';
import { provisionalCopy, type Message, type UnsentMessage } from '../../../model/message';
import type { Parent } from '../../../model/parent';
import type { Ports } from '../../../model/ports/ports';
import { deliver, type DeliverPorts, type Outcome } from './deliver';
import { outboxToasts } from './outbox.text';

export type DeliveryPorts = DeliverPorts & Pick<Ports, 'demo' | 'notify'>;

export type DeliveryReport =
  /** `message` is what now stands in the chat, or null if it failed or another tab took it. */
  | { type: 'delivery.attempted'; chatId: string; message: Message | null }
  | { type: 'delivery.ended'; clientId: string };

interface Input {
  parent: Parent<DeliveryReport>;
  message: UnsentMessage;
  /** Whether it was found in storage rather than typed just now. */
  isRestored: boolean;
}

interface Context extends Input {
  failure: Failure | null;
}

type Event =
  { type: 'message.retry' } | { type: 'message.discard' } | { type: 'connection.restored' };

/**
 * Sees one message through to the server, and tells the outbox of each attempt. It repeats an
 * attempt unasked only where the server deduplicates.
 */
export function createDeliveryMachine(ports: DeliveryPorts) {
  const { chats, unsent, demo, notify } = ports;

  return setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      deliver: fromPromise<Outcome, UnsentMessage>(({ input }) => deliver(ports, input)),
    },
    guards: {
      isNew: ({ context }) => !context.isRestored,
      canResume: ({ context: { message } }) =>
        chats.deduplicates && (message.status === 'queued' || message.status === 'sending'),
      mayHaveArrived: ({ context: { message } }) =>
        message.status === 'sending' || message.status === 'unknown',
      failedInOutage: ({ context: { failure } }) =>
        chats.deduplicates && failure !== null && isOutage(failure),
    },
    actions: {
      noteOutcome: enqueueActions(({ context: { parent, message }, enqueue }, outcome: Outcome) => {
        const { chatId } = message;
        const sent = outcome.kind === 'sent' ? (outcome.stored ?? provisionalCopy(message)) : null;
        enqueue.sendTo(parent, { type: 'delivery.attempted', chatId, message: sent });

        if ('failure' in outcome) {
          enqueue.assign({ failure: outcome.failure });
          enqueue(() => notify(outboxToasts.failed(outcome.failure, outcome.kind === 'unknown')));
        } else if (sent && demo?.has(chatId)) {
          enqueue(() => notify(outboxToasts.sentInDemo));
        }
      }),
      forgetFailure: assign({ failure: null }),
      noteDoubt: assign({ message: ({ context }) => ({ ...context.message, status: 'unknown' }) }),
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
              guard: ({ event }) => event.output.kind === 'failed',
              target: 'stuck.failed',
              actions: { type: 'noteOutcome', params: ({ event }) => event.output },
            },
            {
              guard: ({ event }) => event.output.kind === 'unknown',
              target: 'stuck.unknown',
              actions: { type: 'noteOutcome', params: ({ event }) => event.output },
            },
            {
              target: 'sent',
              actions: { type: 'noteOutcome', params: ({ event }) => event.output },
            },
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
            on: {
              'connection.restored': {
                guard: 'failedInOutage',
                target: '#delivery.sending',
                actions: 'storeIfWiped',
              },
            },
          },
          unknown: { entry: 'noteDoubt' },
        },
      },
      sent: { type: 'final', entry: 'reportEnd' },
      discarded: { type: 'final', entry: ['removeFromStorage', 'reportEnd'] },
    },
  });
}

export type DeliveryRef = ActorRefFrom<ReturnType<typeof createDeliveryMachine>>;
