import { assign, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';

export type KnowledgePanelReport = { type: 'guide.show' } | { type: 'record.quoted'; text: string };

interface Context {
  parent: Parent<KnowledgePanelReport>;
  query: string;
}

type Event =
  | { type: 'panel.toggle' }
  | { type: 'panel.search'; query: string }
  | { type: 'panel.close' }
  | { type: 'query.change'; query: string }
  | { type: 'record.insert'; text: string };

/** The knowledge base beside a conversation. It owns its search, and sends up what is inserted. */
export const knowledgePanelMachine = setup({
  types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
  actions: {
    takeQuery: assign((_, { query }: { query: string }) => ({ query })),
    report: sendTo(
      ({ context }) => context.parent,
      (_, report: KnowledgePanelReport) => report,
    ),
  },
}).createMachine({
  id: 'knowledgePanel',
  context: ({ input }) => ({ ...input, query: '' }),
  on: {
    'panel.search': {
      target: '.open',
      actions: { type: 'takeQuery', params: ({ event }) => event },
    },
  },
  initial: 'closed',
  states: {
    closed: { on: { 'panel.toggle': 'open' } },
    open: {
      entry: { type: 'report', params: { type: 'guide.show' } },
      exit: { type: 'takeQuery', params: { query: '' } },
      on: {
        'panel.toggle': 'closed',
        'panel.close': 'closed',
        'query.change': { actions: { type: 'takeQuery', params: ({ event }) => event } },
        'record.insert': {
          actions: {
            type: 'report',
            params: ({ event }) => ({ type: 'record.quoted', text: event.text }),
          },
        },
      },
    },
  },
});

export type KnowledgePanelRef = ActorRefFrom<typeof knowledgePanelMachine>;
