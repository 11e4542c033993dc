import {
  and,
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  not,
  sendTo,
  setup,
  type ActorRefFrom,
  type EventObject,
} from 'xstate';
import { withEvent, withOutput } from './actors';
import { failureOf, type Failure } from './failure';
import {
  awaitingPage,
  emptyList,
  withChanges,
  withFirstPage,
  withGap,
  withOlderPage,
  type ListChange,
  type Listed,
  type Page,
  type PagedList,
} from './paged-list';
import type { Parent } from '../../browser/parent';
import type { Unsubscribe } from './ports/browser';

/** Where a list's items come from. `shown` gives the list as it stands at that moment. */
export interface ListSource<Item> {
  load(request: {
    page: string | null;
    /** An item far down is wanted, so larger pages would reach it sooner. */
    isSeeking: boolean;
    signal: AbortSignal;
    shown: () => PagedList<Item>;
  }): Promise<Page<Item>>;
  watch(
    listener: (changes: ListChange<Item>[]) => void,
    shown: () => PagedList<Item>,
  ): Unsubscribe | void;
}

export type PagingReport<Item> =
  | { type: 'page.loaded' }
  | { type: 'page.failed'; failure: Failure }
  | { type: 'list.changed'; changes: readonly ListChange<Item>[]; before: PagedList<Item> };

interface Input<Item> {
  parent: Parent<PagingReport<Item>>;
  source: ListSource<Item>;
}

interface Context<Item> extends Input<Item> {
  list: PagedList<Item>;
  /** Each request is a new object, so that a view goes back even to the same item. */
  sought: { id: string } | null;
  /** Tells the item to seek, until one is found and so has an id. */
  isWanted: ((item: Item) => boolean) | null;
}

type Event<Item> =
  | { type: 'list.refresh' }
  | { type: 'list.more' }
  /** Changes were missed: the next refresh replaces every page. */
  | { type: 'list.distrust' }
  /** Loads pages until the item is among them. */
  | { type: 'list.seek'; id: string | null }
  /** Seeks the latest item that passes the test. */
  | { type: 'list.find'; isWanted: (item: Item) => boolean }
  | { type: 'list.replace'; items: readonly Item[] }
  | { type: 'list.changed'; changes: readonly ListChange<Item>[] };

const isSeeking = <Item extends Listed>({ sought, isWanted, list }: Context<Item>): boolean =>
  list.next !== null &&
  (isWanted !== null || (sought !== null && !list.items.some(({ id }) => id === sought.id)));

const wantedIn = <Item extends Listed>({ isWanted, list }: Context<Item>): string | null =>
  (isWanted && list.items.find(isWanted)?.id) ?? null;

/**
 * Owns the loaded pages of one list, and keeps them in order while changes and replies overtake
 * each other. It tells its parent of each page and change, and leaves it to say when to refresh.
 */
export function createPagingMachine<Item extends Listed>() {
  type Job = Context<Item> & { self: { getSnapshot(): unknown } };
  const shownBy = (self: Job['self']) => (): PagedList<Item> =>
    (self.getSnapshot() as { context: Context<Item> }).context.list;

  return setup({
    types: { input: {} as Input<Item>, context: {} as Context<Item>, events: {} as Event<Item> },
    actors: {
      loadPage: fromPromise<Page<Item>, Job & { page: string | null }>(({ input, signal }) =>
        input.source.load({
          page: input.page,
          isSeeking: input.page !== null && isSeeking(input),
          signal,
          shown: shownBy(input.self),
        }),
      ),
      changes: fromCallback<EventObject, Job>(({ input: { source, self }, sendBack }) =>
        source.watch((changes) => {
          if (changes.length > 0) sendBack({ type: 'list.changed', changes });
        }, shownBy(self)),
      ),
    },
    guards: {
      hasMore: ({ context }) => context.list.next !== null,
      isSeeking: ({ context }) => isSeeking(context),
      hasWanted: ({ context }) => wantedIn(context) !== null,
    },
    actions: {
      awaitPage: assign({ list: ({ context }) => awaitingPage(context.list) }),
      noteGap: assign({ list: ({ context }) => withGap(context.list) }),
      seek: assign((_, id: string | null) => ({
        sought: id === null ? null : { id },
        isWanted: null,
      })),
      want: assign((_, { isWanted }: Pick<Context<Item>, 'isWanted'>) => ({ isWanted })),
      showFirstPage: assign({
        list: ({ context }, page: Page<Item>) => withFirstPage(context.list, page),
      }),
      showOlderPage: assign({
        list: ({ context }, page: Page<Item>) => withOlderPage(context.list, page),
      }),
      showChanges: enqueueActions(
        ({ context: { parent, list }, enqueue, self }, changes: readonly ListChange<Item>[]) => {
          const changed = withChanges(list, changes);
          // Changes are kept for replay only while a reply is awaited.
          const isAwaiting = self.getSnapshot().hasTag('busy');
          enqueue.assign({ list: isAwaiting ? changed : awaitingPage(changed) });
          enqueue.sendTo(parent, { type: 'list.changed', changes, before: list });
        },
      ),
      reportPage: sendTo(({ context }) => context.parent, { type: 'page.loaded' }),
      reportFailure: sendTo(
        ({ context }) => context.parent,
        (_, { error }: { error: unknown }) => ({ type: 'page.failed', failure: failureOf(error) }),
      ),
    },
  }).createMachine({
    id: 'paging',
    context: ({ input }) => ({ ...input, list: emptyList(), sought: null, isWanted: null }),
    invoke: { id: 'changes', src: 'changes', input: ({ context, self }) => ({ ...context, self }) },
    always: {
      guard: 'hasWanted',
      actions: { type: 'seek', params: ({ context }) => wantedIn(context) },
    },
    on: {
      'list.find': { actions: withEvent('want') },
      'list.refresh': '.loading',
      'list.distrust': { target: '.outdated', actions: 'noteGap' },
      'list.seek': { actions: { type: 'seek', params: ({ event }) => event.id } },
      'list.changed': { actions: { type: 'showChanges', params: ({ event }) => event.changes } },
      'list.replace': {
        actions: [
          'awaitPage',
          { type: 'showFirstPage', params: ({ event }) => ({ items: event.items, next: null }) },
        ],
      },
    },
    initial: 'loading',
    states: {
      loading: {
        tags: 'busy',
        entry: 'awaitPage',
        invoke: {
          id: 'loadFirst',
          src: 'loadPage',
          input: ({ context, self }) => ({ ...context, self, page: null }),
          onDone: { target: 'loaded', actions: [withOutput('showFirstPage'), 'reportPage'] },
          onError: { target: 'failed', actions: withEvent('reportFailure') },
        },
      },
      loaded: {
        always: { guard: and([not('hasWanted'), 'isSeeking']), target: 'loadingMore' },
        on: { 'list.more': { guard: 'hasMore', target: 'loadingMore' } },
      },
      loadingMore: {
        tags: 'busy',
        entry: 'awaitPage',
        invoke: {
          id: 'loadMore',
          src: 'loadPage',
          input: ({ context, self }) => ({ ...context, self, page: context.list.next }),
          onDone: { target: 'loaded', actions: [withOutput('showOlderPage'), 'reportPage'] },
          onError: { target: 'failed', actions: withEvent('reportFailure') },
        },
      },
      failed: {},
      outdated: {},
    },
  });
}

export type PagingRef<Item extends Listed> = ActorRefFrom<
  ReturnType<typeof createPagingMachine<Item>>
>;

export const listOf = <Item extends Listed>(paging: PagingRef<Item>): PagedList<Item> =>
  paging.getSnapshot().context.list;
