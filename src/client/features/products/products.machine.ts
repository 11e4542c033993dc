import {
  assertEvent,
  assign,
  enqueueActions,
  fromPromise,
  sendTo,
  setup,
  type ActorRefFrom,
} from 'xstate';
import { MAX_PAGE_SIZE, PAGE_SIZE } from '../../../contract/limits';
import { subscription, withEvent } from '../../model/actors';
import {
  createDeleteConfirmationMachine,
  type DeleteConfirmationRef,
  type DeleteReport,
} from '../../model/delete-confirmation.machine';
import type { Failure } from '../../model/failure';
import { toggled } from '../../model/guide';
import type { Live, LiveEvent } from '../../model/live';
import type { ListChange } from '../../model/paged-list';
import {
  createPagingMachine,
  listOf,
  type ListSource,
  type PagingRef,
  type PagingReport,
} from '../../model/paging.machine';
import type { Categories, Product, ProductFilter } from '../../model/ports/products';
import type { BulkAction } from './bulk/bulk-form';
import { createBulkMachine, type BulkReport } from './bulk/bulk.machine';
import {
  createProductFormMachine,
  type FormReport,
  type InProducts,
  type ProductFormRef,
} from './form/product-form.machine';
import { productsText as text } from './products.text';
import {
  EVERYTHING,
  NOTHING,
  placed,
  withoutRemoved,
  toBulkSelection,
  type Selection,
} from './selection';
import { createStockMachine, type StockRef } from './stock.machine';

interface Context {
  live: Live | null;
  paging: PagingRef<Product>;
  form: ProductFormRef;
  stock: StockRef;
  deleteConfirmation: DeleteConfirmationRef;
  /** What the search field holds. `filter` follows it when typing pauses. */
  query: string;
  filter: ProductFilter;
  /** A reload asks for as many as are shown, so that the page keeps its place. */
  firstPageSize: number;
  categories: Categories;
  selection: Selection;
  failure: Failure | null;
}

type Event =
  | { type: 'query.change'; query: string }
  | { type: 'category.choose'; category?: string }
  | { type: 'filter.reset' | 'products.reload' | 'selection.all' | 'selection.clear' }
  | { type: 'selection.toggle'; id: string }
  | { type: 'categories.outdated' }
  | { type: 'bulk.open'; action: BulkAction }
  | PagingReport<Product>
  | FormReport
  | BulkReport
  | DeleteReport
  | LiveEvent;

/**
 * «Товары», while it is shown: the filter and the selection, over one paged list that the live feed
 * keeps current. The form, the stock switches and the bulk dialog report to it.
 */
export const createProductsMachine = (ports: InProducts) =>
  setup({
    types: {
      input: {} as Pick<Context, 'live'>,
      context: {} as Context,
      events: {} as Event,
      children: {} as { bulk: 'bulk' },
    },
    actors: {
      subscription,
      paging: createPagingMachine<Product>(),
      form: createProductFormMachine(ports),
      bulk: createBulkMachine(ports),
      deleteConfirmation: createDeleteConfirmationMachine(
        ports,
        (id) => ports.products.remove(id),
        {
          tone: 'positive',
          title: text.removed,
        },
      ),
      readCategories: fromPromise<Categories>(({ signal }) => ports.products.categories(signal)),
      stock: createStockMachine(ports),
    },
    delays: { typingPause: 200, changesPause: 300 },
    guards: {
      isWhollyChanged: (_, event: LiveEvent) =>
        event.type !== 'live.changed' || event.changes.isCatalogueChanged,
    },
    actions: {
      applyFilter: enqueueActions(({ context, enqueue }, change: Partial<ProductFilter>) => {
        const filter = { ...context.filter, q: context.query.trim(), ...change };
        enqueue.assign({ filter, selection: NOTHING, firstPageSize: PAGE_SIZE, failure: null });
        enqueue.sendTo(context.paging, { type: 'list.distrust' });
        enqueue.sendTo(context.paging, { type: 'list.refresh' });
      }),
      reload: enqueueActions(({ context: { paging }, enqueue }) => {
        const firstPageSize = Math.min(
          Math.max(listOf(paging).items.length, PAGE_SIZE),
          MAX_PAGE_SIZE,
        );
        enqueue.assign({ firstPageSize, failure: null });
        enqueue.sendTo(paging, { type: 'list.distrust' });
        enqueue.sendTo(paging, { type: 'list.refresh' });
        enqueue.raise({ type: 'categories.outdated' });
      }),
      showChanges: enqueueActions(
        ({ context: { paging, filter, selection }, enqueue }, all: ListChange<Product>[]) => {
          if (all.length === 0) return;
          const changes = placed(all, listOf(paging), filter);
          enqueue.sendTo(paging, { type: 'list.changed', changes });
          // Only the server can tell whether the others match.
          if (changes.length < all.length) enqueue.raise({ type: 'products.reload' });
          enqueue.assign({ selection: withoutRemoved(selection, all) });
          enqueue.raise({ type: 'categories.outdated' });
        },
      ),
      // Its own place is at the end, which may be thousands of rows away.
      showOnTop: sendTo(
        ({ context }) => context.paging,
        (_, { product }: { product: Product }) => ({
          type: 'list.changed',
          changes: [{ put: { ...product, position: Number(product.id) } }],
        }),
      ),
      rescueCell: enqueueActions(({ context: { paging, form }, enqueue }) => {
        const edited = form.getSnapshot().context.target.product?.id;
        if (!listOf(paging).items.some(({ id }) => id === edited)) {
          enqueue.sendTo(form, { type: 'cell.hide' });
        }
      }),
      select: assign((_, selection: Selection) => ({ selection })),
    },
  }).createMachine({
    id: 'products',
    context: ({ input: { live }, spawn, self }) => {
      const source: ListSource<Product> = {
        async load({ page, signal }) {
          // The first page is asked for before this actor has a snapshot.
          await Promise.resolve();
          const { filter, firstPageSize } = self.getSnapshot().context;
          const limit = page === null ? firstPageSize : PAGE_SIZE;
          return ports.products.list({ ...filter, limit }, page, signal);
        },
        watch: () => undefined,
      };
      const input = { parent: self };
      const { query = '' } = ports.router.read();
      return {
        live,
        paging: spawn('paging', { id: 'paging', input: { ...input, source } }),
        form: spawn('form', { id: 'productForm', input }),
        stock: spawn('stock', { id: 'stock', input }),
        deleteConfirmation: spawn('deleteConfirmation', { id: 'deleteConfirmation', input }),
        query,
        filter: { q: query },
        firstPageSize: PAGE_SIZE,
        categories: [],
        selection: NOTHING,
        failure: null,
      };
    },
    invoke: { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
    on: {
      'page.loaded': { actions: [assign({ failure: null }), 'rescueCell'] },
      'list.changed': { actions: 'rescueCell' },
      'page.failed': { actions: assign({ failure: ({ event }) => event.failure }) },
      'products.reload': { actions: 'reload' },
      'live.*': [
        { guard: withEvent('isWhollyChanged'), actions: 'reload' },
        {
          actions: {
            type: 'showChanges',
            params: ({ event }) => (event.type === 'live.changed' ? event.changes.products : []),
          },
        },
      ],
      'product.added': { actions: withEvent('showOnTop') },
      'product.saved': {
        actions: { type: 'showChanges', params: ({ event }) => [{ put: event.product }] },
      },
      'delete.done': {
        actions: { type: 'showChanges', params: ({ event }) => [{ remove: event.id }] },
      },
      'selection.all': { actions: { type: 'select', params: EVERYTHING } },
      'selection.clear': { actions: { type: 'select', params: NOTHING } },
      'selection.toggle': {
        actions: {
          type: 'select',
          params: ({ context: { selection }, event }) => ({
            ...selection,
            ids: toggled(selection.ids, event.id),
          }),
        },
      },
    },
    type: 'parallel',
    states: {
      search: {
        on: {
          'query.change': {
            target: '.typing',
            actions: assign({ query: ({ event }) => event.query }),
          },
          'category.choose': {
            target: '.applied',
            actions: { type: 'applyFilter', params: ({ event: { category } }) => ({ category }) },
          },
          'filter.reset': {
            target: '.applied',
            actions: [
              assign({ query: '' }),
              { type: 'applyFilter', params: { category: undefined } },
            ],
          },
        },
        initial: 'applied',
        states: {
          applied: {},
          typing: {
            after: {
              typingPause: { target: 'applied', actions: { type: 'applyFilter', params: {} } },
            },
          },
        },
      },
      categories: {
        on: { 'categories.outdated': '.outdated' },
        initial: 'reading',
        states: {
          reading: {
            invoke: {
              id: 'readCategories',
              src: 'readCategories',
              onDone: {
                target: 'idle',
                actions: assign({ categories: ({ event }) => event.output }),
              },
              // The list fails with it and says so, and its retry reads these too.
              onError: 'idle',
            },
          },
          idle: {},
          outdated: { after: { changesPause: 'reading' } },
        },
      },
      bulk: {
        initial: 'closed',
        states: {
          closed: { on: { 'bulk.open': 'open' } },
          open: {
            invoke: {
              id: 'bulk',
              src: 'bulk',
              input: ({ context: { selection, filter }, event, self }) => {
                assertEvent(event, 'bulk.open');
                return {
                  parent: self,
                  action: event.action,
                  selection: toBulkSelection(selection, filter),
                };
              },
            },
            on: {
              'bulk.cancelled': 'closed',
              'bulk.applied': {
                target: 'closed',
                actions: [{ type: 'select', params: NOTHING }, 'reload'],
              },
            },
          },
        },
      },
    },
  });

export type ProductsMachine = ReturnType<typeof createProductsMachine>;
export type ProductsRef = ActorRefFrom<ProductsMachine>;
