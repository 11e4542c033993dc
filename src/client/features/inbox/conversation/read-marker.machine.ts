import { assign, fromCallback, fromPromise, sendTo, setup, type EventObject } from 'xstate';
import { withOutput } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import type { Message } from '../../../model/message';
import { listOf, type PagingRef } from '../../../model/paging.machine';
import type { PageEvent } from '../../../model/ports/browser';
import { required, type Ports } from '../../../model/ports/ports';
import { chatIn, type ChatStoreRef } from '../chat-store/chat-store.machine';

/** How many messages the server counts as unread, and the latest one on the screen. */
interface Unread {
  count: number;
  latestId: string | undefined;
}

interface Input {
  chatId: string;
  store: ChatStoreRef;
  messages: PagingRef<Message>;
}

interface Context extends Input {
  unread: Unread;
  /** What the last request was about. Asking about the same again would change nothing. */
  marked: Unread | null;
}

const unreadOf = ({ chatId, store, messages }: Input): Unread => ({
  count: chatIn(store.getSnapshot(), chatId)?.unreadCount ?? 0,
  latestId: listOf(messages).items[0]?.id,
});

/** Lives while a chat is open, and marks it read whenever the tab is visible. */
export const createReadMarkerMachine = ({ extended, page }: Pick<Ports, 'extended' | 'page'>) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Context,
      events: {} as { type: 'unread.changed' } | PageEvent,
    },
    actors: {
      page: fromCallback(({ sendBack }) => page.watch(sendBack)),
      unread: fromCallback<EventObject, Input>(({ input: { store, messages }, sendBack }) => {
        const tell = (): void => sendBack({ type: 'unread.changed' });
        const subscriptions = [store.subscribe(tell), messages.subscribe(tell)];
        return () => subscriptions.forEach((one) => one.unsubscribe());
      }),
      markRead: fromPromise<Chat, Context>(({ input }) =>
        required(extended).team.markRead(input.chatId, required(input.unread.latestId)),
      ),
    },
    delays: { restOfPush: 0, retryPause: 5_000 },
    guards: {
      seesUnread: ({ context: { unread, marked } }) =>
        extended !== undefined &&
        page.isVisible() &&
        unread.count > 0 &&
        unread.latestId !== undefined &&
        (unread.latestId !== marked?.latestId || unread.count !== marked.count),
    },
    actions: {
      recount: assign(({ context }) => {
        const unread = unreadOf(context);
        return { unread, marked: unread.count === 0 ? null : context.marked };
      }),
      noteRequest: assign({ marked: ({ context }) => context.unread }),
      forgetRequest: assign({ marked: null }),
      storeChat: sendTo(
        ({ context }) => context.store,
        (_, chat: Chat) => ({ type: 'chat.updated', chat }),
      ),
    },
  }).createMachine({
    id: 'readMarker',
    context: ({ input }) => ({ ...input, unread: unreadOf(input), marked: null }),
    invoke: [
      { id: 'page', src: 'page' },
      { id: 'unread', src: 'unread', input: ({ context }) => context },
    ],
    on: { 'unread.changed': { actions: 'recount' } },
    initial: 'watching',
    states: {
      watching: {
        always: { guard: 'seesUnread', target: 'noticing' },
        on: { 'page.shown': { guard: 'seesUnread', target: 'marking' } },
      },
      // The store hears a push before the history does, so the count comes ahead of its message.
      noticing: {
        after: { restOfPush: [{ guard: 'seesUnread', target: 'marking' }, { target: 'watching' }] },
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
  });
