import { assign, enqueueActions, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { only, subscription, withEvent, type Source } from '../../model/actors';
import { refusalCodeOf } from '../../model/failure';
import type { Live, LiveEvent } from '../../model/live';
import { listOf } from '../../model/paging.machine';
import { inExtended, type Ports } from '../../model/ports/ports';
import type { FindQuickReplies } from '../../model/quick-reply';
import type { RouteEvent } from '../../model/route';
import { createAlertsMachine, type AlertsRef } from './alerts/alerts.machine';
import { createNotifierMachine } from './alerts/notifier.machine';
import { createCalendarMachine, type CalendarRef } from './calendar.machine';
import { createChatListMachine, type ChatListRef } from './chat-list/chat-list.machine';
import { createChatSearchMachine, type ChatSearchRef } from './chat-list/chat-search.machine';
import {
  createChatSelectionMachine,
  type ChatSelectionRef,
  type ChatSelectionReport,
} from './chat-selection.machine';
import {
  createChatStoreMachine,
  type ChatStoreEvent,
  type ChatStoreRef,
} from './chat-store/chat-store.machine';
import {
  createConversationMachine,
  type ConversationRef,
  type ConversationReport,
} from './conversation/conversation.machine';
import { createOutboxMachine, type OutboxRef } from './outbox/outbox.machine';
import {
  shortcutsMachine,
  type ShortcutsRef,
  type ShortcutsReport,
} from './shortcuts/shortcuts.machine';
import { createViewChoiceMachine, type ViewChoiceRef } from './views/view-choice.machine';
import {
  createWaitingListMachine,
  waitingRowsOf,
  type WaitingListRef,
} from './waiting/waiting-list.machine';

/** Beyond this many, the conversation closed longest ago leaves the cache early. */
export const MAX_CONVERSATIONS = 50;

/** The actors that exist only with our server. */
export interface Team {
  waitingList: WaitingListRef;
  viewChoice: ViewChoiceRef;
  alerts: AlertsRef;
  shortcuts: ShortcutsRef;
}

interface Input {
  app: Source<RouteEvent>;
  live: Live | null;
  findQuickReplies: FindQuickReplies;
}

interface Context extends Input {
  store: ChatStoreRef;
  outbox: OutboxRef;
  chatList: ChatListRef;
  chatSearch: ChatSearchRef;
  chatSelection: ChatSelectionRef;
  calendar: CalendarRef;
  team: Team | null;
  /** By chat id, the most recently opened last. */
  conversations: ReadonlyMap<string, ConversationRef>;
  open: ConversationRef | null;
}

type Event =
  | { type: 'draft.insert'; text: string }
  /** The chat is about to be opened. */
  | { type: 'chat.expect'; chatId: string }
  | { type: 'operator.identified'; operatorId: string | null }
  | LiveEvent
  | ChatStoreEvent
  | ChatSelectionReport
  | ConversationReport
  | ShortcutsReport;

const sharedBy = ({ live, store, outbox, findQuickReplies }: Context) => ({
  live,
  store,
  outbox,
  findQuickReplies,
});

/** Asks after each chat that something is stored for, since it may have been erased unheard. */
async function findErased(
  { extended, chats, writers }: Ports,
  store: ChatStoreRef,
  signal: AbortSignal,
): Promise<void> {
  for (const chatId of extended ? writers.chatIds() : []) {
    await chats.details(chatId, signal).catch((error: unknown) => {
      if (refusalCodeOf(error) !== 'chat_not_found') throw error;
      store.send({ type: 'chat.erased', chatId });
    });
  }
}

/**
 * Starts everything on the Chats screen, handing each actor those that it subscribes to. It keeps
 * a conversation for each chat opened lately, and begins them anew for another operator.
 */
export const createInboxMachine = (ports: Ports) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      subscription,
      chatStore: createChatStoreMachine(ports),
      outbox: createOutboxMachine(ports),
      chatList: createChatListMachine(ports),
      chatSearch: createChatSearchMachine(ports),
      chatSelection: createChatSelectionMachine(ports),
      conversation: createConversationMachine(ports),
      calendar: createCalendarMachine(ports),
      waitingList: createWaitingListMachine(inExtended(ports)),
      alerts: createAlertsMachine(inExtended(ports)),
      viewChoice: createViewChoiceMachine(inExtended(ports)),
      notifier: createNotifierMachine(ports),
      shortcuts: shortcutsMachine,
      findErased: fromPromise<void, ChatStoreRef>(({ input, signal }) =>
        findErased(ports, input, signal),
      ),
    },
    delays: { retryPause: 30_000 },
    guards: {
      canStartEarly: ({ context: { team, conversations } }, { chatId }: { chatId: string }) =>
        team !== null && !conversations.has(chatId) && conversations.size < MAX_CONVERSATIONS,
    },
    actions: {
      takeOperator: enqueueActions(({ context, enqueue }, operatorId: string | null) => {
        const isAnother = operatorId !== ports.writers.current();
        // At once, since the conversation that is spawned below reads its draft as it is made.
        ports.writers.switchTo(operatorId);
        if (!isAnother) return;
        enqueue.sendTo(context.outbox, { type: 'operator.changed' });
        // «Мои» are other chats now.
        if (context.team)
          enqueue.sendTo(context.team.viewChoice, { type: 'filter.change', change: {} });
        context.conversations.forEach((one) => enqueue.stopChild(one));
        enqueue.assign({ conversations: new Map(), open: null });
        enqueue.raise({
          type: 'selection.changed',
          chatId: context.chatSelection.getSnapshot().context.chatId,
        });
      }),
      switchConversation: enqueueActions(
        ({ context, enqueue }, { chatId }: { chatId: string | null }) => {
          if (context.open) enqueue.sendTo(context.open, { type: 'conversation.close' });
          if (chatId === null) return enqueue.assign({ open: null });

          const { conversations } = context;
          const cached = conversations.get(chatId);
          if (cached) enqueue.sendTo(cached, { type: 'conversation.open' });
          enqueue.assign(({ spawn, self }) => {
            const input = { ...sharedBy(context), parent: self, chatId };
            const open = cached ?? spawn('conversation', { id: `conversation:${chatId}`, input });
            const others = [...conversations].filter(([id]) => id !== chatId);
            return { open, conversations: new Map(others).set(chatId, open) };
          });

          const [oldest] = conversations.keys();
          if (!cached && oldest !== undefined && conversations.size >= MAX_CONVERSATIONS) {
            enqueue.raise({ type: 'conversation.expired', chatId: oldest });
          }
        },
      ),
      startEarly: assign(({ context, spawn, self }, { chatId }: { chatId: string }) => {
        const input = { ...sharedBy(context), parent: self, chatId, isEarly: true };
        const early = spawn('conversation', { id: `conversation:${chatId}`, input });
        return { conversations: new Map(context.conversations).set(chatId, early) };
      }),
      dropConversation: enqueueActions(({ context, enqueue }, { chatId }: ConversationReport) => {
        const dropped = context.conversations.get(chatId);
        if (!dropped) return;
        enqueue.stopChild(dropped);
        enqueue.assign({
          conversations: new Map([...context.conversations].filter(([id]) => id !== chatId)),
          open: context.open === dropped ? null : context.open,
        });
        if (context.open === dropped) enqueue.sendTo(context.chatSelection, { type: 'chat.close' });
      }),
      forgetErased: enqueueActions(
        ({ enqueue }, { changes }: Extract<Event, { type: 'chats.changed' }>) => {
          for (const chatId of changes.flatMap((one) => ('remove' in one ? one.remove : []))) {
            enqueue(() => ports.writers.forgetChat(chatId));
            enqueue.raise({ type: 'conversation.expired', chatId });
          }
        },
      ),
      keepOpenedChats: sendTo(
        ({ context }) => context.store,
        ({ context }) => ({ type: 'chats.keep', ids: [...context.conversations.keys()] }),
      ),
      seekMessage: enqueueActions(({ context: { open }, enqueue }, id: string) => {
        const history = open?.getSnapshot().context.history.getSnapshot();
        if (history) enqueue.sendTo(history.context.messages, { type: 'list.seek', id });
      }),
      insertIntoDraft: enqueueActions(
        ({ context: { open }, enqueue }, { text }: { text: string }) => {
          if (open)
            enqueue.sendTo(open.getSnapshot().context.composer, { type: 'draft.insert', text });
        },
      ),
      openNextWaiting: enqueueActions(({ context: { team, chatSelection }, enqueue }) => {
        const waiting = team ? listOf(waitingRowsOf(team.waitingList)).items : [];
        const openId = chatSelection.getSnapshot().context.chatId;
        const next = waiting[waiting.findIndex(({ id }) => id === openId) + 1] ?? waiting[0];
        if (next) enqueue.sendTo(chatSelection, { type: 'chat.select', chatId: next.id });
      }),
    },
  }).createMachine({
    id: 'inbox',
    context: ({ input, spawn, self }) => {
      const { app, live } = input;
      const store = spawn('chatStore', { id: 'chatStore', input: { live } });
      const outbox = spawn('outbox', { id: 'outbox', input: { live, store } });
      const chatList = spawn('chatList', { id: 'chatList', input: { live, store, outbox } });
      const chatSearch = spawn('chatSearch', { id: 'chatSearch', input: { live, store } });
      const chatSelection = spawn('chatSelection', {
        id: 'chatSelection',
        input: { parent: self, app },
      });

      function spawnTeam(): Team {
        const waitingList = spawn('waitingList', { id: 'waitingList', input: { live, store } });
        spawn('notifier', { id: 'notifier', input: { waitingList, chatSelection } });
        return {
          waitingList,
          viewChoice: spawn('viewChoice', { id: 'viewChoice', input: { live, store, chatSearch } }),
          alerts: spawn('alerts', { id: 'alerts' }),
          shortcuts: spawn('shortcuts', { id: 'shortcuts', input: { parent: self } }),
        };
      }
      return {
        ...input,
        store,
        outbox,
        chatList,
        chatSelection,
        chatSearch,
        calendar: spawn('calendar', { id: 'calendar' }),
        team: ports.extended ? spawnTeam() : null,
        conversations: new Map(),
        open: null,
      };
    },
    invoke: {
      id: 'news',
      src: 'subscription',
      input: ({ context }) => [context.store, only(context.live, 'live.reset')],
    },
    on: {
      'chat.expect': { guard: withEvent('canStartEarly'), actions: withEvent('startEarly') },
      'selection.changed': { actions: withEvent('switchConversation') },
      'conversation.expired': { actions: withEvent('dropConversation') },
      'chats.changed': { actions: withEvent('forgetErased') },
      'chats.expiring': { actions: 'keepOpenedChats' },
      'message.seek': { actions: { type: 'seekMessage', params: ({ event }) => event.messageId } },
      'draft.insert': { actions: withEvent('insertIntoDraft') },
      'waiting.next': { actions: 'openNextWaiting' },
      'operator.identified': {
        actions: { type: 'takeOperator', params: ({ event }) => event.operatorId },
      },
      'live.reset': '.findingErased',
    },
    initial: 'findingErased',
    states: {
      findingErased: {
        invoke: {
          id: 'findErased',
          src: 'findErased',
          input: ({ context }) => context.store,
          onDone: 'current',
          onError: 'unanswered',
        },
      },
      unanswered: { after: { retryPause: 'findingErased' } },
      current: {},
    },
  });

export type InboxRef = ActorRefFrom<ReturnType<typeof createInboxMachine>>;
