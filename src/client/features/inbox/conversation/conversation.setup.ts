import { assign, enqueueActions, fromPromise, raise, sendTo, setup } from 'xstate';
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
import { createResendMachine, type ResendRef } from '../outbox/resend.machine';
import { photoViewerMachine, type PhotoViewerRef } from '../../../../browser/photo-viewer.machine';
import { createPresenceMachine } from '../presence/presence.machine';
import { createHistoryMachine, type HistoryRef, type HistoryReport } from './history.machine';
import { isAheadOf, knownChat, newerRow, tellsOfNewMessage, type ChatSources } from './known-chat';
import { createReadMarkerMachine, type ReadMarkerPorts, type Unread } from './read-marker.machine';

export type ConversationPorts = Pick<Ports, 'chats' | 'extended'> &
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
  resend: ResendRef;
  photoViewer: PhotoViewerRef;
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

export const unreadOf = (context: Context): Unread => ({
  count: knownChat(context).unreadCount ?? 0,
  latestId: context.latestMessage?.id ?? null,
});

/** The words that a conversation's statechart is written in. */
export const setupConversation = (ports: ConversationPorts) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      history: createHistoryMachine(ports),
      composer: createComposerMachine(ports),
      chatCommand: createChatCommandMachine(ports),
      customerCard: createCustomerCardMachine(ports),
      resend: createResendMachine(ports),
      photoViewer: photoViewerMachine,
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
  });
