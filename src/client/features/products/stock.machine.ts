import { enqueueActions, fromCallback, setup, type ActorRefFrom, type EventObject } from 'xstate';
import type { Parent } from '../../../browser/parent';
import { withEvent } from '../../model/actors';
import { failureToast } from '../../model/failure.text';
import type { Product } from '../../model/ports/products';
import type { FormReport, InProducts } from './form/product-form.machine';
import { productsText as text } from './products.text';

interface Context {
  parent: Parent<FormReport>;
  /** By product id: where its switch was moved to, until the server answers. */
  switching: Readonly<Record<string, boolean | undefined>>;
}

type Move = { id: string; inStock: boolean };
/** Without a product, the request has failed. */
type Outcome = { id: string; product?: Product };
type Event = ({ type: 'stock.switch' } & Move) | ({ type: 'stock.settled' } & Outcome);

/** The table's stock switches. Each moves at once, and back with a toast if its request fails. */
export const createStockMachine = ({ products, notify }: InProducts) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      // The toast is here, so that it shows even after the screen is left.
      request: fromCallback<EventObject, Move>(({ input: { id, inStock }, sendBack }) => {
        void products
          .change(id, { inStock })
          .catch((error: unknown) => notify(failureToast(text.stockFailed, error)))
          .then((product) => sendBack({ type: 'stock.settled', id, product }));
      }),
    },
    guards: { isAtRest: ({ context }, { id }: Move) => context.switching[id] === undefined },
    actions: {
      move: enqueueActions(({ context, enqueue }, { id, inStock }: Move) => {
        enqueue.assign({ switching: { ...context.switching, [id]: inStock } });
        enqueue.spawnChild('request', { id: `request:${id}`, input: { id, inStock } });
      }),
      settle: enqueueActions(({ context, enqueue }, { id, product }: Outcome) => {
        if (product) enqueue.sendTo(context.parent, { type: 'product.saved', product });
        enqueue.stopChild(`request:${id}`);
        enqueue.assign({ switching: { ...context.switching, [id]: undefined } });
      }),
    },
  }).createMachine({
    id: 'stock',
    context: ({ input }) => ({ ...input, switching: {} }),
    on: {
      'stock.switch': { guard: withEvent('isAtRest'), actions: withEvent('move') },
      'stock.settled': { actions: withEvent('settle') },
    },
  });

export type StockRef = ActorRefFrom<ReturnType<typeof createStockMachine>>;
