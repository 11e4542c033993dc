import { enqueueActions, setup, type ActorRefFrom } from 'xstate';
import { subscription, withEvent } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import type { Live } from '../../../model/live';
import type { PagingRef } from '../../../model/paging.machine';
import type { InExtended } from '../../../model/ports/ports';
import { chatRows, type Row } from '../chat-store/chat-rows';
import { chatIn, type ChatStoreRef } from '../chat-store/chat-store.machine';
import {
  polledRowsMachine,
  type PolledRowsRef,
  type RowsChanged,
} from '../chat-store/polled-rows.machine';

const JUST_BEGUN_MS = 60_000;

export type WaitingListEvent = { type: 'wait.began'; chat: Chat };

interface Input {
  live: Live | null;
  store: ChatStoreRef;
}

interface Context {
  store: ChatStoreRef;
  /** Longest wait first. */
  list: PolledRowsRef;
}

/**
 * Lists the chats that wait for a person, whichever view is on, since the tab's title counts
 * them. Announces each wait as it begins.
 */
export const createWaitingListMachine = ({ extended, now }: InExtended<'now'>) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Context,
      events: {} as RowsChanged,
      emitted: {} as WaitingListEvent,
    },
    actors: { subscription, list: polledRowsMachine },
    actions: {
      announceWaits: enqueueActions(({ context, enqueue }, { changes, before }: RowsChanged) => {
        // While part of the list is unknown, a chat that is not in it may have waited all along.
        const isWhole = !before.hasGap && before.next === null;
        for (const change of changes) {
          const chat = 'put' in change && chatIn(context.store.getSnapshot(), change.put.id);
          if (!chat || before.items.some(({ id }) => id === chat.id)) continue;
          if (isWhole || now() - (chat.waitingSince ?? 0) < JUST_BEGUN_MS) {
            enqueue.emit({ type: 'wait.began', chat });
          }
        }
      }),
    },
  }).createMachine({
    id: 'waitingList',
    context: ({ input: { live, store }, spawn }) => {
      const source = chatRows(store, {
        load: extended.team.waiting,
        includes: (chat) => chat.waitingSince !== null,
        positionOf: (chat) => -(chat.waitingSince ?? 0),
      });
      return { store, list: spawn('list', { id: 'list', input: { live, source } }) };
    },
    invoke: { id: 'changes', src: 'subscription', input: ({ context }) => [context.list] },
    on: { 'list.changed': { actions: withEvent('announceWaits') } },
  });

export type WaitingListRef = ActorRefFrom<ReturnType<typeof createWaitingListMachine>>;

export const waitingRowsOf = (waitingList: WaitingListRef): PagingRef<Row> =>
  waitingList.getSnapshot().context.list.getSnapshot().context.rows;
