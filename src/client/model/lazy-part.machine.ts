import { fromPromise, setup } from 'xstate';

/** Fetches a part of the page whose first download failed, for as long as its place is on screen. */
export const createLazyPartMachine = (load: () => Promise<unknown>) =>
  setup({
    types: { events: {} as { type: 'part.retry' } },
    actors: { load: fromPromise(load) },
    delays: { retryInterval: 3_000 },
  }).createMachine({
    id: 'lazyPart',
    initial: 'loading',
    states: {
      loading: { invoke: { id: 'load', src: 'load', onDone: 'loaded', onError: 'failed' } },
      failed: {
        initial: 'waiting',
        states: {
          waiting: { on: { 'part.retry': 'retrying' }, after: { retryInterval: 'retrying' } },
          retrying: {
            invoke: { id: 'load', src: 'load', onDone: '#lazyPart.loaded', onError: 'waiting' },
          },
        },
      },
      loaded: {},
    },
  });
