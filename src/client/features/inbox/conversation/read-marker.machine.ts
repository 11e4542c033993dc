import {
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  sendTo,
  setup,
  type ActorRefFrom,
  type EventObject,
} from 'xstate';
import { withEvent, withOutput } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import { NOTHING_SEEN, type Message, type Seen } from '../../../model/message';
import { isSame } from '../../../model/paged-list';
import { listOf, type PagingRef } from '../../../model/paging.machine';
import type { PageEvent } from '../../../model/ports/browser';
import { required, type Ports } from '../../../model/ports/ports';
import { chatIn, type ChatStoreRef } from '../chat-store/chat-store.machine';
import { readingOf, sightingKey, type Reading, type Sightings } from './seen';

interface Input {
  chatId: string;
  store: ChatStoreRef;
  messages: PagingRef<Message>;
}

interface Context extends Input, Reading {
  /** What the view has within its bounds, whether or not anyone is looking. */
  inView: readonly Message[];
  sightings: Sightings;
  /** As the server counts them. */
  unreadCount: number;
  /** What the last request was about. Asking about the same again would change nothing. */
  marked: Seen | null;
}

type Event =
  | { type: 'chat.opened' }
  | { type: 'chat.closed' }
  | { type: 'chat.changed' }
  | { type: 'view.changed'; inView: readonly Message[] }
  | PageEvent;

const chatOf = ({ store, chatId }: Input): Chat | undefined => chatIn(store.getSnapshot(), chatId);

/** Seeing a message vouches for all before it, so it counts only where none can be missing. */
function sightingsOf({ messages, inView, sightings }: Context): Sightings {
  const paging = messages.getSnapshot();
  if (paging.context.list.hasGap) return sightings;
  // A reply is shown as soon as it is acknowledged, ahead of the refresh that follows.
  const isRefreshed = paging.matches('loaded') || paging.matches('loadingMore');
  const fresh = inView
    .filter((one) => !one.internal && (isRefreshed || one.author !== 'operator'))
    .map((one) => [sightingKey(one), one.version] as const)
    .filter(([key, version]) => sightings.get(key) !== version);
  return fresh.length > 0 ? new Map([...sightings, ...fresh]) : sightings;
}

/**
 * Knows what of one chat has been on the screen while the tab was visible, and marks that much
 * read. As the chat opens, it has the view go to the customer's edit, if there is one.
 */
export const createReadMarkerMachine = ({ extended, page }: Pick<Ports, 'extended' | 'page'>) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      page: fromCallback(({ sendBack }) => page.watch(sendBack)),
      changes: fromCallback<EventObject, Input>(({ input: { store, messages }, sendBack }) => {
        const tell = (): void => sendBack({ type: 'chat.changed' });
        const subscriptions = [store.subscribe(tell), messages.subscribe(tell)];
        return () => subscriptions.forEach((one) => one.unsubscribe());
      }),
      markRead: fromPromise<Chat, Context>(({ input }) =>
        required(extended).team.markRead(input.chatId, input.seen),
      ),
    },
    delays: { restOfPush: 0, retryPause: 5_000 },
    guards: {
      isChatKnown: ({ context }) => chatOf(context) !== undefined,
      sawUnread: ({ context: { unreadCount, seen, marked } }) =>
        extended !== undefined &&
        unreadCount > 0 &&
        seen.seenUpTo !== NOTHING_SEEN.seenUpTo &&
        !isSame(marked, seen),
    },
    actions: {
      takeView: assign((_, { inView }: Pick<Context, 'inView'>) => ({ inView })),
      // Not on a change to the list: until the view has drawn it, its last report may be untrue.
      look: assign(({ context }) => (page.isVisible() ? { sightings: sightingsOf(context) } : {})),
      recount: assign(({ context }) => {
        const chat = chatOf(context);
        const reading = readingOf(chat, listOf(context.messages).items, context.sightings);
        return { ...reading, unreadCount: chat?.unreadCount ?? 0 };
      }),
      seekEdit: enqueueActions(({ context, enqueue }) => {
        const id = chatOf(context)?.editedMessageId;
        if (id) enqueue.sendTo(context.messages, { type: 'list.seek', id });
      }),
      noteRequest: assign({ marked: ({ context }) => context.seen }),
      forgetRequest: assign({ marked: null }),
      storeChat: sendTo(
        ({ context }) => context.store,
        (_, chat: Chat) => ({ type: 'chat.updated', chat }),
      ),
    },
  }).createMachine({
    id: 'readMarker',
    context: ({ input }) => ({
      ...input,
      inView: [],
      sightings: new Map(),
      seen: NOTHING_SEEN,
      unseenEditId: null,
      unreadCount: 0,
      marked: null,
    }),
    type: 'parallel',
    states: {
      chat: {
        initial: 'open',
        states: {
          open: {
            entry: ['forgetRequest', 'recount'],
            invoke: [
              { id: 'page', src: 'page' },
              { id: 'changes', src: 'changes', input: ({ context }) => context },
            ],
            on: {
              'view.changed': { actions: [withEvent('takeView'), 'look', 'recount'] },
              'chat.changed': { actions: 'recount' },
              'page.shown': { actions: ['look', 'recount'] },
              'chat.closed': {
                target: 'closed',
                actions: { type: 'takeView', params: { inView: [] } },
              },
            },
            initial: 'awaitingChat',
            states: {
              awaitingChat: {
                always: { guard: 'isChatKnown', target: 'placed', actions: 'seekEdit' },
              },
              placed: {},
            },
          },
          closed: { on: { 'chat.opened': 'open' } },
        },
      },
      mark: {
        initial: 'watching',
        states: {
          watching: { always: { guard: 'sawUnread', target: 'noticing' } },
          // The store hears a push before the history does, so the count comes ahead of its message.
          noticing: {
            after: {
              restOfPush: [{ guard: 'sawUnread', target: 'marking' }, { target: 'watching' }],
            },
          },
          marking: {
            entry: 'noteRequest',
            invoke: {
              id: 'markRead',
              src: 'markRead',
              input: ({ context }) => context,
              onDone: { target: 'watching', actions: withOutput('storeChat') },
              onError: 'resting',
            },
          },
          resting: { after: { retryPause: { target: 'watching', actions: 'forgetRequest' } } },
        },
      },
    },
  });

export type ReadMarkerRef = ActorRefFrom<ReturnType<typeof createReadMarkerMachine>>;

/** How many unread messages lie below all that has been seen. An unread edit is further up. */
export function unreadBelow({ context }: { context: Context }): number {
  const { items } = listOf(context.messages);
  const seenIndex = items.findIndex(({ id }) => id === context.seen.seenUpTo);
  const below = seenIndex === -1 ? items : items.slice(0, seenIndex);
  return Math.min(context.unreadCount, below.filter(({ role }) => role === 'USER').length);
}
