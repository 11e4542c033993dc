import { assign, fromPromise, setup } from 'xstate';
import { withEvent, withOutput } from '../../../model/actors';
import { refusalCodeOf } from '../../../model/failure';
import type { ProductsPort } from '../../../model/ports/products';

/** By id. Null for a product that has been deleted. */
type Names = ReadonlyMap<string, string | null>;

interface Context {
  names: Names;
  /** The ids that are not read again when a message scrolls back into view. */
  fresh: ReadonlySet<string>;
  wanted: readonly string[];
}

type Event = { type: 'names.want'; ids: readonly string[] };

async function nameOf(products: ProductsPort, id: string): Promise<[string, string | null]> {
  try {
    return [id, (await products.read(id)).name];
  } catch (error) {
    if (refusalCodeOf(error) !== 'product_not_found') throw error;
    return [id, null];
  }
}

/** The names of the products that the assistant's messages cite, read as those come on screen. */
export const createProductNamesMachine = (products: ProductsPort) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      read: fromPromise<Names, readonly string[]>(
        async ({ input }) => new Map(await Promise.all(input.map((id) => nameOf(products, id)))),
      ),
    },
    delays: { retryInterval: 10_000, freshFor: 10_000 },
    guards: { isWanted: ({ context }) => context.wanted.length > 0 },
    actions: {
      want: assign(({ context: { wanted, fresh } }, { ids }: Event) => ({
        wanted: [...new Set([...wanted, ...ids.filter((id) => !fresh.has(id))])],
      })),
      takeNames: assign(({ context: { names, fresh, wanted } }, read: Names) => ({
        names: new Map([...names, ...read]),
        fresh: new Set([...fresh, ...read.keys()]),
        wanted: wanted.filter((id) => !read.has(id)),
      })),
      distrustNames: assign({ fresh: new Set() }),
    },
  }).createMachine({
    id: 'productNames',
    context: { names: new Map(), fresh: new Set(), wanted: [] },
    on: { 'names.want': { actions: withEvent('want') } },
    initial: 'idle',
    states: {
      idle: {
        always: { guard: 'isWanted', target: 'reading' },
        after: { freshFor: { actions: 'distrustNames' } },
      },
      reading: {
        invoke: {
          id: 'read',
          src: 'read',
          input: ({ context }) => context.wanted,
          onDone: { target: 'idle', actions: withOutput('takeNames') },
          onError: 'failed',
        },
      },
      failed: { after: { retryInterval: 'reading' } },
    },
  });

export type ProductNamesMachine = ReturnType<typeof createProductNamesMachine>;
