import { assign, enqueueActions, not, sendTo, setup, type ActorRefFrom } from 'xstate';
import { subscription, withEvent } from '../../../model/actors';
import type { Failure } from '../../../model/failure';
import type { Live, LiveEvent } from '../../../model/live';
import {
  createPagingMachine,
  listOf,
  type PagingRef,
  type PagingReport,
} from '../../../model/paging.machine';
import type { Ports } from '../../../model/ports/ports';
import { chatRows, type Row } from '../chat-store/chat-rows';
import { chatIn, type ChatStoreEvent, type ChatStoreRef } from '../chat-store/chat-store.machine';
import type { OutboxEvent, OutboxRef } from '../outbox/outbox.machine';
import { chatListToasts } from './chat-list.text';

type OwnPorts = Pick<Ports, 'chats' | 'demo' | 'extended' | 'notify'>;

interface Input {
  live: Live | null;
  store: ChatStoreRef;
  outbox: OutboxRef;
}

interface Context extends Input {
  rows: PagingRef<Row>;
  failure: Failure | null;
}

type Event =
  | { type: 'list.retry' }
  | { type: 'demo.show' }
  | PagingReport<Row>
  | LiveEvent
  | ChatStoreEvent
  | OutboxEvent;

const hasRows = ({ rows }: Context): boolean => listOf(rows).items.length > 0;

const hasRealRows = ({ rows, store }: Context): boolean =>
  listOf(rows).items.some(({ id }) => chatIn(store.getSnapshot(), id)?.origin !== 'demo');

/**
 * Says how the chat list stands, and when its rows are fetched: every 30 s, on a retry, and after
 * whatever may have changed them unseen. Only the failure that begins an outage is announced.
 */
export const createChatListMachine = ({ chats, demo, extended, notify }: OwnPorts) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: { subscription, rows: createPagingMachine<Row>() },
    delays: { refreshInterval: 30_000 },
    guards: {
      hasRows: ({ context }) => hasRows(context),
      hasMore: ({ context }) => listOf(context.rows).next !== null,
      // A request under way ends in a report, which starts the wait anew.
      isResting: ({ context }) => !context.rows.getSnapshot().hasTag('busy'),
      isKnownOutage: ({ context }) => context.failure !== null && hasRealRows(context),
      wasSentUnseen: (_, { message }: { message: unknown }) => message !== null && !extended,
      canOfferDemo: ({ context }) => demo !== undefined && !hasRows(context),
      needsDemo: ({ context }) =>
        !hasRealRows(context) && (context.failure?.kind === 'network' || hasRows(context)),
    },
    actions: {
      refresh: sendTo(({ context }) => context.rows, { type: 'list.refresh' }),
      distrust: sendTo(({ context }) => context.rows, { type: 'list.distrust' }),
      keepFailure: assign((_, { failure }: Pick<Context, 'failure'>) => ({ failure })),
      showDemo: enqueueActions(({ context, enqueue }) => {
        if (!demo) return;
        const shown = demo.chats();
        const items = shown.map(({ id, position, version }) => ({ id, position, version }));
        enqueue.sendTo(context.store, { type: 'chats.fetched', chats: shown });
        enqueue.sendTo(context.rows, { type: 'list.replace', items });
      }),
      toastFailure: (_, { failure }: { failure: Failure }) =>
        notify(chatListToasts.loadFailed(failure)),
      // Without a parameter here, TypeScript settles the other actions' types too early.
      toastRetry: (_) => notify(chatListToasts.retrying),
    },
  }).createMachine({
    id: 'chatList',
    context: ({ input, spawn, self }) => ({
      ...input,
      failure: null,
      rows: spawn('rows', {
        id: 'rows',
        input: { parent: self, source: chatRows(input.store, { load: chats.list }) },
      }),
    }),
    invoke: {
      id: 'news',
      src: 'subscription',
      input: ({ context }) => [context.live, context.store, context.outbox],
    },
    on: {
      'page.loaded': {
        target: '.loaded',
        actions: { type: 'keepFailure', params: { failure: null } },
      },
      'page.failed': {
        target: '.error',
        actions: [withEvent('keepFailure'), withEvent('toastFailure')],
      },
      'live.reset': { actions: ['distrust', 'refresh'] },
      'live.restored': { actions: 'refresh' },
      // A refresh begun before the toggle still carries the old value, so it starts over.
      'ai.saved': { actions: 'refresh' },
      'delivery.attempted': { guard: withEvent('wasSentUnseen'), actions: 'refresh' },
    },
    initial: 'loading',
    states: {
      loading: {
        on: {
          'page.failed': {
            guard: 'isKnownOutage',
            target: 'error',
            actions: withEvent('keepFailure'),
          },
          // Starting over would delay the first rows, so the refresh follows them.
          'live.reset': '.outdated',
          'live.restored': '.outdated',
        },
        initial: 'current',
        states: {
          current: {},
          outdated: {
            on: {
              'page.loaded': {
                target: '#chatList.loaded',
                actions: [{ type: 'keepFailure', params: { failure: null } }, 'refresh'],
              },
            },
          },
        },
      },
      loaded: {
        always: { guard: not('hasRows'), target: 'empty' },
        after: { refreshInterval: { guard: 'isResting', actions: 'refresh' } },
      },
      empty: {
        always: { guard: 'hasRows', target: 'loaded' },
        // Every loaded row was deleted, and older ones remain.
        entry: enqueueActions(({ check, enqueue }) => check('hasMore') && enqueue('refresh')),
        after: { refreshInterval: { guard: 'isResting', actions: 'refresh' } },
      },
      error: {
        entry: enqueueActions(({ check, enqueue }) => check('needsDemo') && enqueue('showDemo')),
        after: { refreshInterval: { guard: 'isResting', actions: 'refresh' } },
        on: {
          'list.retry': { target: 'loading', actions: ['toastRetry', 'refresh'] },
          'demo.show': { guard: 'canOfferDemo', actions: 'showDemo' },
          'page.failed': { target: 'error', reenter: true, actions: withEvent('keepFailure') },
        },
      },
    },
  });

export type ChatListRef = ActorRefFrom<ReturnType<typeof createChatListMachine>>;
