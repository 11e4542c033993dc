import {
  assign,
  fromCallback,
  fromPromise,
  sendTo,
  setup,
  type ActorRefFrom,
  type EventObject,
} from 'xstate';
import { photoViewerMachine, type PhotoViewerRef } from '../../../../browser/photo-viewer.machine';
import { subscription, withEvent, withOutput } from '../../../model/actors';
import type { ChatDetails } from '../../../model/chat';
import { refusalCodeOf } from '../../../model/failure';
import { createLazyScreenMachine, type LazyScreenRef } from '../../../model/lazy-screen.machine';
import type { Live, LiveEvent } from '../../../model/live';
import type { Seen } from '../../../model/message';
import { isSame } from '../../../model/paged-list';
import type { Parent } from '../../../../browser/parent';
import { required, type Ports } from '../../../model/ports/ports';
import type { Colleague } from '../../../model/ports/shop';
import {
  createComposerMachine,
  type ComposerInput,
  type ComposerRef,
} from '../composer/composer.machine';
import { createCustomerCardMachine, type CustomerCardRef } from '../customer/customer-card.machine';
import type { ChatWorkMachine } from '../work/chat-work.machine';
import { createCommandMachine, type CommandRef } from './command.machine';
import { createHistoryMachine, type HistoryRef } from './history.machine';
import { createReadMarkerMachine, type ReadMarkerRef } from './read-marker.machine';

export type ConversationReport = { type: 'conversation.expired'; chatId: string };

interface Input extends Omit<ComposerInput, 'seen'> {
  parent: Parent<ConversationReport>;
  live: Live | null;
  /** Started before it is opened, so that its messages are there by then. */
  isEarly?: boolean;
}

interface Context extends Input {
  /** Who else has the chat open. */
  colleagues: readonly Colleague[];
  history: HistoryRef;
  readMarker: ReadMarkerRef;
  composer: ComposerRef;
  /** One for the chat and one for its messages, so that neither waits for the other. */
  chatCommand: CommandRef;
  messageCommand: CommandRef;
  photoViewer: PhotoViewerRef;
  /** Its status, assignee and notes, which only our server has. */
  work: LazyScreenRef<ChatWorkMachine> | null;
  customerCard: CustomerCardRef;
}

type Event =
  | { type: 'conversation.open' | 'conversation.close' | 'conversation.retry' }
  | { type: 'colleagues.changed'; colleagues: readonly Colleague[] }
  | LiveEvent;

/**
 * One opened chat: fetches its details into the store, and is the parent of its history and its
 * composer. It stays cached for five minutes after closing, then tells the inbox that it expired.
 */
export const createConversationMachine = (ports: Ports) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      subscription,
      history: createHistoryMachine(ports),
      composer: createComposerMachine(ports),
      command: createCommandMachine(ports),
      customerCard: createCustomerCardMachine(ports),
      photoViewer: photoViewerMachine,
      work: createLazyScreenMachine(async () => {
        const [{ createChatWorkMachine }, teamwork] = await Promise.all([
          import('../work/chat-work.machine'),
          required(ports.extended).loadTeamwork(),
        ]);
        return createChatWorkMachine({ ...ports, teamwork });
      }),
      presence: fromCallback<EventObject, string>(({ input, sendBack }) =>
        ports.extended?.presence.view(input, (colleagues) =>
          sendBack({ type: 'colleagues.changed', colleagues }),
        ),
      ),
      readMarker: createReadMarkerMachine(ports),
      loadDetails: fromPromise<ChatDetails, string>(({ input, signal }) =>
        ports.chats.details(input, signal),
      ),
    },
    delays: { cachedFor: 5 * 60_000 },
    guards: {
      isEarly: ({ context }) => context.isEarly === true,
      isUploading: ({ context }) => context.composer.getSnapshot().context.isUploading,
      // Each opening is answered with «nobody», and a new context would draw the pane again.
      areOtherColleagues: ({ context }, { colleagues }: Pick<Context, 'colleagues'>) =>
        !isSame(context.colleagues, colleagues),
      isUnknownChat: (_, { error }: { error: unknown }) =>
        refusalCodeOf(error) === 'chat_not_found',
    },
    actions: {
      takeColleagues: assign((_, { colleagues }: Pick<Context, 'colleagues'>) => ({ colleagues })),
      showHistory: sendTo(({ context }) => context.history, { type: 'history.show' }),
      hideHistory: sendTo(({ context }) => context.history, { type: 'history.hide' }),
      startReading: sendTo(({ context }) => context.readMarker, { type: 'chat.opened' }),
      stopReading: sendTo(({ context }) => context.readMarker, { type: 'chat.closed' }),
      storeDetails: sendTo(
        ({ context }) => context.store,
        ({ context: { chatId } }, details: ChatDetails) => ({
          type: 'details.fetched',
          chatId,
          details,
        }),
      ),
      reportExpiry: sendTo(
        ({ context }) => context.parent,
        ({ context: { chatId } }) => ({ type: 'conversation.expired', chatId }),
      ),
    },
  }).createMachine({
    id: 'conversation',
    context: ({ input, spawn }) => {
      const { chatId, live, store, outbox, findQuickReplies } = input;
      const history = spawn('history', { id: 'history', input: { chatId, live, store, outbox } });
      const { messages } = history.getSnapshot().context;
      const readMarker = spawn('readMarker', {
        id: 'readMarker',
        input: { chatId, store, messages },
      });
      const seen = (): Seen => readMarker.getSnapshot().context.seen;
      const composer = spawn('composer', {
        id: 'composer',
        input: { chatId, store, outbox, findQuickReplies, seen },
      });
      const forWork = { chatId, live, store, messages, composer, seen };
      return {
        ...input,
        colleagues: [],
        history,
        readMarker,
        composer,
        work: ports.extended ? spawn('work', { id: 'work', input: { input: forWork } }) : null,
        chatCommand: spawn('command', { id: 'chatCommand', input: { store, messages, seen } }),
        messageCommand: spawn('command', {
          id: 'messageCommand',
          input: { store, messages, seen },
        }),
        customerCard: spawn('customerCard', {
          id: 'customerCard',
          input: { parent: store, chatId },
        }),
        photoViewer: spawn('photoViewer', { id: 'photoViewer' }),
      };
    },
    initial: 'starting',
    states: {
      starting: {
        always: [
          { guard: 'isEarly', target: 'cached', actions: ['hideHistory', 'stopReading'] },
          { target: 'open' },
        ],
      },
      open: {
        invoke: [
          { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
          { id: 'presence', src: 'presence', input: ({ context }) => context.chatId },
        ],
        exit: { type: 'takeColleagues', params: { colleagues: [] } },
        on: {
          'colleagues.changed': {
            guard: withEvent('areOtherColleagues'),
            actions: withEvent('takeColleagues'),
          },
          'conversation.close': { target: 'cached', actions: ['hideHistory', 'stopReading'] },
          'conversation.retry': { target: '.loadingDetails', actions: 'showHistory' },
          'live.restored': { target: '.loadingDetails', actions: 'showHistory' },
        },
        initial: 'loadingDetails',
        states: {
          loadingDetails: {
            invoke: {
              id: 'loadDetails',
              src: 'loadDetails',
              input: ({ context }) => context.chatId,
              onDone: { target: 'ready', actions: withOutput('storeDetails') },
              onError: [
                { guard: withEvent('isUnknownChat'), target: 'missing' },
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
        on: {
          'conversation.open': { target: 'open', actions: ['showHistory', 'startReading'] },
        },
        after: {
          cachedFor: [
            { guard: 'isUploading', target: 'cached', reenter: true },
            { target: 'expired' },
          ],
        },
      },
      expired: { type: 'final', entry: 'reportExpiry' },
    },
  });

export type ConversationRef = ActorRefFrom<ReturnType<typeof createConversationMachine>>;
