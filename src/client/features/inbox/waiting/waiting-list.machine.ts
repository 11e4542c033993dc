import { assign, enqueueActions, fromPromise, setup, type ActorRefFrom } from 'xstate';
import type { Chat } from '../../../model/chat';
import {
  awaitingPage,
  emptyList,
  withChanges,
  withFirstPage,
  withGap,
  withOlderPage,
  type ListChange,
  type Page,
  type PagedList,
} from '../../../model/paged-list';
import type { Parent } from '../../../model/parent';
import { required, type Ports } from '../../../model/ports/ports';

export type WaitingListReport = { type: 'wait.began'; chat: Chat };

interface Context {
  parent: Parent<WaitingListReport>;
  /** Longest wait first. */
  list: PagedList<Chat>;
  /** What the timers count up to. */
  now: number;
}

type Event =
  | { type: 'filter.select'; filter: 'all' | 'waiting' }
  | { type: 'waiting.refresh' }
  | { type: 'waiting.more' }
  | { type: 'chats.changed'; changes: readonly ListChange<Chat>[] };

/** A paged list puts the highest position first, so here it is the start of the wait, negated. */
const inLine = (chat: Chat): Chat => ({ ...chat, position: -(chat.waitingSince ?? 0) });
const pageInLine = (page: Page<Chat>): Page<Chat> => ({ ...page, items: page.items.map(inLine) });

function changeInLine({ list }: Context, change: ListChange<Chat>): ListChange<Chat> | [] {
  if ('remove' in change) return change;
  const { put } = change;
  if (list.items.some(({ id, version }) => id === put.id && version > put.version)) return [];
  return put.waitingSince === null ? { remove: put.id } : { put: inLine(put) };
}

/**
 * Owns the chats that wait for a person, whichever filter is on, since the tab's title counts
 * them. Tells the inbox when a new wait begins.
 */
export const createWaitingListMachine = ({ desk, now }: Pick<Ports, 'desk' | 'now'>) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      loadWaiting: fromPromise<Page<Chat>, string | null>(async ({ input, signal }) =>
        pageInLine(await required(desk).waiting(input, signal)),
      ),
    },
    delays: { refreshInterval: 30_000, tick: 1_000 },
    guards: {
      hasMore: ({ context }) => context.list.next !== null,
      isFilter: ({ event }, filter: string) =>
        event.type === 'filter.select' && event.filter === filter,
    },
    actions: {
      awaitPage: assign({ list: ({ context }) => awaitingPage(context.list) }),
      showFirstPage: assign({
        list: ({ context }, page: Page<Chat>) => withFirstPage(withGap(context.list), page),
      }),
      showNextPage: assign({
        list: ({ context }, page: Page<Chat>) => withOlderPage(context.list, page),
      }),
      showChanges: enqueueActions(({ context, enqueue }, changes: readonly ListChange<Chat>[]) => {
        const list = withChanges(
          context.list,
          changes.flatMap((change) => changeInLine(context, change)),
        );
        enqueue.assign({ list });
        const known = new Set(context.list.items.map(({ id }) => id));
        for (const chat of list.items) {
          if (!known.has(chat.id)) enqueue.sendTo(context.parent, { type: 'wait.began', chat });
        }
      }),
      readClock: assign({ now: () => now() }),
    },
  }).createMachine({
    id: 'waitingList',
    context: ({ input }) => ({ ...input, list: emptyList(), now: now() }),
    on: {
      'chats.changed': { actions: { type: 'showChanges', params: ({ event }) => event.changes } },
    },
    type: 'parallel',
    states: {
      filter: {
        initial: 'all',
        states: {
          all: {
            on: {
              'filter.select': {
                guard: { type: 'isFilter', params: 'waiting' },
                target: 'waiting',
              },
            },
          },
          waiting: {
            entry: 'readClock',
            after: { tick: { target: 'waiting', reenter: true } },
            on: { 'filter.select': { guard: { type: 'isFilter', params: 'all' }, target: 'all' } },
          },
        },
      },
      rows: {
        initial: 'loading',
        on: { 'waiting.refresh': '.loading' },
        states: {
          loading: {
            entry: 'awaitPage',
            invoke: {
              id: 'loadWaiting',
              src: 'loadWaiting',
              input: null,
              onDone: {
                target: 'loaded',
                actions: { type: 'showFirstPage', params: ({ event }) => event.output },
              },
              onError: 'failed',
            },
          },
          loaded: { on: { 'waiting.more': { guard: 'hasMore', target: 'loadingMore' } } },
          loadingMore: {
            entry: 'awaitPage',
            invoke: {
              id: 'loadMore',
              src: 'loadWaiting',
              input: ({ context }) => context.list.next,
              onDone: {
                target: 'loaded',
                actions: { type: 'showNextPage', params: ({ event }) => event.output },
              },
              onError: 'failed',
            },
          },
          failed: { after: { refreshInterval: 'loading' } },
        },
      },
    },
  });

export type WaitingListRef = ActorRefFrom<ReturnType<typeof createWaitingListMachine>>;
