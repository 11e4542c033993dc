import { assign, fromCallback, sendTo, setup, type ActorRefFrom } from 'xstate';
import { withEvent } from '../../model/actors';
import type { Live } from '../../model/live';
import type { Route } from '../../model/route';
import type { InOrders } from './form/order-form.machine';
import { createOrderListMachine, type OrderListRef } from './order-list.machine';
import { filterOf, isView, viewUrl } from './views';

interface Context {
  list: OrderListRef;
  view: string;
  /** What the search field holds. The list follows it when typing pauses. */
  query: string;
}

type Event =
  | { type: 'view.choose' | 'view.changed'; view: string }
  | { type: 'query.change'; query: string }
  | { type: 'orders.print' | 'orders.export' };

const viewOf = ({ view = '' }: Route): string => (isView(view) ? view : 'new');

/** «Заказы», while it is shown: the view, which stands in the address, and the search. */
export const createOrdersScreenMachine = (ports: InOrders) =>
  setup({
    types: { input: {} as { live: Live | null }, context: {} as Context, events: {} as Event },
    actors: {
      list: createOrderListMachine(ports),
      router: fromCallback(({ sendBack }) =>
        ports.router.watch((route) => {
          if (route.screen === 'orders') sendBack({ type: 'view.changed', view: viewOf(route) });
        }),
      ),
    },
    delays: { typingPause: 200 },
    guards: { isView: (_, { view }: { view: string }) => isView(view) },
    actions: {
      takeView: assign((_, { view }: { view: string }) => ({ view, query: '' })),
      showInAddress: (_, { view }: { view: string }) => ports.router.go(viewUrl(view)),
      applyFilter: sendTo(
        ({ context }) => context.list,
        ({ context }) => ({ type: 'filter.change', filter: filterOf(context.view, context.query) }),
      ),
      print: () => ports.orders.print(),
      download: ({ context }) => ports.orders.download(context.list.getSnapshot().context.filter),
    },
  }).createMachine({
    id: 'ordersScreen',
    context: ({ input: { live }, spawn }) => {
      const view = viewOf(ports.router.read());
      const input = { live, filter: filterOf(view, '') };
      return { view, query: '', list: spawn('list', { id: 'orderList', input }) };
    },
    invoke: { id: 'router', src: 'router' },
    on: {
      'view.choose': { guard: withEvent('isView'), actions: withEvent('showInAddress') },
      'view.changed': { target: '.applied', actions: [withEvent('takeView'), 'applyFilter'] },
      'query.change': { target: '.typing', actions: assign({ query: ({ event }) => event.query }) },
      'orders.print': { actions: 'print' },
      'orders.export': { actions: 'download' },
    },
    initial: 'applied',
    states: {
      applied: {},
      typing: { after: { typingPause: { target: 'applied', actions: 'applyFilter' } } },
    },
  });

export type OrdersScreenMachine = ReturnType<typeof createOrdersScreenMachine>;
export type OrdersScreenRef = ActorRefFrom<OrdersScreenMachine>;
