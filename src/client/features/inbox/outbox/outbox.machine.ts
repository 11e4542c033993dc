import { assign, emit, enqueueActions, fromCallback, not, setup, type ActorRefFrom } from 'xstate';
import { subscription, withEvent } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import type { Live, LiveEvent } from '../../../model/live';
import type { Message, OutgoingMessage } from '../../../model/message';
import type { ListChange } from '../../../model/paged-list';
import type { Ports } from '../../../model/ports/ports';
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
  | { type: 'storage.changed'; clientId: string }
  | { type: 'operator.changed' }
  | DeliveryReport
  | LiveEvent
  | ChatStoreEvent;

type Ended = readonly { clientId: string | null }[];

const takeUpStored = { type: 'startDeliveries', params: null } as const;
const resumeQueues = { type: 'tellDeliveries', params: 'queue.resume' } as const;
const moveQueues = { type: 'tellDeliveries', params: 'queue.moved' } as const;

/**
 * Owns every message of this operator's that the server has not acknowledged, whichever chat is
 * open. Each is stored before it is sent and has a `delivery` actor until it is done. Announces each
 * attempt and end.
 */
export const createOutboxMachine = (ports: DeliveryPorts & Pick<Ports, 'writers'>) =>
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
        ports.unsent.watch((clientId) => sendBack({ type: 'storage.changed', clientId })),
      ),
    },
    delays: { retryPause: 10_000 },
    guards: {
      // Without a parameter here, TypeScript settles the actions' types too early.
      deduplicates: (_) => ports.chats.deduplicates,
      hasPending: ({ context }) => context.pending.length > 0,
      isRemoved: (_, { clientId }: { clientId: string }) => !ports.unsent.get(clientId),
    },
    actions: {
      // Storage is written at once, since the deliveries that are spawned next are read from it.
      store: enqueueActions((_, { message }: { message: OutgoingMessage }) => {
        // Later than all that wait, even if the clock was set back.
        const createdAt = Math.max(
          message.createdAt,
          (ports.unsent.all().at(-1)?.createdAt ?? 0) + 1,
        );
        const operatorId = ports.writers.current() ?? undefined;
        ports.unsent.add({ ...message, createdAt, operatorId, status: 'queued' });
      }),
      /** Takes up what is stored and has no delivery here, such as what a closed tab has left. */
      startDeliveries: assign(({ context: { pending }, spawn, self }, typedId: string | null) => {
        const started = ports.unsent
          .all()
          .filter(({ clientId }) => !pending.some(({ message }) => message.clientId === clientId))
          .filter(({ clientId }) => ports.chats.deduplicates || clientId === (typedId ?? clientId))
          .map((message) => ({
            message,
            delivery: spawn('delivery', {
              id: `delivery:${message.clientId}`,
              input: { parent: self, message, isRestored: message.clientId !== typedId },
            }),
          }));
        const all = [...pending, ...started];
        return {
          pending: all.sort((one, other) => one.message.createdAt - other.message.createdAt),
        };
      }),
      stopDeliveries: enqueueActions(({ context, enqueue }) => {
        for (const { delivery } of context.pending) enqueue.stopChild(delivery);
        enqueue.assign({ pending: [] });
      }),
      tellDeliveries: enqueueActions(
        ({ context, enqueue }, type: 'queue.resume' | 'queue.moved') => {
          for (const { delivery } of context.pending) {
            if (delivery.getSnapshot().status === 'active') enqueue.sendTo(delivery, { type });
          }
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
    entry: takeUpStored,
    invoke: [
      { id: 'otherTabs', src: 'otherTabs' },
      { id: 'news', src: 'subscription', input: ({ context }) => [context.live, context.store] },
    ],
    on: {
      'message.send': {
        actions: [
          resumeQueues,
          withEvent('store'),
          { type: 'startDeliveries', params: ({ event }) => event.message.clientId },
        ],
      },
      'live.restored': { actions: [resumeQueues, takeUpStored] },
      'operator.changed': { actions: ['stopDeliveries', takeUpStored] },
    },
    initial: 'empty',
    states: {
      empty: {
        always: { guard: 'hasPending', target: 'holding' },
        after: {
          retryPause: {
            guard: 'deduplicates',
            target: 'empty',
            reenter: true,
            actions: takeUpStored,
          },
        },
      },
      holding: {
        always: { guard: not('hasPending'), target: 'empty' },
        // Requests may fail while the socket stays up, and then no outage ever ends.
        after: {
          retryPause: {
            guard: 'deduplicates',
            target: 'holding',
            reenter: true,
            actions: [resumeQueues, takeUpStored, moveQueues],
          },
        },
        on: {
          'delivery.attempted': {
            target: 'holding',
            reenter: true,
            actions: [withEvent('announce'), moveQueues],
          },
          'delivery.ended': {
            actions: [{ type: 'endDeliveries', params: ({ event }) => [event] }, moveQueues],
          },
          'storage.changed': [
            { guard: withEvent('isRemoved'), actions: [withEvent('endTaken'), moveQueues] },
            { actions: moveQueues },
          ],
          'messages.fetched': {
            actions: [{ type: 'endDeliveries', params: ({ event }) => event.messages }, moveQueues],
          },
          'live.changed': {
            actions: [
              {
                type: 'endDeliveries',
                params: ({ event }) => event.changes.messages.map(({ message }) => message),
              },
              moveQueues,
            ],
          },
          'chats.changed': { actions: { type: 'endErased', params: ({ event }) => event.changes } },
        },
      },
    },
  });

export type OutboxRef = ActorRefFrom<ReturnType<typeof createOutboxMachine>>;
