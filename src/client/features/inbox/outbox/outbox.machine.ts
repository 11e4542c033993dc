import { emit, enqueueActions, fromCallback, not, setup, type ActorRefFrom } from 'xstate';
import { subscription, withEvent } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import type { Live, LiveEvent } from '../../../model/live';
import type { Message, OutgoingMessage, UnsentMessage } from '../../../model/message';
import type { ListChange } from '../../../model/paged-list';
import type { ChatStoreEvent, ChatStoreRef } from '../chat-store/chat-store.machine';
import {
  createDeliveryMachine,
  type DeliveryPorts,
  type DeliveryRef,
  type DeliveryReport,
} from './delivery.machine';

export type OutboxEvent = DeliveryReport;

export interface Pending {
  message: OutgoingMessage;
  delivery: DeliveryRef;
}

interface Input {
  live: Live | null;
  store: ChatStoreRef;
}

interface Context extends Input {
  /** Oldest first. */
  pending: readonly Pending[];
}

type Event =
  | { type: 'message.send'; message: OutgoingMessage }
  /** The server is seen to have these, whatever became of the replies. */
  | { type: 'messages.fetched'; messages: readonly Message[] }
  /** Another tab has sent or discarded it. */
  | { type: 'message.taken'; clientId: string }
  | DeliveryReport
  | LiveEvent
  | ChatStoreEvent;

type Ended = readonly { clientId: string | null }[];

/**
 * Owns every message that the server has not acknowledged, whichever chat is open. Each is stored
 * before it is sent and has a `delivery` actor until it is done. Announces each attempt and end.
 */
export const createOutboxMachine = (ports: DeliveryPorts) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Context,
      events: {} as Event,
      emitted: {} as OutboxEvent,
    },
    actors: {
      subscription,
      delivery: createDeliveryMachine(ports),
      otherTabs: fromCallback(({ sendBack }) =>
        ports.unsent.watchRemovals((clientId) => sendBack({ type: 'message.taken', clientId })),
      ),
    },
    guards: { hasPending: ({ context }) => context.pending.length > 0 },
    actions: {
      startDeliveries: enqueueActions(
        (
          { enqueue },
          { messages, isRestored }: { messages: UnsentMessage[]; isRestored: boolean },
        ) => {
          if (!isRestored) enqueue(() => messages.forEach(ports.unsent.add));
          enqueue.assign({
            pending: ({ context, spawn, self }) => [
              ...context.pending,
              ...messages.map((message) => ({
                message,
                delivery: spawn('delivery', {
                  id: `delivery:${message.clientId}`,
                  input: { parent: self, live: context.live, message, isRestored },
                }),
              })),
            ],
          });
        },
      ),
      endDeliveries: enqueueActions(({ context, enqueue }, messages: Ended) => {
        const ids = new Set(messages.map(({ clientId }) => clientId));
        const ended = context.pending.filter(({ message }) => ids.has(message.clientId));
        if (ended.length === 0) return;
        enqueue.assign({ pending: context.pending.filter((one) => !ended.includes(one)) });
        for (const { message, delivery } of ended) {
          enqueue(() => ports.unsent.remove(message.clientId));
          enqueue.stopChild(delivery);
          enqueue.emit({ type: 'delivery.ended', clientId: message.clientId });
        }
      }),
      announce: emit((_, event: OutboxEvent) => event),
      // Seen from here, another tab's send or discard is an attempt of unknown outcome.
      endTaken: enqueueActions(({ context, enqueue }, { clientId }: { clientId: string }) => {
        const taken = context.pending.find(({ message }) => message.clientId === clientId);
        if (!taken) return;
        const { chatId } = taken.message;
        enqueue.emit({ type: 'delivery.attempted', clientId, chatId, message: null });
        enqueue.raise({ type: 'delivery.ended', clientId });
      }),
      endErased: enqueueActions(({ context, enqueue }, changes: readonly ListChange<Chat>[]) => {
        const erased = changes.flatMap((one) => ('remove' in one ? one.remove : []));
        for (const { message } of context.pending) {
          if (erased.includes(message.chatId))
            enqueue.raise({ type: 'delivery.ended', clientId: message.clientId });
        }
      }),
    },
  }).createMachine({
    id: 'outbox',
    context: ({ input }) => ({ ...input, pending: [] }),
    entry: {
      type: 'startDeliveries',
      params: () => ({ messages: ports.unsent.all(), isRestored: true }),
    },
    invoke: { id: 'otherTabs', src: 'otherTabs' },
    on: {
      'message.send': {
        actions: {
          type: 'startDeliveries',
          params: ({ event }) => ({
            messages: [{ ...event.message, status: 'queued' }],
            isRestored: false,
          }),
        },
      },
    },
    initial: 'empty',
    states: {
      empty: { always: { guard: 'hasPending', target: 'holding' } },
      holding: {
        invoke: {
          id: 'news',
          src: 'subscription',
          input: ({ context }) => [context.live, context.store],
        },
        always: { guard: not('hasPending'), target: 'empty' },
        on: {
          'delivery.attempted': { actions: withEvent('announce') },
          'delivery.ended': { actions: { type: 'endDeliveries', params: ({ event }) => [event] } },
          'message.taken': { actions: withEvent('endTaken') },
          'messages.fetched': {
            actions: { type: 'endDeliveries', params: ({ event }) => event.messages },
          },
          'live.changed': {
            actions: {
              type: 'endDeliveries',
              params: ({ event }) => event.changes.messages.map(({ message }) => message),
            },
          },
          'chats.changed': { actions: { type: 'endErased', params: ({ event }) => event.changes } },
        },
      },
    },
  });

export type OutboxRef = ActorRefFrom<ReturnType<typeof createOutboxMachine>>;
