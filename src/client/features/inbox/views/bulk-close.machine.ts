import { assign, enqueueActions, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { MAX_CLOSED_AT_ONCE } from '../../../../contract/limits';
import { withEvent, withOutput } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import { failureToast } from '../../../model/failure.text';
import type { Ports } from '../../../model/ports/ports';
import type { TeamworkPort } from '../../../model/ports/teamwork';
import { chatIn, type ChatStoreRef } from '../chat-store/chat-store.machine';
import { closedToast, viewsText } from './views.text';

type OwnPorts = Pick<Ports, 'notify'> & { teamwork: TeamworkPort };

interface Context {
  store: ChatStoreRef;
  /** Each chat as its row showed it when it was ticked. What came later has not been seen. */
  picked: readonly Chat[];
}

type Event =
  | { type: 'picking.start' | 'picking.cancel' | 'picks.clear' }
  | { type: 'chats.pick'; ids: readonly string[]; isPicked: boolean }
  | { type: 'picks.close' | 'picks.closeRead' };

/** Its row shows that there is something, but not all of it. */
export const hasUnread = (chat: Chat): boolean =>
  Boolean(chat.unreadCount || chat.undeliveredCount);

/** Owns the ticked chats, and closes them. It asks first if some have not been read. */
export const createBulkCloseMachine = ({ teamwork, notify }: OwnPorts) =>
  setup({
    types: { input: {} as Pick<Context, 'store'>, context: {} as Context, events: {} as Event },
    actors: {
      close: fromPromise<Chat[], readonly Chat[]>(({ input }) =>
        teamwork.close(
          input.map(({ id, position, version }) => ({
            id,
            seenUpTo: String(position),
            seenEdit: version,
          })),
        ),
      ),
    },
    guards: {
      hasPicks: ({ context }) => context.picked.length > 0,
      hasUnread: ({ context }) => context.picked.some(hasUnread),
      hasRead: ({ context }) => !context.picked.every(hasUnread),
    },
    actions: {
      pick: assign(({ context }, { ids, isPicked }: Extract<Event, { type: 'chats.pick' }>) => {
        const others = context.picked.filter(({ id }) => !ids.includes(id));
        const added = isPicked
          ? ids.flatMap((id) => chatIn(context.store.getSnapshot(), id) ?? [])
          : [];
        return { picked: [...others, ...added].slice(0, MAX_CLOSED_AT_ONCE) };
      }),
      clear: assign({ picked: [] }),
      dropUnread: assign({
        picked: ({ context }) => context.picked.filter((chat) => !hasUnread(chat)),
      }),
      report: enqueueActions(({ context, enqueue }, chats: Chat[]) => {
        for (const chat of chats) enqueue.sendTo(context.store, { type: 'chat.updated', chat });
        const closed = chats.filter(({ status }) => status === 'done').length;
        enqueue(() => notify(closedToast(closed, chats.length - closed)));
      }),
      toastFailure: (_, { error }: { error: unknown }) =>
        notify(failureToast(viewsText.closeFailed, error)),
    },
  }).createMachine({
    id: 'bulkClose',
    context: ({ input }) => ({ ...input, picked: [] }),
    initial: 'off',
    states: {
      off: { entry: 'clear', on: { 'picking.start': 'picking' } },
      picking: {
        on: {
          'chats.pick': { target: '.choosing', actions: withEvent('pick') },
          'picks.clear': { target: '.choosing', actions: 'clear' },
          'picking.cancel': 'off',
        },
        initial: 'choosing',
        states: {
          choosing: {
            on: {
              'picks.close': [
                { guard: 'hasUnread', target: 'confirming' },
                { guard: 'hasPicks', target: '#bulkClose.closing' },
              ],
            },
          },
          confirming: {
            on: {
              'picks.close': '#bulkClose.closing',
              'picks.closeRead': {
                guard: 'hasRead',
                target: '#bulkClose.closing',
                actions: 'dropUnread',
              },
              'picking.cancel': 'choosing',
            },
          },
        },
      },
      closing: {
        invoke: {
          id: 'close',
          src: 'close',
          input: ({ context }) => context.picked,
          onDone: { target: 'off', actions: withOutput('report') },
          onError: { target: 'picking', actions: withEvent('toastFailure') },
        },
      },
    },
  });

export type BulkCloseRef = ActorRefFrom<ReturnType<typeof createBulkCloseMachine>>;
