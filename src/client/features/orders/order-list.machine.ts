import { assign, enqueueActions, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { MAX_PAGE_SIZE, PAGE_SIZE } from '../../../contract/limits';
import { subscription, withEvent, withOutput } from '../../model/actors';
import type { Failure } from '../../model/failure';
import type { Live, LiveEvent } from '../../model/live';
import { isSame } from '../../model/paged-list';
import {
  createPagingMachine,
  listOf,
  type ListSource,
  type PagingRef,
  type PagingReport,
} from '../../model/paging.machine';
import type { Order, OrderFilter, OrdersOverview } from '../../model/ports/orders';
import {
  createOrderFormMachine,
  type InOrders,
  type OrderFormRef,
  type OrderReport,
} from './form/order-form.machine';
import { createMarksMachine, type MarksRef } from './marks.machine';
import { isOneDay } from './views';

interface Context {
  live: Live | null;
  filter: OrderFilter;
  paging: PagingRef<Order>;
  form: OrderFormRef;
  marks: MarksRef;
  /** A reload asks for as many as are shown, so that the page keeps its place. */
  firstPageSize: number;
  /** Whether a page has come for this filter, so that a reload does not hide «none». */
  isAnswered: boolean;
  overview: OrdersOverview | null;
  failure: Failure | null;
}

type Event =
  | { type: 'filter.change'; filter: OrderFilter }
  | { type: 'orders.reload' | 'overview.refresh' }
  | OrderReport
  | PagingReport<Order>
  | LiveEvent;

/** A sleeping phone stops timers, so no timer is trusted with the whole wait for midnight. */
const MAX_CLOCK_PAUSE_MS = 60_000;

/**
 * The orders that meet a filter, with the shop's day and sums, fetched anew whenever any order
 * changes. One day is loaded to its end, so that it prints whole. The form and the marks report to it.
 */
export const createOrderListMachine = (ports: InOrders) =>
  setup({
    types: {
      input: {} as Pick<Context, 'live' | 'filter'>,
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      subscription,
      paging: createPagingMachine<Order>(),
      form: createOrderFormMachine(ports),
      marks: createMarksMachine(ports),
      readOverview: fromPromise<OrdersOverview, OrderFilter>(({ input, signal }) =>
        ports.orders.overview(isOneDay(input) ? input.day! : 'today', signal),
      ),
    },
    delays: {
      changesPause: 300,
      retryPause: 5_000,
      clockPause: ({ context }) =>
        Math.min(context.overview?.msToMidnight ?? Infinity, MAX_CLOCK_PAUSE_MS),
    },
    guards: {
      isAnotherFilter: ({ context }, { filter }: Pick<Context, 'filter'>) =>
        !isSame(filter, context.filter),
      // The shop's settings hold its clock and its tariff.
      isAboutOrders: (_, event: LiveEvent) =>
        event.type !== 'live.changed' || event.changes.areOrdersChanged || !!event.changes.shop,
    },
    actions: {
      takeFilter: enqueueActions(({ context, enqueue }, { filter }: Pick<Context, 'filter'>) => {
        enqueue.assign({ filter, firstPageSize: PAGE_SIZE, isAnswered: false });
        // One day's orders must never stand under another's name.
        enqueue.sendTo(context.paging, { type: 'list.replace', items: [] });
      }),
      keepPlace: assign({
        firstPageSize: ({ context }) =>
          Math.min(Math.max(listOf(context.paging).items.length, PAGE_SIZE), MAX_PAGE_SIZE),
      }),
      fetchAnew: enqueueActions(({ context: { paging }, enqueue }) => {
        enqueue.assign({ failure: null });
        enqueue.sendTo(paging, { type: 'list.distrust' });
        enqueue.sendTo(paging, { type: 'list.refresh' });
        enqueue.raise({ type: 'overview.refresh' });
      }),
      loadRestOfDay: enqueueActions(({ context: { paging, filter }, enqueue }) => {
        if (isOneDay(filter)) enqueue.sendTo(paging, { type: 'list.more' });
      }),
      // Only the server can tell where it now belongs, so until the reload it stays in its place.
      showInPlace: enqueueActions(
        ({ context: { paging }, enqueue }, { order }: { order: Order }) => {
          const shown = listOf(paging).items.find(({ id }) => id === order.id);
          if (!shown) return;
          const changes = [{ put: { ...order, position: shown.position } }];
          enqueue.sendTo(paging, { type: 'list.changed', changes });
        },
      ),
      takeOverview: enqueueActions(({ context, enqueue }, overview: OrdersOverview) => {
        enqueue.assign({ overview });
        const hasDayTurned = context.overview !== null && context.overview.today !== overview.today;
        if (hasDayTurned) enqueue.raise({ type: 'orders.reload' });
      }),
    },
  }).createMachine({
    id: 'orderList',
    context: ({ input, spawn, self }) => {
      const source: ListSource<Order> = {
        async load({ page, signal }) {
          // The first page is asked for before this actor has a snapshot.
          await Promise.resolve();
          const { filter, firstPageSize } = self.getSnapshot().context;
          const laterPageSize = isOneDay(filter) ? MAX_PAGE_SIZE : PAGE_SIZE;
          const limit = page === null ? firstPageSize : laterPageSize;
          return ports.orders.list({ ...filter, limit }, page, signal);
        },
        watch: () => undefined,
      };
      return {
        ...input,
        paging: spawn('paging', { id: 'paging', input: { parent: self, source } }),
        form: spawn('form', {
          id: 'orderForm',
          input: { parent: self, place: input.filter.chatId ?? null },
        }),
        marks: spawn('marks', { id: 'marks', input: { parent: self } }),
        firstPageSize: PAGE_SIZE,
        isAnswered: false,
        overview: null,
        failure: null,
      };
    },
    invoke: { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
    on: {
      'page.loaded': { actions: [assign({ failure: null, isAnswered: true }), 'loadRestOfDay'] },
      'page.failed': { actions: assign({ failure: ({ event }) => event.failure }) },
      'orders.reload': { actions: ['keepPlace', 'fetchAnew'] },
      'filter.change': {
        guard: withEvent('isAnotherFilter'),
        actions: [withEvent('takeFilter'), 'fetchAnew'],
      },
    },
    type: 'parallel',
    states: {
      orders: {
        initial: 'current',
        states: {
          current: {
            on: {
              'live.*': { guard: withEvent('isAboutOrders'), target: 'outdated' },
              'orders.outdated': 'outdated',
              'order.saved': { target: 'outdated', actions: withEvent('showInPlace') },
            },
          },
          outdated: {
            on: { 'order.saved': { actions: withEvent('showInPlace') } },
            after: { changesPause: { target: 'current', actions: ['keepPlace', 'fetchAnew'] } },
          },
        },
      },
      overview: {
        on: { 'overview.refresh': '.reading' },
        initial: 'reading',
        states: {
          reading: {
            invoke: {
              id: 'readOverview',
              src: 'readOverview',
              input: ({ context }) => context.filter,
              onDone: { target: 'known', actions: withOutput('takeOverview') },
              onError: 'failed',
            },
          },
          known: { after: { clockPause: 'reading' } },
          failed: { after: { retryPause: 'reading' } },
        },
      },
    },
  });

export type OrderListRef = ActorRefFrom<ReturnType<typeof createOrderListMachine>>;
