import { assign, enqueueActions, fromPromise, raise, setup, type ActorRefFrom } from 'xstate';
import type { Chat } from '../../../model/chat';
import {
  awaitingPage,
  emptyList,
  withFirstPage,
  withGap,
  withOlderPage,
  type ListChange,
  type Page,
} from '../../../model/paged-list';
import type { Parent } from '../../../model/parent';
import type { InExtended } from '../../../model/ports/ports';
import { pageInLine, withChatChanges, type WaitingLine } from './waiting-line';

export type WaitingListReport = { type: 'wait.began'; chat: Chat };

interface Context extends WaitingLine {
  parent: Parent<WaitingListReport>;
  /** What the timers count up to. */
  now: number;
}

type Event =
  | { type: 'filter.select'; filter: 'all' | 'waiting' }
  | { type: 'waiting.refresh' }
  /** Changes were missed. */
  | { type: 'waiting.resync' }
  | { type: 'waiting.more' }
  | { type: 'chats.changed'; changes: readonly ListChange<Chat>[] };

/**
 * Owns the chats that wait for a person, whichever filter is on, since the tab's title counts
 * them. Pushes keep it current and a 30 s poll backs them up. Tells the inbox when a
 * wait begins.
 */
export const createWaitingListMachine = ({ extended, now }: InExtended<'now'>) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      loadWaiting: fromPromise<Page<Chat>, string | null>(async ({ input, signal }) =>
        pageInLine(await extended.desk.waiting(input, signal)),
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
      noteGap: assign({ list: ({ context }) => withGap(context.list) }),
      showFirstPage: assign({
        list: ({ context }, page: Page<Chat>) => withFirstPage(context.list, page),
      }),
      showNextPage: assign({
        list: ({ context }, page: Page<Chat>) => withOlderPage(context.list, page),
      }),
      showChanges: enqueueActions(({ context, enqueue }, changes: readonly ListChange<Chat>[]) => {
        const { begun, ...line } = withChatChanges(context, changes, now());
        enqueue.assign(line);
        for (const chat of begun) enqueue.sendTo(context.parent, { type: 'wait.began', chat });
      }),
      readClock: assign({ now: () => now() }),
    },
  }).createMachine({
    id: 'waitingList',
    context: ({ input }) => ({ ...input, list: emptyList(), versions: new Map(), now: now() }),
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
        on: {
          'waiting.refresh': '.loading',
          'waiting.resync': { actions: ['noteGap', raise({ type: 'waiting.refresh' })] },
        },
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
          loaded: {
            after: { refreshInterval: 'loading' },
            on: { 'waiting.more': { guard: 'hasMore', target: 'loadingMore' } },
          },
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
          failed: { entry: 'noteGap', after: { refreshInterval: 'loading' } },
        },
      },
    },
  });

export type WaitingListRef = ActorRefFrom<ReturnType<typeof createWaitingListMachine>>;
