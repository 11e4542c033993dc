import { enqueueActions, sendTo, setup, type EventFrom } from 'xstate';
import type { Chat } from '../../model/chat';
import type { LiveChanges } from '../../model/live';
import type { ListChange } from '../../model/paged-list';
import { inExtended, type Ports } from '../../model/ports/ports';
import { createAlertsMachine, type AlertsReport } from './alerts/alerts.machine';
import { createCalendarMachine } from './calendar/calendar.machine';
import { createChatListMachine } from './chat-list/chat-list.machine';
import type { ChatListReport } from './chat-list/chat-list.setup';
import type { ComposerReport } from './composer/composer.machine';
import {
  createConversationMachine,
  type ConversationRef,
} from './conversation/conversation.machine';
import type { ConversationReport } from './conversation/conversation.setup';
import { aiEnabledIn, nextWaiting, rowOf, type InboxContext } from './inbox.context';
import { createOutboxMachine, type OutboxReport } from './outbox/outbox.machine';
import { createChatSearchMachine } from './search/chat-search.machine';
import { chatSelectionMachine, type ChatSelectionReport } from './selection/chat-selection.machine';
import { shortcutsMachine, type ShortcutsReport } from './shortcuts/shortcuts.machine';
import { createWaitingListMachine, type WaitingListReport } from './waiting/waiting-list.machine';

/** Beyond this many, the conversation closed longest ago leaves the cache early. */
export const MAX_CONVERSATIONS = 50;

type Event =
  | { type: 'live.changed'; changes: LiveChanges }
  | { type: 'draft.insert'; text: string }
  | { type: 'message.seek'; messageId: string }
  | { type: 'live.reset' }
  | { type: 'live.restored' }
  | { type: 'chat.open'; chatId: string; messageId?: string }
  | AlertsReport
  | ShortcutsReport
  | WaitingListReport
  | ChatListReport
  | ChatSelectionReport
  | ConversationReport
  | OutboxReport;

/** The inbox's children, and the actions that carry news from one to another. */
export const setupInbox = (ports: Ports) =>
  setup({
    types: { context: {} as InboxContext, events: {} as Event },
    actors: {
      chatList: createChatListMachine(ports),
      chatSearch: createChatSearchMachine(ports),
      chatSelection: chatSelectionMachine,
      conversation: createConversationMachine(ports),
      outbox: createOutboxMachine(ports),
      calendar: createCalendarMachine(ports),
      waitingList: createWaitingListMachine(inExtended(ports)),
      alerts: createAlertsMachine(ports),
      shortcuts: shortcutsMachine,
    },
    actions: {
      openChat: enqueueActions(
        (
          { context, enqueue, self },
          { chatId, messageId }: { chatId: string; messageId?: string },
        ) => {
          enqueue.sendTo(context.chatSelection, { type: 'chat.select', chatId });
          // Sent rather than raised, so that it comes after the selection's report.
          if (messageId !== undefined) enqueue.sendTo(self, { type: 'message.seek', messageId });
        },
      ),

      openNextWaiting: enqueueActions(({ context, enqueue }) => {
        const next = nextWaiting(context);
        if (next) enqueue.raise({ type: 'chat.open', chatId: next.id });
      }),

      alert: enqueueActions(({ context, enqueue }, report: WaitingListReport) => {
        if (context.team) enqueue.sendTo(context.team.alerts, report);
      }),

      switchConversation: enqueueActions(({ context, enqueue }, chatId: string | null) => {
        if (context.open) enqueue.sendTo(context.open, { type: 'conversation.close' });
        if (chatId === null) return enqueue.assign({ open: null });

        const cached = context.conversations.get(chatId);
        if (cached) enqueue.sendTo(cached, { type: 'conversation.open' });
        enqueue.assign(({ spawn, self }) => {
          const input = { parent: self, chatId, row: rowOf(context, chatId) };
          const open = cached ?? spawn('conversation', { id: `conversation:${chatId}`, input });
          const others = [...context.conversations].filter(([id]) => id !== chatId);
          return { open, conversations: new Map(others).set(chatId, open) };
        });

        const [oldest] = context.conversations.keys();
        if (!cached && oldest !== undefined && context.conversations.size >= MAX_CONVERSATIONS) {
          enqueue.raise({ type: 'conversation.expired', chatId: oldest });
        }
      }),

      dropConversation: enqueueActions(({ context, enqueue }, chatId: string) => {
        const dropped = context.conversations.get(chatId);
        if (!dropped) return;
        enqueue.stopChild(dropped);
        enqueue.assign({
          conversations: new Map([...context.conversations].filter(([id]) => id !== chatId)),
          open: context.open === dropped ? null : context.open,
        });
        if (context.open === dropped) enqueue.sendTo(context.chatSelection, { type: 'chat.close' });
      }),

      tellOpenChat: enqueueActions(({ context, enqueue }, event: EventFrom<ConversationRef>) => {
        if (context.open) enqueue.sendTo(context.open, event);
      }),

      sendDraft: sendTo(
        ({ context }) => context.outbox,
        ({ context }, { chatId, content, photo }: ComposerReport) => ({
          type: 'message.send',
          message: {
            clientId: ports.newId(),
            chatId,
            content,
            aiEnabled: aiEnabledIn(context, chatId),
            createdAt: ports.now(),
            ...(photo && { photo }),
          },
        }),
      ),

      spreadAttempt: enqueueActions(({ context, enqueue }, attempt: OutboxReport) => {
        const conversation = context.conversations.get(attempt.chatId);
        if (conversation) enqueue.sendTo(conversation, attempt);
        if (attempt.message && !ports.extended)
          enqueue.sendTo(context.chatList, { type: 'list.refresh' });
      }),

      spreadMessages: enqueueActions(({ context, enqueue }, arrivals: LiveChanges['messages']) => {
        for (const chatId of new Set(arrivals.map((arrival) => arrival.chatId))) {
          const conversation = context.conversations.get(chatId);
          if (!conversation) continue;
          const messages = arrivals.flatMap((one) => (one.chatId === chatId ? one.message : []));
          enqueue.sendTo(conversation, { type: 'messages.arrived', messages });
        }
        const clientIds = arrivals.flatMap(({ message }) => message.clientId ?? []);
        if (clientIds.length > 0) {
          enqueue.sendTo(context.outbox, { type: 'messages.confirmed', clientIds });
        }
      }),

      spreadChats: enqueueActions(({ context, enqueue }, changes: readonly ListChange<Chat>[]) => {
        if (changes.length === 0) return;
        enqueue.sendTo(context.chatList, { type: 'chats.changed', changes });
        enqueue.sendTo(context.chatSearch, { type: 'chats.changed', changes });
        if (context.team)
          enqueue.sendTo(context.team.waitingList, { type: 'chats.changed', changes });
        for (const change of changes) {
          if ('put' in change) {
            const conversation = context.conversations.get(change.put.id);
            if (conversation)
              enqueue.sendTo(conversation, { type: 'row.changed', row: change.put });
          } else {
            enqueue(() => ports.drafts.write(change.remove, ''));
            enqueue.sendTo(context.outbox, { type: 'chat.removed', chatId: change.remove });
            enqueue.raise({ type: 'conversation.expired', chatId: change.remove });
          }
        }
      }),

      spreadPoll: enqueueActions(({ context, enqueue }, chats: readonly Chat[]) => {
        for (const row of chats) {
          const conversation = context.conversations.get(row.id);
          if (conversation) enqueue.sendTo(conversation, { type: 'row.polled', row });
        }
      }),

      resync: enqueueActions(({ context, enqueue }) => {
        enqueue.sendTo(context.chatList, { type: 'list.resync' });
        enqueue.sendTo(context.chatSearch, { type: 'search.retry' });
        if (context.team) enqueue.sendTo(context.team.waitingList, { type: 'waiting.resync' });
        for (const conversation of context.conversations.values()) {
          enqueue.sendTo(conversation, { type: 'conversation.resync' });
        }
      }),

      recover: enqueueActions(({ context, enqueue }) => {
        enqueue.sendTo(context.outbox, { type: 'connection.restored' });
        enqueue.sendTo(context.chatList, { type: 'list.refresh' });
        if (context.team) enqueue.sendTo(context.team.waitingList, { type: 'waiting.refresh' });
        if (context.open) enqueue.sendTo(context.open, { type: 'conversation.retry' });
      }),
    },
  });
