import { assign, fromCallback, fromPromise, sendTo, setup } from 'xstate';
import type { Chat } from '../../../model/chat';
import type { Parent } from '../../../model/parent';
import type { PageEvent } from '../../../model/ports/browser';
import { required, type Ports } from '../../../model/ports/ports';

export type ReadMarkerPorts = Pick<Ports, 'extended' | 'page'>;

export type ReadMarkerReport = { type: 'chat.updated'; chat: Chat };

/** How many messages the server counts as unread, and the latest one on the screen. */
export interface Unread {
  count: number;
  latestId: string | null;
}

interface Context {
  parent: Parent<ReadMarkerReport>;
  chatId: string;
  unread: Unread;
  /** What the last request was about. Asking about the same again would change nothing. */
  marked: Unread | null;
}

/** Lives while a chat is open, and marks it read whenever the tab is visible. */
export const createReadMarkerMachine = ({ extended, page }: ReadMarkerPorts) =>
  setup({
    types: {
      input: {} as Omit<Context, 'marked'>,
      context: {} as Context,
      events: {} as { type: 'unread.changed'; unread: Unread } | PageEvent,
    },
    actors: {
      page: fromCallback(({ sendBack }) => page.watch(sendBack)),
      markRead: fromPromise<Chat, Context>(({ input }) =>
        required(extended).reading.markRead(
          input.chatId,
          required(input.unread.latestId ?? undefined),
        ),
      ),
    },
    delays: { retryPause: 5_000 },
    guards: {
      seesUnread: ({ context: { unread, marked } }) =>
        extended !== undefined &&
        page.isVisible() &&
        unread.count > 0 &&
        unread.latestId !== null &&
        (unread.latestId !== marked?.latestId || unread.count !== marked.count),
    },
    actions: {
      takeUnread: assign(({ context }, unread: Unread) => ({
        unread,
        marked: unread.count === 0 ? null : context.marked,
      })),
      noteRequest: assign({ marked: ({ context }) => context.unread }),
      forgetRequest: assign({ marked: null }),
    },
  }).createMachine({
    id: 'readMarker',
    context: ({ input }) => ({ ...input, marked: null }),
    invoke: { id: 'page', src: 'page' },
    on: {
      'unread.changed': { actions: { type: 'takeUnread', params: ({ event }) => event.unread } },
    },
    initial: 'watching',
    states: {
      watching: {
        always: { guard: 'seesUnread', target: 'marking' },
        on: { 'page.shown': { guard: 'seesUnread', target: 'marking' } },
      },
      marking: {
        entry: 'noteRequest',
        invoke: {
          id: 'markRead',
          src: 'markRead',
          input: ({ context }) => context,
          onDone: {
            target: 'watching',
            actions: sendTo(
              ({ context }) => context.parent,
              ({ event }): ReadMarkerReport => ({ type: 'chat.updated', chat: event.output }),
            ),
          },
          onError: 'resting',
        },
      },
      resting: { after: { retryPause: { target: 'watching', actions: 'forgetRequest' } } },
    },
  });
