import { fromPromise, setup, type ActorRefFrom } from 'xstate';
import { failureOf } from '../../model/failure';
import { required, type Ports } from '../../model/ports/ports';
import type { Shop } from '../../model/shop';
import { samplesToasts } from './samples.text';

type Event =
  { type: 'samples.remove' } | { type: 'shop.changed'; shop: Shop } | { type: 'shop.resync' };

/** Knows whether the shop still holds sample data, and removes it. Samples never return. */
export const createSamplesMachine = ({ shop, notify }: Pick<Ports, 'shop' | 'notify'>) =>
  setup({
    types: { events: {} as Event },
    actors: {
      readShop: fromPromise<Shop>(({ signal }) => required(shop).read(signal)),
      removeSamples: fromPromise<Shop>(() => required(shop).removeSamples()),
    },
    guards: { hasNoSamples: (_, { hasSamples }: Shop) => !hasSamples },
    actions: {
      toastSuccess: () => notify(samplesToasts.removed),
      toastFailure: (_, { error }: { error: unknown }) =>
        notify(samplesToasts.failed(failureOf(error))),
    },
  }).createMachine({
    id: 'samples',
    initial: 'checking',
    on: {
      'shop.changed': {
        guard: { type: 'hasNoSamples', params: ({ event }) => event.shop },
        target: '.absent',
      },
    },
    states: {
      checking: {
        invoke: {
          id: 'readShop',
          src: 'readShop',
          onDone: [
            {
              guard: { type: 'hasNoSamples', params: ({ event }) => event.output },
              target: 'absent',
            },
            { target: 'present' },
          ],
          onError: 'unknown',
        },
      },
      unknown: { on: { 'shop.resync': 'checking' } },
      present: {
        tags: 'shown',
        on: { 'samples.remove': 'removing', 'shop.resync': '.rechecking' },
        initial: 'idle',
        states: {
          idle: {},
          rechecking: {
            invoke: {
              id: 'rereadShop',
              src: 'readShop',
              onDone: [
                {
                  guard: { type: 'hasNoSamples', params: ({ event }) => event.output },
                  target: '#samples.absent',
                },
                { target: 'idle' },
              ],
              onError: 'idle',
            },
          },
        },
      },
      removing: {
        tags: 'shown',
        // The pushed news outruns the reply, which the operator is still to be told of.
        on: { 'shop.changed': {} },
        invoke: {
          id: 'removeSamples',
          src: 'removeSamples',
          onDone: { target: 'absent', actions: 'toastSuccess' },
          onError: {
            target: 'present',
            actions: { type: 'toastFailure', params: ({ event }) => event },
          },
        },
      },
      absent: {},
    },
  });

export type SamplesRef = ActorRefFrom<ReturnType<typeof createSamplesMachine>>;
