import { enqueueActions, not, raise, stateIn, type ActorRefFrom } from 'xstate';
import { initialChatList, setupChatList, type ChatListPorts } from './chat-list.setup';

/**
 * Owns the rows of the chat list: loads them, polls, pages, and applies live changes and AI
 * toggles. Tells the inbox what each refresh and toggle brought.
 */
export function createChatListMachine(ports: ChatListPorts) {
  const chatList = setupChatList(ports);

  const idle = chatList.createStateConfig({ after: { refreshInterval: 'refreshing' } });

  /** Only the failure that begins an outage is announced. */
  const refreshing = (announce: 'toastFailure'[]) =>
    chatList.createStateConfig({
      entry: 'awaitPage',
      invoke: {
        id: 'loadChats',
        src: 'loadChats',
        onDone: {
          target: '#chatList.loaded.idle',
          actions: { type: 'showFirstPage', params: ({ event }) => event.output },
        },
        onError: {
          target: '#chatList.error.idle',
          actions: [{ type: 'keepFailure', params: ({ event }) => event }, ...announce],
        },
      },
    });

  return chatList.createMachine({
    id: 'chatList',
    context: ({ input }) => initialChatList(input),
    initial: 'loading',
    on: {
      'chats.changed': { actions: { type: 'showChanges', params: ({ event }) => event.changes } },
      'list.resync': { actions: ['noteGap', raise({ type: 'list.refresh' })] },
      'ai.set': { actions: { type: 'saveAi', params: ({ event }) => event } },
      // A refresh begun before the toggle still carries the old value, so it starts over.
      'ai.saved': {
        actions: [
          { type: 'finishAi', params: ({ event }) => event },
          raise({ type: 'list.refresh' }),
        ],
      },
      'ai.failed': { actions: { type: 'finishAi', params: ({ event }) => event } },
    },
    states: {
      loading: {
        entry: 'awaitPage',
        // Starting over would delay the first rows, so a refresh asked for now follows them.
        initial: 'current',
        states: { current: { on: { 'list.refresh': 'outdated' } }, outdated: {} },
        invoke: {
          id: 'loadChats',
          src: 'loadChats',
          onDone: [
            {
              guard: stateIn({ loading: 'outdated' }),
              target: 'loaded',
              actions: [
                { type: 'showFirstPage', params: ({ event }) => event.output },
                raise({ type: 'list.refresh' }),
              ],
            },
            {
              target: 'loaded',
              actions: { type: 'showFirstPage', params: ({ event }) => event.output },
            },
          ],
          onError: [
            {
              guard: 'isKnownOutage',
              target: 'error',
              actions: { type: 'keepFailure', params: ({ event }) => event },
            },
            {
              target: 'error',
              actions: [{ type: 'keepFailure', params: ({ event }) => event }, 'toastFailure'],
            },
          ],
        },
      },

      loaded: {
        always: { guard: not('hasRows'), target: 'empty' },
        on: { 'list.refresh': '.refreshing' },
        initial: 'idle',
        states: {
          idle: { ...idle, on: { 'list.more': { guard: 'hasMore', target: 'loadingMore' } } },
          refreshing: {
            ...refreshing(['toastFailure']),
            always: { guard: not('hasRows'), target: '#chatList.empty.refreshing' },
          },
          loadingMore: {
            entry: 'awaitPage',
            invoke: {
              id: 'loadMore',
              src: 'loadMore',
              input: ({ context }) => context.list.next,
              onDone: {
                target: 'idle',
                actions: { type: 'showOlderPage', params: ({ event }) => event.output },
              },
              onError: {
                target: '#chatList.error',
                actions: [{ type: 'keepFailure', params: ({ event }) => event }, 'toastFailure'],
              },
            },
          },
        },
      },

      empty: {
        always: { guard: 'hasRows', target: 'loaded' },
        on: { 'list.refresh': '.refreshing' },
        initial: 'idle',
        states: {
          // Every loaded row was deleted, and older ones remain.
          idle: { ...idle, always: { guard: 'hasMore', target: 'refreshing' } },
          // A pushed chat must not call off the refresh, which may bring others.
          refreshing: {
            ...refreshing(['toastFailure']),
            always: { guard: 'hasRows', target: '#chatList.loaded.refreshing' },
          },
        },
      },

      error: {
        on: {
          'list.retry': { target: 'loading', actions: 'toastRetry' },
          'list.refresh': '.refreshing',
          'demo.show': { guard: 'canOfferDemo', actions: 'showDemo' },
        },
        initial: 'idle',
        states: {
          idle: {
            ...idle,
            entry: enqueueActions(({ check, enqueue }) => {
              if (check('needsDemo')) enqueue('showDemo');
            }),
          },
          refreshing: refreshing([]),
        },
      },
    },
  });
}

export type ChatListRef = ActorRefFrom<ReturnType<typeof createChatListMachine>>;
