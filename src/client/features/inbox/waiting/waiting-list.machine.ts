import { enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import { subscription, withEvent } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import type { Live, LiveEvent } from '../../../model/live';
import {
  createPagingMachine,
  type PagingRef,
  type PagingReport,
} from '../../../model/paging.machine';
import type { InExtended } from '../../../model/ports/ports';
import { chatRows, type Row } from '../chat-store/chat-rows';
import { chatIn, type ChatStoreRef } from '../chat-store/chat-store.machine';

const JUST_BEGUN_MS = 60_000;

export type WaitingListEvent = { type: 'wait.began'; chat: Chat };

interface Input {
  live: Live | null;
  store: ChatStoreRef;
}

interface Context extends Input {
  /** Longest wait first. */
  rows: PagingRef<Row>;
}

type Event = { type: 'list.retry' } | PagingReport<Row> | LiveEvent;

/**
 * Lists the chats that wait for a person, whichever view is on, since the tab's title counts
 * them. The store keeps it current and a 30 s poll backs that up. Announces each wait as it begins.
 */
export const createWaitingListMachine = ({ extended, now }: InExtended<'now'>) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Context,
      events: {} as Event,
      emitted: {} as WaitingListEvent,
    },
    actors: { subscription, rows: createPagingMachine<Row>() },
    delays: { refreshInterval: 30_000 },
    actions: {
      refresh: sendTo(({ context }) => context.rows, { type: 'list.refresh' }),
      distrust: sendTo(({ context }) => context.rows, { type: 'list.distrust' }),
      announceWaits: enqueueActions(
        ({ context, enqueue }, { changes, before }: Extract<Event, { type: 'list.changed' }>) => {
          // While part of the list is unknown, a chat that is not in it may have waited all along.
          const isWhole = !before.hasGap && before.next === null;
          for (const change of changes) {
            const chat = 'put' in change && chatIn(context.store.getSnapshot(), change.put.id);
            if (!chat || before.items.some(({ id }) => id === chat.id)) continue;
            if (isWhole || now() - (chat.waitingSince ?? 0) < JUST_BEGUN_MS) {
              enqueue.emit({ type: 'wait.began', chat });
            }
          }
        },
      ),
    },
  }).createMachine({
    id: 'waitingList',
    context: ({ input, spawn, self }) => {
      const source = chatRows(input.store, {
        load: extended.team.waiting,
        includes: (chat) => chat.waitingSince !== null,
        positionOf: (chat) => -(chat.waitingSince ?? 0),
      });
      const rows = spawn('rows', { id: 'rows', input: { parent: self, source } });
      return { ...input, rows };
    },
    invoke: { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
    on: {
      'list.changed': { actions: withEvent('announceWaits') },
      'page.loaded': '.loaded',
      'page.failed': { target: '.failed', actions: 'distrust' },
      'live.reset': { target: '.loading', actions: ['distrust', 'refresh'] },
      'live.restored': { target: '.loading', actions: 'refresh' },
    },
    initial: 'loading',
    states: {
      loading: {},
      loaded: { after: { refreshInterval: { target: 'loading', actions: 'refresh' } } },
      failed: {
        after: { refreshInterval: { target: 'loading', actions: 'refresh' } },
        on: { 'list.retry': { target: 'loading', actions: 'refresh' } },
      },
    },
  });

export type WaitingListRef = ActorRefFrom<ReturnType<typeof createWaitingListMachine>>;
