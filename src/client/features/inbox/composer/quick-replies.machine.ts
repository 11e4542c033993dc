import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { withEvent, withOutput } from '../../../model/actors';
import type { Parent } from '../../../../browser/parent';

export interface QuickReply {
  id: string;
  title: string;
  text: string;
}

export type FindQuickReplies = (query: string) => Promise<readonly QuickReply[]>;

interface Input {
  parent: Parent<{ type: 'draft.insert'; text: string }>;
  find: FindQuickReplies;
  query: string;
}

interface Context extends Input {
  replies: readonly QuickReply[];
  /** The one that Enter picks. */
  current: number;
}

type Event =
  | { type: 'query.change'; query: string }
  | { type: 'reply.move'; by: number }
  | { type: 'reply.pick'; index?: number };

/** Lives while the draft is `/words`: offers the Guide's matching entries, and hands one up. */
export const quickRepliesMachine = setup({
  types: { input: {} as Input, context: {} as Context, events: {} as Event },
  actors: {
    find: fromPromise<readonly QuickReply[], Input>(({ input }) => input.find(input.query)),
  },
  guards: { hasReplies: ({ context }) => context.replies.length > 0 },
  actions: {
    takeQuery: assign((_, { query }: { query: string }) => ({ query })),
    takeReplies: assign((_, replies: readonly QuickReply[]) => ({ replies, current: 0 })),
    move: assign(({ context: { current, replies } }, { by }: { by: number }) => ({
      current: (current + by + replies.length) % replies.length,
    })),
    pick: sendTo(
      ({ context }) => context.parent,
      ({ context: { replies, current } }, { index = current }: { index?: number }) => ({
        type: 'draft.insert',
        text: replies[index]?.text ?? '',
      }),
    ),
  },
}).createMachine({
  id: 'quickReplies',
  context: ({ input }) => ({ ...input, replies: [], current: 0 }),
  on: { 'query.change': { target: '.searching', actions: withEvent('takeQuery') } },
  initial: 'searching',
  states: {
    searching: {
      invoke: {
        id: 'find',
        src: 'find',
        input: ({ context }) => context,
        onDone: { target: 'nothingFound', actions: withOutput('takeReplies') },
        onError: { target: 'failed', actions: { type: 'takeReplies', params: [] } },
      },
    },
    nothingFound: { always: { guard: 'hasReplies', target: 'offering' } },
    offering: {
      on: {
        'reply.move': { actions: withEvent('move') },
        'reply.pick': { actions: withEvent('pick') },
      },
    },
    failed: {},
  },
});

export type QuickRepliesRef = ActorRefFrom<typeof quickRepliesMachine>;
