import { assign, fromCallback, raise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { withEvent } from '../../model/actors';
import type { Live } from '../../model/live';
import type { Route } from '../../model/route';
import type { InOrders } from './form/order-form.machine';
import { createOrderListMachine, type OrderListRef } from './order-list.machine';
import { orderText } from './orders.text';
import { filterOf, isDate, isView, viewUrl } from './views';

interface Context {
  list: OrderListRef;
  view: string;
  /** What the search field holds. The list follows it when typing pauses. */
  query: string;
  /** What the day field holds. The list follows it once its year is whole. */
  day: string;
}

type Event =
  | { type: 'view.choose'; view: string }
  | { type: 'route.changed'; route: Route }
  | { type: 'day.type'; day: string }
  | { type: 'query.change'; query: string }
  | { type: 'orders.print' | 'orders.export' };

/** One order, as a push names it, is shown by a search for its number. */
const choiceIn = ({ view = '', number = '' }: Route): Omit<Context, 'list'> => ({
  view: isView(view) ? view : 'new',
  query: /^\d{1,9}$/.test(number) ? orderText.number(Number(number)) : '',
  day: isDate(view) ? view : '',
});

/** «Заказы», while it is shown: the view, which stands in the address, and the search. */
export const createOrdersScreenMachine = (ports: InOrders) =>
  setup({
    types: { input: {} as { live: Live | null }, context: {} as Context, events: {} as Event },
    actors: {
      list: createOrderListMachine(ports),
      router: fromCallback(({ sendBack }) =>
        ports.router.watch((route) => {
          if (route.screen === 'orders') sendBack({ type: 'route.changed', route });
        }),
      ),
    },
    delays: { typingPause: 200 },
    guards: { isView: (_, { view }: { view: string }) => isView(view) },
    actions: {
      takeRoute: assign((_, { route }: { route: Route }) => choiceIn(route)),
      takeDay: assign((_, { day }: { day: string }) => ({ day })),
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
      const choice = choiceIn(ports.router.read());
      const input = { live, filter: filterOf(choice.view, choice.query) };
      return { ...choice, list: spawn('list', { id: 'orderList', input }) };
    },
    invoke: { id: 'router', src: 'router' },
    on: {
      'view.choose': { guard: withEvent('isView'), actions: withEvent('showInAddress') },
      'day.type': {
        actions: [
          withEvent('takeDay'),
          raise(({ event }) => ({ type: 'view.choose', view: event.day })),
        ],
      },
      'route.changed': { target: '.applied', actions: [withEvent('takeRoute'), 'applyFilter'] },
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
