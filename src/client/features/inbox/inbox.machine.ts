import { sendTo, type ActorRefFrom } from 'xstate';
import type { Ports } from '../../model/ports/ports';
import { setupInbox } from './inbox.setup';

/**
 * The parent of everything on the Chats screen. It keeps a conversation for each chat opened
 * lately, and is the switchboard through which its children hear of each other and of the server.
 */
export const createInboxMachine = (ports: Ports) =>
  setupInbox(ports).createMachine({
    id: 'inbox',
    context: ({ spawn, self }) => ({
      chatList: spawn('chatList', { id: 'chatList', input: { parent: self } }),
      chatSearch: spawn('chatSearch', { id: 'chatSearch' }),
      chatSelection: spawn('chatSelection', { id: 'chatSelection', input: { parent: self } }),
      outbox: spawn('outbox', { id: 'outbox', input: { parent: self } }),
      calendar: spawn('calendar', { id: 'calendar' }),
      team: ports.extended
        ? {
            waitingList: spawn('waitingList', { id: 'waitingList', input: { parent: self } }),
            alerts: spawn('alerts', { id: 'alerts', input: { parent: self } }),
            shortcuts: spawn('shortcuts', { id: 'shortcuts', input: { parent: self } }),
          }
        : null,
      conversations: new Map(),
      open: null,
    }),
    on: {
      'chat.open': { actions: { type: 'openChat', params: ({ event }) => event } },
      'alert.opened': { actions: { type: 'openChat', params: ({ event }) => event } },
      'waiting.next': { actions: 'openNextWaiting' },
      'message.seek': { actions: { type: 'tellOpenChat', params: ({ event }) => event } },
      'selection.changed': {
        actions: { type: 'switchConversation', params: ({ event }) => event.chatId },
      },
      'conversation.expired': {
        actions: { type: 'dropConversation', params: ({ event }) => event.chatId },
      },

      'draft.insert': { actions: { type: 'tellOpenChat', params: ({ event }) => event } },
      'draft.submitted': { actions: { type: 'sendDraft', params: ({ event }) => event } },
      'delivery.attempted': { actions: { type: 'spreadAttempt', params: ({ event }) => event } },
      'messages.confirmed': {
        actions: sendTo(
          ({ context }) => context.outbox,
          ({ event }) => event,
        ),
      },

      'wait.began': { actions: { type: 'alert', params: ({ event }) => event } },
      'chat.erased': {
        actions: { type: 'spreadChats', params: ({ event }) => [{ remove: event.chatId }] },
      },
      'list.refreshed': { actions: { type: 'spreadPoll', params: ({ event }) => event.chats } },
      'chat.updated': {
        actions: { type: 'spreadChats', params: ({ event }) => [{ put: event.chat }] },
      },

      // Messages go first: a chat's unread count is only acted on once they are on the screen.
      'live.changed': {
        actions: [
          { type: 'spreadMessages', params: ({ event }) => event.changes.messages },
          { type: 'spreadChats', params: ({ event }) => event.changes.chats },
        ],
      },
      'live.reset': { actions: 'resync' },
      'live.restored': { actions: 'recover' },
    },
  });

export type InboxRef = ActorRefFrom<ReturnType<typeof createInboxMachine>>;
