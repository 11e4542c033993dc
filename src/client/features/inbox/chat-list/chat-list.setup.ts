import { assign, enqueueActions, fromPromise, setup } from 'xstate';
import type { Chat } from '../../../model/chat';
import { failureOf, type Failure } from '../../../model/failure';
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
import type { Ports } from '../../../model/ports/ports';
import { createAiToggleMachine, type AiToggleReport } from './ai-toggle.machine';
import { chatListToasts } from './chat-list.text';

export type ChatListPorts = Pick<Ports, 'chats' | 'demo' | 'notify'>;

export type ChatListReport =
  { type: 'list.refreshed'; chats: readonly Chat[] } | { type: 'chat.updated'; chat: Chat };

interface Context {
  parent: Parent<ChatListReport>;
  list: PagedList<Chat>;
  /** Where the operator has put the switches whose change is still being saved. */
  wantedAi: ReadonlyMap<string, boolean>;
  failure: Failure | null;
}

type Event =
  | { type: 'list.retry' }
  | { type: 'list.refresh' }
  | { type: 'list.resync' }
  | { type: 'list.more' }
  | { type: 'demo.show' }
  | { type: 'ai.set'; chatId: string; aiEnabled: boolean }
  | { type: 'chats.changed'; changes: readonly ListChange<Chat>[] }
  | AiToggleReport;

const toggleId = (chatId: string): string => `aiToggle:${chatId}`;
const hasRealRows = ({ list }: Context): boolean =>
  list.items.some((chat) => chat.origin !== 'demo');

/** The words that the chat list's statechart is written in. */
export const setupChatList = ({ chats, demo, notify }: ChatListPorts) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      loadChats: fromPromise<Page<Chat>>(({ signal }) => chats.list(null, signal)),
      loadMore: fromPromise<Page<Chat>, string | null>(({ input, signal }) =>
        chats.list(input, signal),
      ),
      aiToggle: createAiToggleMachine({ chats, notify }),
    },
    delays: { refreshInterval: 30_000 },
    guards: {
      hasRows: ({ context }) => context.list.items.length > 0,
      isKnownOutage: ({ context }) => context.failure !== null && hasRealRows(context),
      hasMore: ({ context }) => context.list.next !== null,
      canOfferDemo: ({ context }) => demo !== undefined && context.list.items.length === 0,
      needsDemo: ({ context }) =>
        demo !== undefined &&
        !hasRealRows(context) &&
        (context.failure?.kind === 'network' || context.list.items.length > 0),
    },
    actions: {
      awaitPage: assign({ list: ({ context }) => awaitingPage(context.list) }),
      noteGap: assign({ list: ({ context }) => withGap(context.list) }),
      showFirstPage: enqueueActions(({ context, enqueue }, page: Page<Chat>) => {
        const list = withFirstPage(context.list, page);
        enqueue.assign({ list, failure: null });
        enqueue.sendTo(context.parent, { type: 'list.refreshed', chats: list.items });
      }),
      showOlderPage: assign({
        list: ({ context }, page: Page<Chat>) => withOlderPage(context.list, page),
      }),
      showChanges: assign({
        list: ({ context }, changes: readonly ListChange<Chat>[]) =>
          withChanges(context.list, changes),
      }),
      showDemo: assign({
        list: ({ context }) =>
          withFirstPage(awaitingPage(context.list), { items: demo?.chats() ?? [], next: null }),
      }),
      keepFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      toastFailure: ({ context }) => {
        if (context.failure) notify(chatListToasts.loadFailed(context.failure));
      },
      // Without a parameter here, TypeScript settles the other actions' types too early.
      toastRetry: (_) => notify(chatListToasts.retrying),

      saveAi: enqueueActions(
        (
          { context, enqueue, self },
          { chatId, aiEnabled }: { chatId: string; aiEnabled: boolean },
        ) => {
          const id = toggleId(chatId);
          if (context.wantedAi.has(chatId)) {
            enqueue.sendTo(id, { type: 'ai.set', aiEnabled });
          } else {
            enqueue.spawnChild('aiToggle', {
              id,
              input: { parent: self, chatId, wanted: aiEnabled },
            });
          }
          enqueue.assign({ wantedAi: new Map(context.wantedAi).set(chatId, aiEnabled) });
        },
      ),
      finishAi: enqueueActions(({ context, enqueue }, report: AiToggleReport) => {
        const wantedAi = new Map(context.wantedAi);
        wantedAi.delete(report.chatId);
        enqueue.assign({ wantedAi });
        enqueue.stopChild(toggleId(report.chatId));
        const { saved } = report;
        if (!saved) return;

        const row = context.list.items.find(({ id }) => id === report.chatId);
        const chat = saved.chat ?? (row && { ...row, aiEnabled: saved.aiEnabled });
        if (!chat) return;
        if (row) enqueue.assign({ list: withChanges(context.list, [{ put: chat }]) });
        enqueue.sendTo(context.parent, { type: 'chat.updated', chat });
      }),
    },
  });

export const initialChatList = ({ parent }: Pick<Context, 'parent'>): Context => ({
  parent,
  list: emptyList(),
  wantedAi: new Map(),
  failure: null,
});
