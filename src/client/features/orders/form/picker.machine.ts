import { assign, enqueueActions, fromPromise, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';
import type { Product, ProductsPort } from '../../../model/ports/products';
import { freeLine, productLine, type Line } from './order-draft';

export type PickerReport = { type: 'line.picked'; line: Line };

interface Context {
  parent: Parent<PickerReport>;
  query: string;
  found: readonly Product[];
}

type Event =
  | { type: 'query.change'; query: string }
  /** Enter: the first product that was found. */
  | { type: 'query.submit' }
  /** Without a product, what was typed becomes a line of its own. */
  | { type: 'line.pick'; product?: Product };

const MAX_FOUND = 6;

/** Looks through the catalogue as the operator types, and tells the form which line to add. */
export const createPickerMachine = ({ products }: { products: ProductsPort }) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      search: fromPromise<readonly Product[], string>(
        async ({ input: q, signal }) =>
          (await products.list({ q, limit: MAX_FOUND }, null, signal)).items,
      ),
    },
    delays: { typingPause: 150 },
    guards: { isBlank: ({ context }) => context.query.trim() === '' },
    actions: {
      pick: enqueueActions(({ context, enqueue }, product: Product | undefined) => {
        const line = product ? productLine(product) : freeLine(context.query.trim());
        enqueue.sendTo(context.parent, { type: 'line.picked', line });
        enqueue.assign({ query: '' });
      }),
      forgetFound: assign({ found: [] }),
    },
  }).createMachine({
    id: 'picker',
    context: ({ input }) => ({ ...input, query: '', found: [] }),
    on: {
      'query.change': { target: '.typing', actions: assign({ query: ({ event }) => event.query }) },
      'line.pick': {
        target: '.idle',
        actions: { type: 'pick', params: ({ event }) => event.product },
      },
    },
    initial: 'idle',
    states: {
      idle: { entry: 'forgetFound' },
      typing: { always: { guard: 'isBlank', target: 'idle' }, after: { typingPause: 'searching' } },
      searching: {
        invoke: {
          id: 'search',
          src: 'search',
          input: ({ context }) => context.query,
          onDone: { target: 'searched', actions: assign({ found: ({ event }) => event.output }) },
          onError: 'failed',
        },
      },
      searched: {
        on: {
          'query.submit': {
            target: 'idle',
            actions: { type: 'pick', params: ({ context }) => context.found[0] },
          },
        },
      },
      failed: { entry: 'forgetFound', on: { 'query.submit': 'searching' } },
    },
  });

export type PickerRef = ActorRefFrom<ReturnType<typeof createPickerMachine>>;
