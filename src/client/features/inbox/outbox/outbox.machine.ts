import { enqueueActions, fromCallback, not, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { OutgoingMessage, UnsentMessage } from '../../../model/message';
import type { Parent } from '../../../model/parent';
import {
  createDeliveryMachine,
  type DeliveryPorts,
  type DeliveryRef,
  type DeliveryReport,
} from './delivery.machine';

export type OutboxReport = Extract<DeliveryReport, { type: 'delivery.attempted' }>;

export interface Pending {
  message: OutgoingMessage;
  delivery: DeliveryRef;
}

interface Context {
  parent: Parent<OutboxReport>;
  /** Oldest first. */
  pending: readonly Pending[];
}

type Event =
  | { type: 'message.send'; message: OutgoingMessage }
  /** The server is seen to have these, whatever became of the replies. */
  | { type: 'messages.confirmed'; clientIds: readonly string[] }
  /** Another tab has sent or discarded it. */
  | { type: 'message.taken'; clientId: string }
  | { type: 'chat.removed'; chatId: string }
  | { type: 'connection.restored' }
  | DeliveryReport;

const idsInChat = ({ pending }: Context, chatId: string): string[] =>
  pending.filter(({ message }) => message.chatId === chatId).map(({ message }) => message.clientId);

/**
 * Owns every message that the server has not acknowledged, whichever chat is open. Each is stored
 * before it is sent and has a `delivery` actor until it is done. Tells the inbox of each attempt.
 */
export function createOutboxMachine(ports: DeliveryPorts) {
  const { unsent } = ports;

  return setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      delivery: createDeliveryMachine(ports),
      otherTabs: fromCallback(({ sendBack }) =>
        unsent.watchRemovals((clientId) => sendBack({ type: 'message.taken', clientId })),
      ),
    },
    guards: { hasPending: ({ context }) => context.pending.length > 0 },
    actions: {
      startDeliveries: enqueueActions(
        (
          { enqueue },
          { messages, isRestored }: { messages: UnsentMessage[]; isRestored: boolean },
        ) => {
          if (!isRestored) enqueue(() => messages.forEach(unsent.add));
          enqueue.assign({
            pending: ({ context, spawn, self }) => [
              ...context.pending,
              ...messages.map((message) => ({
                message,
                delivery: spawn('delivery', {
                  id: `delivery:${message.clientId}`,
                  input: { parent: self, message, isRestored },
                }),
              })),
            ],
          });
        },
      ),
      endDeliveries: enqueueActions(({ context, enqueue }, clientIds: readonly string[]) => {
        const ended = context.pending.filter(({ message }) => clientIds.includes(message.clientId));
        if (ended.length === 0) return;
        for (const { message, delivery } of ended) {
          enqueue(() => unsent.remove(message.clientId));
          enqueue.stopChild(delivery);
        }
        enqueue.assign({ pending: context.pending.filter((one) => !ended.includes(one)) });
      }),
      reportTaken: enqueueActions(({ context, enqueue }, clientId: string) => {
        const chatId = context.pending.find(({ message }) => message.clientId === clientId)?.message
          .chatId;
        if (chatId === undefined) return;
        enqueue.sendTo(context.parent, { type: 'delivery.attempted', chatId, message: null });
      }),
      resumeDeliveries: enqueueActions(({ context, enqueue }) => {
        for (const { delivery } of context.pending) {
          enqueue.sendTo(delivery, { type: 'connection.restored' });
        }
      }),
    },
  }).createMachine({
    id: 'outbox',
    context: ({ input }) => ({ ...input, pending: [] }),
    entry: {
      type: 'startDeliveries',
      params: () => ({ messages: unsent.all(), isRestored: true }),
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
      'delivery.attempted': {
        actions: sendTo(
          ({ context }) => context.parent,
          ({ event }) => event,
        ),
      },
    },
    initial: 'empty',
    states: {
      empty: { always: { guard: 'hasPending', target: 'holding' } },
      holding: {
        always: { guard: not('hasPending'), target: 'empty' },
        on: {
          'delivery.ended': {
            actions: { type: 'endDeliveries', params: ({ event }) => [event.clientId] },
          },
          'message.taken': {
            actions: [
              { type: 'reportTaken', params: ({ event }) => event.clientId },
              { type: 'endDeliveries', params: ({ event }) => [event.clientId] },
            ],
          },
          'messages.confirmed': {
            actions: { type: 'endDeliveries', params: ({ event }) => event.clientIds },
          },
          'chat.removed': {
            actions: {
              type: 'endDeliveries',
              params: ({ context, event }) => idsInChat(context, event.chatId),
            },
          },
          'connection.restored': { actions: 'resumeDeliveries' },
        },
      },
    },
  });
}

export type OutboxRef = ActorRefFrom<ReturnType<typeof createOutboxMachine>>;
