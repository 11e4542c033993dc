import {
  assign,
  enqueueActions,
  fromPromise,
  raise,
  sendTo,
  setup,
  type ActorRefFrom,
} from 'xstate';
import type { Chat, ChatDetails } from '../../../model/chat';
import { refusalCodeOf } from '../../../model/failure';
import type { Message } from '../../../model/message';
import type { Parent } from '../../../model/parent';
import type { Ports } from '../../../model/ports/ports';
import {
  createChatCommandMachine,
  type ChatCommandPorts,
  type ChatCommandRef,
} from '../desk/chat-command.machine';
import {
  createComposerMachine,
  type ComposerPorts,
  type ComposerRef,
  type ComposerReport,
} from '../composer/composer.machine';
import {
  createCustomerCardMachine,
  type CustomerCardRef,
  type CustomerCardReport,
} from '../customer/customer-card.machine';
import { createPresenceMachine } from '../presence/presence.machine';
import { createHistoryMachine, type HistoryRef, type HistoryReport } from './history.machine';
import { isAheadOf, knownChat, newerRow, tellsOfNewMessage, type ChatSources } from './known-chat';
import { createReadMarkerMachine, type ReadMarkerPorts, type Unread } from './read-marker.machine';

export type ConversationPorts = Pick<Ports, 'chats' | 'search' | 'presence'> &
  ComposerPorts &
  ReadMarkerPorts &
  ChatCommandPorts;

export type ConversationReport =
  | ComposerReport
  | CustomerCardReport
  | { type: 'messages.confirmed'; clientIds: readonly string[] }
  | { type: 'conversation.expired'; chatId: string };

interface Input {
  parent: Parent<ConversationReport>;
  chatId: string;
  row: Chat | null;
}

interface Context extends Input, ChatSources {
  latestMessage: Message | null;
  /** Opened before its row came, so the row may tell of more than the first messages fetched. */
  mayLagRow: boolean;
  history: HistoryRef;
  composer: ComposerRef;
  chatCommand: ChatCommandRef;
  customerCard: CustomerCardRef;
}

type Event =
  | { type: 'conversation.open' }
  | { type: 'conversation.close' }
  | { type: 'conversation.retry' }
  | { type: 'conversation.resync' }
  | { type: 'message.seek'; messageId: string }
  | { type: 'draft.insert'; text: string }
  /** Pushed by the server, along with any messages behind the change. */
  | { type: 'row.changed'; row: Chat }
  /** Seen by the list's poll, which brings no messages. */
  | { type: 'row.polled'; row: Chat }
  | { type: 'messages.arrived'; messages: readonly Message[] }
  | { type: 'delivery.attempted'; message: Message | null }
  /** Raised in any state, and acted on only while the chat is open. */
  | { type: 'unread.recount' }
  | { type: 'history.outdated' }
  | HistoryReport
  | ComposerReport
  | CustomerCardReport;

const unreadOf = (context: Context): Unread => ({
  count: knownChat(context).unreadCount ?? 0,
  latestId: context.latestMessage?.id ?? null,
});

/**
 * One opened chat: its details, with the history and the composer as children. It stays cached
 * for five minutes after closing, then tells the inbox that it has expired.
 */
export const createConversationMachine = (ports: ConversationPorts) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      history: createHistoryMachine(ports),
      composer: createComposerMachine(ports),
      chatCommand: createChatCommandMachine(ports),
      customerCard: createCustomerCardMachine(ports),
      presence: createPresenceMachine(ports),
      readMarker: createReadMarkerMachine(ports),
      loadDetails: fromPromise<ChatDetails, string>(({ input, signal }) =>
        ports.chats.details(input, signal),
      ),
    },
    delays: { cachedFor: 5 * 60_000 },
    guards: {
      hasNewMessages: ({ context }, row: Chat) =>
        tellsOfNewMessage(context.row, row, context.latestMessage),
      canCompareWithRow: ({ context: { mayLagRow, row, latestMessage } }) =>
        mayLagRow && row !== null && latestMessage !== null,
      isUnknownChat: (_, { error }: { error: unknown }) =>
        refusalCodeOf(error) === 'chat_not_found',
    },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: ConversationReport) => report,
      ),
      showHistory: sendTo(({ context }) => context.history, { type: 'history.show' }),
      distrustHistory: sendTo(({ context }) => context.history, { type: 'history.distrust' }),
      seek: sendTo(
        ({ context }) => context.history,
        (_, { messageId }: { messageId: string | null }) => ({ type: 'history.seek', messageId }),
      ),
      takeRow: assign({ row: ({ context }, row: Chat) => newerRow(context.row, row) }),
      takeHistory: enqueueActions(({ context, enqueue }, messages: readonly Message[]) => {
        enqueue.assign({ latestMessage: messages[0] ?? null });
        const clientIds = messages.flatMap(({ clientId }) => clientId ?? []);
        enqueue.sendTo(context.parent, { type: 'messages.confirmed', clientIds });
      }),
      takeAttempt: enqueueActions(({ context, enqueue }, sent: Message | null) => {
        enqueue.sendTo(context.composer, { type: 'message.settled' });
        if (sent) enqueue.sendTo(context.history, { type: 'messages.arrived', messages: [sent] });
        enqueue.sendTo(context.history, { type: 'history.refresh' });
      }),
      settleComposer: enqueueActions(({ context, enqueue }, messages: readonly Message[]) => {
        // The pushed copy of a message can outrun the reply to its request.
        if (messages.some(({ clientId }) => clientId !== null)) {
          enqueue.sendTo(context.composer, { type: 'message.settled' });
        }
      }),
      compareWithRow: enqueueActions(({ context, enqueue }) => {
        enqueue.assign({ mayLagRow: false });
        if (isAheadOf(context.row, context.latestMessage))
          enqueue.raise({ type: 'conversation.resync' });
      }),
      updateReadMarker: raise({ type: 'unread.recount' }),
      catchUp: raise({ type: 'history.outdated' }),
    },
  }).createMachine({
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
