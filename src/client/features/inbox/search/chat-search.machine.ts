import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { chatsMatching, type Chat } from '../../../model/chat';
import {
  awaitingPage,
  emptyList,
  withChanges,
  withFirstPage,
  withOlderPage,
  type ListChange,
  type Page,
  type PagedList,
} from '../../../model/paged-list';
import { required, type Ports } from '../../../model/ports/ports';

interface Context {
  query: string;
  found: PagedList<Chat>;
}

type Event =
  | { type: 'query.change'; query: string }
  | { type: 'search.retry' }
  | { type: 'search.more' }
  | { type: 'chats.changed'; changes: readonly ListChange<Chat>[] };

/** A changed chat stays among the results, and joins them if it now matches. */
const concernsSearch = ({ query, found }: Context, change: ListChange<Chat>): boolean =>
  'remove' in change ||
  found.items.some(({ id }) => id === change.put.id) ||
  chatsMatching([change.put], query).length > 0;

function keepingMatch({ found }: Context, change: ListChange<Chat>): ListChange<Chat> {
  if ('remove' in change) return change;
  return {
    put: { ...change.put, match: found.items.find(({ id }) => id === change.put.id)?.match },
  };
}

/**
 * Owns the search box. Until the state is `found`, the loaded rows are filtered in place; a
 * server that pages its list is asked too, since it knows the chats that are not loaded.
 */
export const createChatSearchMachine = ({ extended }: Pick<Ports, 'extended'>) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      findChats: fromPromise<Page<Chat>, Context>(({ input, signal }) =>
        required(extended).search.find(input.query.trim(), input.found.next, signal),
      ),
    },
    delays: { typingPause: 200 },
    guards: {
      isBlank: (_, { query }: { query: string }) => query.trim() === '',
      serverSearches: () => extended !== undefined,
      hasMore: ({ context }) => context.found.next !== null,
    },
    actions: {
      takeQuery: assign((_, { query }: { query: string }) => ({ query, found: emptyList<Chat>() })),
      forgetResults: assign({ found: emptyList<Chat>() }),
      awaitPage: assign({ found: ({ context }) => awaitingPage(context.found) }),
      showChanges: assign({
        found: ({ context }, changes: readonly ListChange<Chat>[]) =>
          withChanges(
            context.found,
            changes
              .filter((change) => concernsSearch(context, change))
              .map((change) => keepingMatch(context, change)),
          ),
      }),
    },
  }).createMachine({
    id: 'chatSearch',
    context: { query: '', found: emptyList() },
    initial: 'idle',
    on: {
      'query.change': [
        {
          guard: { type: 'isBlank', params: ({ event }) => event },
          target: '.idle',
          actions: { type: 'takeQuery', params: ({ event }) => event },
        },
        {
          guard: 'serverSearches',
          target: '.typing',
          actions: { type: 'takeQuery', params: ({ event }) => event },
        },
        { target: '.filtering', actions: { type: 'takeQuery', params: ({ event }) => event } },
      ],
    },
    states: {
      idle: {},
      filtering: {},
      typing: { tags: 'busy', after: { typingPause: 'searching' } },
      searching: {
        tags: 'busy',
        entry: 'forgetResults',
        on: {
          'chats.changed': {
            actions: { type: 'showChanges', params: ({ event }) => event.changes },
          },
        },
        invoke: {
          id: 'findChats',
          src: 'findChats',
          input: ({ context }) => context,
          onDone: {
            target: 'found',
            actions: assign({
              found: ({ context, event }) => withFirstPage(context.found, event.output),
            }),
          },
          onError: 'failed',
        },
      },
      found: {
        on: {
          'search.retry': 'searching',
          'chats.changed': {
            actions: { type: 'showChanges', params: ({ event }) => event.changes },
          },
        },
        initial: 'idle',
        states: {
          idle: { on: { 'search.more': { guard: 'hasMore', target: 'loadingMore' } } },
          loadingMore: {
            entry: 'awaitPage',
            invoke: {
              id: 'findMore',
              src: 'findChats',
              input: ({ context }) => context,
              onDone: {
                target: 'idle',
                actions: assign({
                  found: ({ context, event }) => withOlderPage(context.found, event.output),
                }),
              },
              onError: '#chatSearch.failed',
            },
          },
        },
      },
      failed: { on: { 'search.retry': 'searching' } },
    },
  });

export type ChatSearchRef = ActorRefFrom<ReturnType<typeof createChatSearchMachine>>;
