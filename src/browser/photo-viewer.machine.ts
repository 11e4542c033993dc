import { assign, setup, type ActorRefFrom } from 'xstate';

/** Owns which photo is shown large. */
export const photoViewerMachine = setup({
  types: {
    context: {} as { url: string },
    events: {} as { type: 'viewer.open'; url: string } | { type: 'viewer.close' },
  },
  actions: { choose: assign((_, { url }: { url: string }) => ({ url })) },
}).createMachine({
  id: 'photoViewer',
  context: { url: '' },
  initial: 'closed',
  states: {
    closed: {
      on: {
        'viewer.open': {
          target: 'open',
          actions: { type: 'choose', params: ({ event }) => event },
        },
      },
    },
    open: { on: { 'viewer.close': 'closed' } },
  },
});

export type PhotoViewerRef = ActorRefFrom<typeof photoViewerMachine>;
