import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { withEvent, withOutput } from '../../../model/actors';
import type { FindQuickReplies, QuickReply } from '../../../model/quick-reply';
import type { Parent } from '../../../../browser/parent';

interface Input {
  parent: Parent<{ type: 'draft.insert' } & Pick<QuickReply, 'text' | 'getPhoto'>>;
  find: FindQuickReplies;
  query: string;
}

interface Context extends Input {
  replies: readonly QuickReply[];
  /** The one that Enter picks. */
  current: number;
  /** Enter came before the search's reply, and so picks the first of what it finds. */
  isPicked: boolean;
}

type Event =
  | { type: 'query.change'; query: string }
  | { type: 'reply.move'; by: number }
  | { type: 'reply.pick'; index?: number };

/** Lives while the draft is `/words`: offers the matching products and Guide entries, and hands one up. */
export const quickRepliesMachine = setup({
  types: { input: {} as Input, context: {} as Context, events: {} as Event },
  actors: {
    find: fromPromise<readonly QuickReply[], Input>(({ input, signal }) =>
      input.find(input.query, signal),
    ),
  },
  guards: {
    hasReplies: ({ context }) => context.replies.length > 0,
    isPicked: ({ context }) => context.isPicked,
    isPointedAt: (_, { index }: { index?: number }) => index !== undefined,
  },
  actions: {
    takeQuery: assign((_, { query }: { query: string }) => ({ query, isPicked: false })),
    takeReplies: assign((_, replies: readonly QuickReply[]) => ({ replies, current: 0 })),
    move: assign(({ context: { current, replies } }, { by }: { by: number }) => ({
      current: (current + by + replies.length) % replies.length,
    })),
    pick: sendTo(
      ({ context }) => context.parent,
      ({ context: { replies, current } }, { index = current }: { index?: number }) => ({
        type: 'draft.insert',
        text: replies[index]?.text ?? '',
        getPhoto: replies[index]?.getPhoto,
      }),
    ),
  },
}).createMachine({
  id: 'quickReplies',
  context: ({ input }) => ({ ...input, replies: [], current: 0, isPicked: false }),
  on: { 'query.change': { target: '.searching', actions: withEvent('takeQuery') } },
  initial: 'searching',
  states: {
    searching: {
      on: {
        'reply.pick': [
          { guard: withEvent('isPointedAt'), actions: withEvent('pick') },
          { actions: assign({ isPicked: true }) },
        ],
      },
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
      always: {
        guard: 'isPicked',
        actions: [assign({ isPicked: false }), { type: 'pick', params: {} }],
      },
      on: {
        'reply.move': { actions: withEvent('move') },
        'reply.pick': { actions: withEvent('pick') },
      },
    },
    failed: {},
  },
});

export type QuickRepliesRef = ActorRefFrom<typeof quickRepliesMachine>;
