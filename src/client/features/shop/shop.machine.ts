import { assign, fromPromise, raise, setup, type ActorRefFrom } from 'xstate';
import { failureToast } from '../../model/failure.text';
import type { Toast } from '../../model/ports/browser';
import type { InExtended } from '../../model/ports/ports';
import type { Shop } from '../../model/shop';
import { samplesRemovedToast, shopText as text } from './shop.text';

type Event =
  | { type: 'shop.changed'; shop: Shop }
  | { type: 'shop.resync' }
  | { type: 'samples.remove' }
  | { type: 'assistant.toggle' };

/** Owns what holds for the whole shop, and the two things an operator can change about it. */
export const createShopMachine = ({ extended, notify }: InExtended<'notify'>) =>
  setup({
    types: { context: {} as { shop: Shop | null }, events: {} as Event },
    actors: {
      readShop: fromPromise<Shop>(({ signal }) => extended.shop.read(signal)),
      removeSamples: fromPromise<Shop>(() => extended.shop.removeSamples()),
      setAssistant: fromPromise<Shop, boolean>(({ input }) => extended.shop.setAssistant(input)),
    },
    guards: {
      isKnown: ({ context }) => context.shop !== null,
      hasSamples: ({ context }) => context.shop?.hasSamples === true,
    },
    actions: {
      takeShop: assign((_, shop: Shop) => ({ shop })),
      raiseChange: raise((_, shop: Shop) => ({ type: 'shop.changed' as const, shop })),
      toast: (_, toast: Toast) => notify(toast),
    },
  }).createMachine({
    id: 'shop',
    context: { shop: null },
    type: 'parallel',
    states: {
      facts: {
        initial: 'reading',
        on: {
          // A change cancels a read, whose reply could be older.
          'shop.changed': {
            target: '.idle',
            actions: { type: 'takeShop', params: ({ event }) => event.shop },
          },
          'shop.resync': '.reading',
        },
        states: {
          reading: {
            invoke: {
              id: 'readShop',
              src: 'readShop',
              onDone: {
                target: 'idle',
                actions: { type: 'takeShop', params: ({ event }) => event.output },
              },
              onError: 'idle',
            },
          },
          idle: {},
        },
      },

      samples: {
        initial: 'idle',
        states: {
          idle: { on: { 'samples.remove': { guard: 'hasSamples', target: 'removing' } } },
          removing: {
            invoke: {
              id: 'removeSamples',
              src: 'removeSamples',
              onDone: {
                target: 'idle',
                actions: [
                  { type: 'raiseChange', params: ({ event }) => event.output },
                  { type: 'toast', params: samplesRemovedToast },
                ],
              },
              onError: {
                target: 'idle',
                actions: {
                  type: 'toast',
                  params: ({ event }) => failureToast(text.samplesFailed, event.error),
                },
              },
            },
          },
        },
      },

      assistant: {
        initial: 'idle',
        states: {
          idle: { on: { 'assistant.toggle': { guard: 'isKnown', target: 'switching' } } },
          switching: {
            invoke: {
              id: 'setAssistant',
              src: 'setAssistant',
              input: ({ context }) => !context.shop?.assistantEnabled,
              onDone: {
                target: 'idle',
                actions: { type: 'raiseChange', params: ({ event }) => event.output },
              },
              onError: {
                target: 'idle',
                actions: {
                  type: 'toast',
                  params: ({ event }) => failureToast(text.assistantFailed, event.error),
                },
              },
            },
          },
        },
      },
    },
  });

export type ShopRef = ActorRefFrom<ReturnType<typeof createShopMachine>>;
