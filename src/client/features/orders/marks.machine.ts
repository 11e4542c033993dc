import { enqueueActions, fromCallback, setup, type ActorRefFrom, type EventObject } from 'xstate';
import type { Parent } from '../../../browser/parent';
import { withEvent } from '../../model/actors';
import { refusalCodeOf } from '../../model/failure';
import { failureToast } from '../../model/failure.text';
import type { Order } from '../../model/ports/orders';
import type { InOrders, OrderReport } from './form/order-form.machine';
import { markText as text } from './orders.text';

type Mark = Pick<Order, 'status'> | Pick<Order, 'paid'>;
type Press = { order: Order; mark: Mark };

interface Context {
  parent: Parent<OrderReport>;
  /** What was pressed, until the server answers. */
  pending: readonly Press[];
}

/** Without an order, the request has failed. */
type Outcome = { key: string; order?: Order };
type Event = ({ type: 'mark.set' } & Press) | ({ type: 'mark.settled' } & Outcome);

const keyOf = ({ order, mark }: Press): string => `${order.id}:${Object.keys(mark).join()}`;

/** An order's status and «Оплачен». Each moves at once, and back with a toast if its request fails. */
export const createMarksMachine = ({ orders, notify }: InOrders) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      // The toast is here, so that it shows even after the screen is left.
      request: fromCallback<EventObject, Press>(({ input, sendBack }) => {
        const { id, number, version } = input.order;
        // With the version, «Подтвердить» cannot revive what a colleague has just cancelled.
        void orders
          .change(id, { ...input.mark, version })
          .catch((error: unknown) =>
            notify(
              refusalCodeOf(error) === 'stale_version'
                ? { tone: 'negative', title: text.failed(number), text: text.overtaken }
                : failureToast(text.failed(number), error),
            ),
          )
          .then((order) => sendBack({ type: 'mark.settled', key: keyOf(input), order }));
      }),
    },
    guards: {
      isAtRest: ({ context }, press: Press) => !context.pending.map(keyOf).includes(keyOf(press)),
    },
    actions: {
      send: enqueueActions(({ context, enqueue }, press: Press) => {
        enqueue.assign({ pending: [...context.pending, press] });
        enqueue.spawnChild('request', { id: `request:${keyOf(press)}`, input: press });
      }),
      settle: enqueueActions(
        ({ context: { parent, pending }, enqueue }, { key, order }: Outcome) => {
          enqueue.sendTo(
            parent,
            order ? { type: 'order.saved', order } : { type: 'orders.outdated' },
          );
          enqueue.stopChild(`request:${key}`);
          enqueue.assign({ pending: pending.filter((press) => keyOf(press) !== key) });
        },
      ),
    },
  }).createMachine({
    id: 'marks',
    context: ({ input }) => ({ ...input, pending: [] }),
    on: {
      'mark.set': { guard: withEvent('isAtRest'), actions: withEvent('send') },
      'mark.settled': { actions: withEvent('settle') },
    },
  });

export type MarksRef = ActorRefFrom<ReturnType<typeof createMarksMachine>>;

export const marksOf = ({ pending }: Context, order: Order): Pick<Order, 'status' | 'paid'> =>
  pending
    .filter((press) => press.order.id === order.id)
    .reduce((marks, { mark }) => ({ ...marks, ...mark }), {
      status: order.status,
      paid: order.paid,
    });
