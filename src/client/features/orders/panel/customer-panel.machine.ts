import {
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  sendTo,
  setup,
  type ActorRefFrom,
} from 'xstate';
import type { Parent } from '../../../../browser/parent';
import { subscription, withEvent } from '../../../model/actors';
import type { Live, LiveEvent } from '../../../model/live';
import type { Customer, Order } from '../../../model/ports/orders';
import type { InOrders } from '../form/order-form.machine';
import { createOrderListMachine, type OrderListRef } from '../order-list.machine';
import { summaryOf } from '../order-wording';

export type CustomerPanelReport = { type: 'order.quoted'; text: string };

interface Input {
  parent: Parent<CustomerPanelReport>;
  live: Live;
}

interface Context extends Input {
  chatId: string | null;
  customer: Customer | null;
  /** By chat id: the open chat's, and those in which an order was left half written. */
  lists: ReadonlyMap<string, OrderListRef>;
}

type Event =
  | { type: 'chat.changed'; chatId: string | null }
  | { type: 'column.show' | 'column.hide' | 'tray.show' | 'tray.hide' | 'customer.retry' }
  | { type: 'order.quote'; order: Order }
  | { type: 'order.add'; order: Partial<Order> }
  | LiveEvent;

const hasDraft = (list: OrderListRef): boolean =>
  list.getSnapshot().context.form.getSnapshot().matches('open');

/**
 * The customer and their orders, beside whichever chat is open. A wide screen shows it as a column
 * until that is hidden, and a narrow one as a tray when asked. It sends up the summary to be quoted.
 */
export const createCustomerPanelMachine = (ports: InOrders) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      subscription,
      list: createOrderListMachine(ports),
      router: fromCallback(({ sendBack }) => {
        sendBack({ type: 'chat.changed', chatId: ports.router.read().chatId });
        return ports.router.watch(({ chatId }) => sendBack({ type: 'chat.changed', chatId }));
      }),
      readCustomer: fromPromise<Customer, string>(({ input, signal }) =>
        ports.orders.customer(input, signal),
      ),
    },
    // The chat's messages are fetched and drawn first.
    delays: { messagesFirst: 100 },
    guards: {
      hasNoChat: ({ context }) => context.chatId === null,
      isAnotherChat: ({ context }, { chatId }: Pick<Context, 'chatId'>) =>
        chatId !== context.chatId,
      isAboutChat: ({ context }, event: LiveEvent) =>
        event.type !== 'live.changed' ||
        event.changes.chats.some(
          (change) => 'remove' in change || change.put.id === context.chatId,
        ),
    },
    actions: {
      switchChat: enqueueActions(({ context, enqueue }, { chatId }: Pick<Context, 'chatId'>) => {
        const lists = new Map([...context.lists].filter(([, list]) => hasDraft(list)));
        for (const [id, list] of context.lists) if (!lists.has(id)) enqueue.stopChild(list);
        enqueue.assign({ chatId, customer: null, lists });
      }),
      startList: assign(({ context: { chatId, live, lists }, spawn }) => {
        if (chatId === null || lists.has(chatId)) return {};
        const input = { live, filter: { chatId } };
        const list = spawn('list', { id: `orderList:${chatId}`, input });
        return { lists: new Map(lists).set(chatId, list) };
      }),
      openForm: enqueueActions(({ context, enqueue }, { order }: { order: Partial<Order> }) => {
        const form = context.lists.get(context.chatId ?? '')?.getSnapshot().context.form;
        if (form) enqueue.sendTo(form, { type: 'form.open', order });
      }),
      dropErased: enqueueActions(({ context, enqueue }, event: LiveEvent) => {
        const lists = new Map(context.lists);
        for (const change of event.type === 'live.changed' ? event.changes.chats : []) {
          if (!('remove' in change) || !lists.has(change.remove)) continue;
          enqueue.stopChild(lists.get(change.remove)!);
          lists.delete(change.remove);
        }
        if (lists.size < context.lists.size) enqueue.assign({ lists });
      }),
      quote: sendTo(
        ({ context }) => context.parent,
        (_, { order }: { order: Order }) => ({ type: 'order.quoted', text: summaryOf(order) }),
      ),
    },
  }).createMachine({
    id: 'customerPanel',
    context: ({ input }) => ({ ...input, chatId: null, customer: null, lists: new Map() }),
    invoke: [
      { id: 'router', src: 'router' },
      { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
    ],
    type: 'parallel',
    states: {
      customer: {
        on: {
          'chat.changed': {
            guard: withEvent('isAnotherChat'),
            target: '.yielding',
            actions: withEvent('switchChat'),
          },
          'live.*': {
            guard: withEvent('isAboutChat'),
            target: '.asking',
            actions: withEvent('dropErased'),
          },
          'order.quote': { actions: withEvent('quote') },
          'order.add': { actions: ['startList', withEvent('openForm')] },
        },
        initial: 'none',
        states: {
          none: {},
          yielding: {
            after: { messagesFirst: { target: 'asking', actions: 'startList' } },
            // The customer is about to be read anyway.
            on: { 'live.*': { actions: withEvent('dropErased') } },
          },
          asking: { always: [{ guard: 'hasNoChat', target: 'none' }, { target: 'reading' }] },
          reading: {
            invoke: {
              id: 'readCustomer',
              src: 'readCustomer',
              input: ({ context }) => context.chatId ?? '',
              onDone: {
                target: 'known',
                actions: assign({ customer: ({ event }) => event.output }),
              },
              onError: 'failed',
            },
          },
          known: {},
          failed: { on: { 'customer.retry': 'reading' } },
        },
      },
      column: {
        initial: 'shown',
        states: {
          shown: { on: { 'column.hide': 'hidden' } },
          hidden: { on: { 'column.show': 'shown' } },
        },
      },
      tray: {
        initial: 'hidden',
        states: {
          hidden: { on: { 'tray.show': 'shown' } },
          // It would cover the composer that the summary has just gone into.
          shown: {
            on: { 'tray.hide': 'hidden', 'order.quote': 'hidden', 'chat.changed': 'hidden' },
          },
        },
      },
    },
  });

export type CustomerPanelMachine = ReturnType<typeof createCustomerPanelMachine>;
export type CustomerPanelRef = ActorRefFrom<CustomerPanelMachine>;
