import { assign, setup, type ActorRefFrom } from 'xstate';

/** Owns which photo is shown large. */
export const viewerMachine = setup({
  types: {
    context: {} as { url?: string },
    events: {} as { type: 'viewer.open'; url: string } | { type: 'viewer.close' },
  },
  actions: { show: assign((_, { url }: { url?: string }) => ({ url })) },
}).createMachine({
  id: 'viewer',
  context: {},
  initial: 'closed',
  states: {
    closed: {
      on: {
        'viewer.open': { target: 'open', actions: { type: 'show', params: ({ event }) => event } },
      },
    },
    open: { on: { 'viewer.close': { target: 'closed', actions: { type: 'show', params: {} } } } },
  },
});

export type ViewerRef = ActorRefFrom<typeof viewerMachine>;
