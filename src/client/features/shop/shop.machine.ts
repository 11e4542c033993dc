import { assign, fromPromise, raise, setup, type ActorRefFrom } from 'xstate';
import type { Gap } from '../../../contract/shop';
import { refusalCodeOf } from '../../model/failure';
import { failureToast } from '../../model/failure.text';
import type { Toast } from '../../model/ports/browser';
import type { InExtended } from '../../model/ports/ports';
import type { Shop } from '../../model/shop';
import { samplesRemovedToast, shopText as text } from './shop.text';

export const HEALTH_INTERVAL_MS = 10_000;

type Event =
  | { type: 'shop.changed'; shop: Shop }
  | { type: 'shop.resync' }
  /** A step of the checklist may have been done. */
  | { type: 'checklist.check' | 'message.arrived' }
  | { type: 'checklist.hide' }
  | { type: 'gap.dismiss'; gap: Gap }
  | { type: 'samples.remove' }
  | { type: 'assistant.toggle' };

/** Owns what holds for the whole shop, and what can be changed about it outside Settings. */
export const createShopMachine = ({ extended, notify }: InExtended<'notify'>) =>
  setup({
    types: {
      context: {} as { shop: Shop | null; storageTrouble: string | null },
      events: {} as Event,
    },
    actors: {
      readShop: fromPromise<Shop>(({ signal }) => extended.shop.read(signal)),
      removeSamples: fromPromise<Shop>(() => extended.shop.removeSamples()),
      hideChecklist: fromPromise<Shop>(() => extended.shop.hideChecklist()),
      dismissGap: fromPromise<Shop, Gap>(({ input }) => extended.shop.dismissGap(input)),
      setAssistant: fromPromise<Shop, boolean>(({ input }) => extended.shop.setAssistant(input)),
      checkHealth: fromPromise<unknown>(({ signal }) => extended.shop.checkHealth(signal)),
    },
    delays: { healthInterval: HEALTH_INTERVAL_MS, retryPause: 5_000 },
    guards: {
      isStorageTrouble: (_, code: string | null) =>
        code === 'storage_full' || code === 'storage_gone',
      isKnown: ({ context }) => context.shop !== null,
      hasChecklist: ({ context }) => context.shop?.firstSteps !== undefined,
      awaitsFirstCustomer: ({ context: { shop } }) =>
        shop?.firstSteps?.question === false || shop?.firstSteps?.channel === false,
      hasSamples: ({ context }) => context.shop?.hasSamples === true,
    },
    actions: {
      takeShop: assign((_, shop: Shop) => ({ shop })),
      raiseChange: raise((_, shop: Shop) => ({ type: 'shop.changed' as const, shop })),
      toast: (_, toast: Toast) => notify(toast),
    },
  }).createMachine({
    id: 'shop',
    context: { shop: null, storageTrouble: null },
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
          'checklist.check': { guard: 'hasChecklist', target: '.reading' },
          'message.arrived': { guard: 'awaitsFirstCustomer', target: '.reading' },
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
              onError: 'unanswered',
            },
          },
          unanswered: { after: { retryPause: 'reading' } },
          idle: {},
        },
      },

      // Asked rather than pushed: a server that cannot write cannot log a change either.
      storage: {
        initial: 'checking',
        states: {
          checking: {
            invoke: {
              id: 'checkHealth',
              src: 'checkHealth',
              onDone: { target: 'waiting', actions: assign({ storageTrouble: null }) },
              onError: [
                {
                  guard: {
                    type: 'isStorageTrouble',
                    params: ({ event }) => refusalCodeOf(event.error),
                  },
                  target: 'waiting',
                  actions: assign({ storageTrouble: ({ event }) => refusalCodeOf(event.error) }),
                },
                'waiting',
              ],
            },
          },
          waiting: { after: { healthInterval: 'checking' } },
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

      checklist: {
        initial: 'idle',
        states: {
          idle: { on: { 'checklist.hide': 'hiding' } },
          hiding: {
            invoke: {
              id: 'hideChecklist',
              src: 'hideChecklist',
              onDone: {
                target: 'idle',
                actions: { type: 'raiseChange', params: ({ event }) => event.output },
              },
              onError: {
                target: 'idle',
                actions: {
                  type: 'toast',
                  params: ({ event }) => failureToast(text.hideFailed, event.error),
                },
              },
            },
          },
        },
      },

      gaps: {
        initial: 'idle',
        states: {
          idle: { on: { 'gap.dismiss': 'dismissing' } },
          dismissing: {
            invoke: {
              id: 'dismissGap',
              src: 'dismissGap',
              input: ({ event }) => (event as Extract<Event, { type: 'gap.dismiss' }>).gap,
              onDone: {
                target: 'idle',
                actions: { type: 'raiseChange', params: ({ event }) => event.output },
              },
              onError: {
                target: 'idle',
                actions: {
                  type: 'toast',
                  params: ({ event }) => failureToast(text.dismissFailed, event.error),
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
