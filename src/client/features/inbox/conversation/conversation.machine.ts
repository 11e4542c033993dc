import { assign, sendTo, type ActorRefFrom } from 'xstate';
import { setupConversation, unreadOf, type ConversationPorts } from './conversation.setup';

/**
 * One opened chat: its details, with the history and the composer as children. It stays cached
 * for five minutes after closing, then tells the inbox that it has expired.
 */
export const createConversationMachine = (ports: ConversationPorts) =>
  setupConversation(ports).createMachine({
    id: 'conversation',
    context: ({ input, spawn, self }) => ({
      ...input,
      details: null,
      latestMessage: null,
      mayLagRow: input.row === null,
      history: spawn('history', { id: 'history', input: { parent: self, chatId: input.chatId } }),
      chatCommand: spawn('chatCommand', {
        id: 'chatCommand',
        input: { parent: self, chatId: input.chatId },
      }),
      customerCard: spawn('customerCard', {
        id: 'customerCard',
        input: { parent: self, chatId: input.chatId },
      }),
      resend: spawn('resend', { id: 'resend', input: { parent: self } }),
      photoViewer: spawn('photoViewer', { id: 'photoViewer' }),
      composer: spawn('composer', {
        id: 'composer',
        input: { parent: self, chatId: input.chatId },
      }),
    }),
    initial: 'open',
    always: { guard: 'canCompareWithRow', actions: 'compareWithRow' },
    on: {
      'row.changed': {
        actions: [{ type: 'takeRow', params: ({ event }) => event.row }, 'updateReadMarker'],
      },
      'row.polled': [
        {
          guard: { type: 'hasNewMessages', params: ({ event }) => event.row },
          actions: [
            { type: 'takeRow', params: ({ event }) => event.row },
            'distrustHistory',
            'catchUp',
          ],
        },
        { actions: [{ type: 'takeRow', params: ({ event }) => event.row }, 'updateReadMarker'] },
      ],
      'conversation.resync': { actions: ['distrustHistory', 'catchUp'] },
      'messages.arrived': {
        actions: [
          sendTo(
            ({ context }) => context.history,
            ({ event }) => event,
          ),
          { type: 'settleComposer', params: ({ event }) => event.messages },
        ],
      },
      'delivery.attempted': {
        actions: { type: 'takeAttempt', params: ({ event }) => event.message },
      },
      'history.changed': {
        actions: [
          { type: 'takeHistory', params: ({ event }) => event.messages },
          'updateReadMarker',
        ],
      },
      'draft.insert': {
        actions: sendTo(
          ({ context }) => context.composer,
          ({ event }) => event,
        ),
      },
      'message.seek': { actions: { type: 'seek', params: ({ event }) => event } },
      'draft.submitted': { actions: { type: 'report', params: ({ event }) => event } },
      'chat.*': { actions: { type: 'report', params: ({ event }) => event } },
    },
    states: {
      open: {
        invoke: [
          {
            id: 'readMarker',
            src: 'readMarker',
            input: ({ context, self }) => ({
              parent: self,
              chatId: context.chatId,
              unread: unreadOf(context),
            }),
          },
          { id: 'presence', src: 'presence', input: ({ context }) => ({ chatId: context.chatId }) },
        ],
        exit: { type: 'seek', params: { messageId: null } },
        on: {
          'conversation.close': 'cached',
          'history.outdated': { actions: 'showHistory' },
          'unread.recount': {
            actions: sendTo('readMarker', ({ context }) => ({
              type: 'unread.changed',
              unread: unreadOf(context),
            })),
          },
          'conversation.retry': { target: '.loadingDetails', actions: 'showHistory' },
        },
        initial: 'loadingDetails',
        states: {
          loadingDetails: {
            invoke: {
              id: 'loadDetails',
              src: 'loadDetails',
              input: ({ context }) => context.chatId,
              onDone: {
                target: 'ready',
                actions: [assign({ details: ({ event }) => event.output }), 'updateReadMarker'],
              },
              onError: [
                {
                  guard: { type: 'isUnknownChat', params: ({ event }) => event },
                  target: 'missing',
                },
                { target: 'detailsFailed' },
              ],
            },
          },
          ready: {},
          detailsFailed: {},
          missing: {},
        },
      },
      cached: {
        on: { 'conversation.open': { target: 'open', actions: 'showHistory' } },
        after: { cachedFor: 'expired' },
      },
      expired: {
        type: 'final',
        entry: {
          type: 'report',
          params: ({ context }) => ({ type: 'conversation.expired', chatId: context.chatId }),
        },
      },
    },
  });

export type ConversationRef = ActorRefFrom<ReturnType<typeof createConversationMachine>>;
