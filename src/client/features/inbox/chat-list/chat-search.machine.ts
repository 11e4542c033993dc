import { assign, setup, type ActorRefFrom } from 'xstate';
import { subscription, withEvent } from '../../../model/actors';
import { chatMatcher } from '../../../model/chat';
import type { Live, LiveEvent } from '../../../model/live';
import { createPagingMachine, type PagingReport } from '../../../model/paging.machine';
import { required, type Ports } from '../../../model/ports/ports';
import { chatRows, type Row } from '../chat-store/chat-rows';
import type { ChatStoreRef } from '../chat-store/chat-store.machine';

interface Context {
  live: Live | null;
  store: ChatStoreRef;
  query: string;
}

type Event =
  | { type: 'query.change'; query: string }
  | { type: 'search.retry' }
  | PagingReport<Row>
  | LiveEvent;

/**
 * Owns the search box. Until results are `found`, the loaded rows are filtered in place; a
 * server that pages its list is asked too, since it knows the chats that are not loaded.
 */
export const createChatSearchMachine = ({ extended }: Pick<Ports, 'extended'>) =>
  setup({
    types: {
      input: {} as Omit<Context, 'query'>,
      context: {} as Context,
      events: {} as Event,
      children: {} as { results: 'results' },
    },
    actors: { subscription, results: createPagingMachine<Row>() },
    delays: { typingPause: 200 },
    guards: {
      isBlank: ({ context }) => context.query.trim() === '',
      serverSearches: () => extended !== undefined,
    },
    actions: { takeQuery: assign((_, { query }: { query: string }) => ({ query })) },
  }).createMachine({
    id: 'chatSearch',
    context: ({ input }) => ({ ...input, query: '' }),
    on: { 'query.change': { target: '.filtering', actions: withEvent('takeQuery') } },
    initial: 'idle',
    states: {
      idle: {},
      filtering: {
        always: [
          { guard: 'isBlank', target: 'idle' },
          { guard: 'serverSearches', target: 'typing' },
        ],
      },
      typing: { tags: 'busy', after: { typingPause: 'asking' } },
      asking: {
        invoke: [
          { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
          {
            id: 'results',
            src: 'results',
            input: ({ context: { store, query }, self }) => ({
              parent: self,
              source: chatRows(store, {
                load: (page, signal) => required(extended).search.find(query.trim(), page, signal),
                // A chat that does not match here may still match by an older message.
                includes: (chat, isShown) => isShown || chatMatcher(query)(chat) || null,
              }),
            }),
          },
        ],
        on: {
          'page.loaded': '.found',
          'page.failed': '.failed',
          'search.retry': { target: 'asking', reenter: true },
          'live.reset': { target: 'asking', reenter: true },
        },
        initial: 'searching',
        states: { searching: { tags: 'busy' }, found: {}, failed: {} },
      },
    },
  });

export type ChatSearchRef = ActorRefFrom<ReturnType<typeof createChatSearchMachine>>;
