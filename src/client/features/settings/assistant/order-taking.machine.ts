import { assertEvent, assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';
import { withEvent, withOutput } from '../../../model/actors';
import { failureOf, type Failure } from '../../../model/failure';
import type { ShopSettingsPort, WholeShop } from '../../../model/ports/settings';
import type { ShopFormReport } from '../shop-form.machine';

interface Context {
  parent: Parent<ShopFormReport>;
  failure: Failure | null;
}

/** The switch that lets the assistant take orders. It saves at once, and tells Settings. */
export const createOrderTakingMachine = (shop: ShopSettingsPort) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as { type: 'switch.set'; takesOrders: boolean },
    },
    actors: {
      // With no version given, no colleague's edit can refuse it.
      save: fromPromise<WholeShop, boolean>(
        async ({ input, signal }) =>
          (await shop.change({ takesOrders: input }, null)) ?? shop.read(signal),
      ),
    },
    actions: {
      reportSave: sendTo(
        ({ context }) => context.parent,
        (_, shop: WholeShop): ShopFormReport => ({ type: 'shop.saved', shop }),
      ),
      takeFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      forgetFailure: assign({ failure: null }),
    },
  }).createMachine({
    id: 'orderTaking',
    context: ({ input }) => ({ ...input, failure: null }),
    initial: 'idle',
    states: {
      idle: { on: { 'switch.set': 'saving' } },
      saving: {
        entry: 'forgetFailure',
        invoke: {
          id: 'save',
          src: 'save',
          input: ({ event }) => {
            assertEvent(event, 'switch.set');
            return event.takesOrders;
          },
          onDone: { target: 'idle', actions: withOutput('reportSave') },
          onError: { target: 'idle', actions: withEvent('takeFailure') },
        },
      },
    },
  });

export type OrderTakingRef = ActorRefFrom<ReturnType<typeof createOrderTakingMachine>>;
