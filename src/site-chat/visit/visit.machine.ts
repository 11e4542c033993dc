import {
  assertEvent,
  assign,
  enqueueActions,
  sendTo,
  setup,
  type ActorRefFrom,
  type SnapshotFrom,
} from 'xstate';
import { createConnectionMachine, type ConnectionReport } from '../../browser/connection.machine';
import { startOfDay, startOfNextDay } from '../../browser/dates';
import { photoViewerMachine, type PhotoViewerRef } from '../../browser/photo-viewer.machine';
import {
  createComposerMachine,
  type ComposerRef,
  type ComposerReport,
} from '../composer/composer.machine';
import { merge, withMessage, type Message } from '../model/message';
import { isUnknownVisitor, type News, type Ports } from '../model/ports';
import { createOutboxMachine, type OutboxRef, type OutboxReport } from '../outbox/outbox.machine';
import { createPhoneOfferMachine } from '../phone/phone-offer.machine';
import {
  createVisitorMachine,
  type VisitorRef,
  type VisitorReport,
} from '../visitor/visitor.machine';

interface Context {
  visitor: VisitorRef;
  composer: ComposerRef;
  outbox: OutboxRef;
  viewer: PhotoViewerRef;
  messages: Message[];
  /** Those that came singly since the last history, which the next may be too old to hold. */
  pushed: { message: Message; at: number }[];
  /** The start of the day that day labels are relative to. */
  today: number;
}

/** Timers stand still while a device sleeps, so one long wait for midnight would come late. */
const MAX_CLOCK_WAIT_MS = 30_000;

type Event =
  | { type: 'choice.press'; choice: string }
  | VisitorReport
  | ComposerReport
  | OutboxReport
  | ConnectionReport<News>;

function tokenIn(event: Event): string {
  assertEvent(event, ['visitor.returned', 'visitor.identified']);
  return event.token;
}

const NO_CHOICES: string[] = [];

/** A question is past once anything follows it, even a message that has yet to be sent. */
export const openChoices = (messages: Message[], outbox: SnapshotFrom<OutboxRef>): string[] =>
  (outbox.matches('empty') && messages.at(-1)?.choices) || NO_CHOICES;

/** The root of the page. Owns the visitor's conversation, and joins its children. */
export const createVisitMachine = (ports: Ports) =>
  setup({
    types: {
      context: {} as Context,
      events: {} as Event,
      children: {} as { connection: 'connection'; phoneOffer: 'phoneOffer' },
    },
    actors: {
      visitor: createVisitorMachine(ports),
      composer: createComposerMachine(ports),
      outbox: createOutboxMachine(ports),
      viewer: photoViewerMachine,
      phoneOffer: createPhoneOfferMachine(ports),
      connection: createConnectionMachine<News>(
        {
          connect: ports.shop.connect,
          async catchUp({ token }, signal) {
            const askedAt = ports.now();
            try {
              const messages = await ports.shop.history(token, signal);
              return { type: 'live.reset', messages, askedAt };
            } catch (error) {
              if (!isUnknownVisitor(error)) throw error;
              return { type: 'live.rejected', token };
            }
          },
        },
        ports.page,
      ),
    },
    delays: {
      clockCheck: () => Math.min(startOfNextDay(ports.now()) - ports.now(), MAX_CLOCK_WAIT_MS),
    },
    guards: {
      isOffered: ({ context }, { choice }: { choice: string }) =>
        openChoices(context.messages, context.outbox.getSnapshot()).includes(choice),
    },
    actions: {
      submitChoice: sendTo(
        ({ context }) => context.composer,
        (_, { choice }: { choice: string }) => ({ type: 'choice.submit', choice }),
      ),
      tellOutbox: sendTo(
        ({ context }) => context.outbox,
        (_, event: Parameters<OutboxRef['send']>[0]) => event,
      ),
      rejectToken: sendTo(
        ({ context }) => context.visitor,
        (_, { token }: { token: string }) => ({ type: 'token.reject', token }),
      ),
      dropQuote: sendTo(({ context }) => context.composer, { type: 'quote.remove' }),
      clearMessages: assign({ messages: [], pushed: [] }),
      // The history replaces what is shown: a shop that was restored from a backup has lost some.
      takeHistory: assign(
        ({ context }, { messages, askedAt }: { messages: Message[]; askedAt: number }) => {
          const pushed = context.pushed.filter(({ at }) => at >= askedAt);
          return {
            pushed,
            messages: merge(
              messages,
              pushed.map(({ message }) => message),
            ),
          };
        },
      ),
      append: assign(({ context }, { message }: { message: Message }) => ({
        messages: withMessage(context.messages, message),
        pushed: [...context.pushed, { message, at: ports.now() }],
      })),
      noteEchoes: enqueueActions(({ context, enqueue }, messages: Message[]) => {
        const known = new Set(context.messages.map(({ id }) => id));
        for (const message of messages) {
          if (message.author !== 'customer' || known.has(message.id)) continue;
          enqueue.sendTo(context.outbox, { type: 'message.echoed', message });
        }
      }),
      /** Goes before the messages are taken in, to tell which are new. */
      noteAssistant: enqueueActions(({ context, enqueue }, messages: Message[]) => {
        const known = new Set(context.messages.map(({ id }) => id));
        if (messages.some(({ id, author }) => author === 'assistant' && !known.has(id))) {
          enqueue.sendTo('phoneOffer', { type: 'assistant.spoke' });
        }
      }),
      tellHost: ({ context }) => ports.host?.noteLast(context.messages.at(-1)?.id ?? ''),
      readClock: assign({ today: () => startOfDay(ports.now()) }),
    },
  }).createMachine({
    id: 'visit',
    context: ({ spawn, self }) => {
      const visitor = spawn('visitor', { input: { parent: self } });
      return {
        visitor,
        composer: spawn('composer', { input: { parent: self, visitor } }),
        outbox: spawn('outbox', { input: { parent: self, visitor } }),
        viewer: spawn('viewer'),
        messages: [],
        pushed: [],
        today: startOfDay(ports.now()),
      };
    },
    type: 'parallel',
    on: {
      'choice.press': {
        guard: { type: 'isOffered', params: ({ event }) => event },
        actions: { type: 'submitChoice', params: ({ event }) => event },
      },
      'draft.submitted': {
        actions: {
          type: 'tellOutbox',
          params: ({ event }) => ({ type: 'outbox.add', composed: event.composed }),
        },
      },
    },
    states: {
      conversation: {
        initial: 'none',
        on: { 'visitor.returned': '.open.loading', 'visitor.identified': '.open.shown' },
        states: {
          none: {},
          open: {
            exit: 'clearMessages',
            invoke: [
              {
                id: 'connection',
                src: 'connection',
                input: ({ event, self }) => ({ parent: self, token: tokenIn(event) }),
              },
              {
                id: 'phoneOffer',
                src: 'phoneOffer',
                input: ({ event }) => ({ token: tokenIn(event) }),
              },
            ],
            on: {
              'live.restored': {
                actions: { type: 'tellOutbox', params: { type: 'connection.restored' } },
              },
              'live.changed': {
                actions: [
                  { type: 'noteEchoes', params: ({ event }) => [event.message] },
                  { type: 'noteAssistant', params: ({ event }) => [event.message] },
                  { type: 'append', params: ({ event }) => event },
                  'tellHost',
                ],
              },
              'message.sent': { actions: { type: 'append', params: ({ event }) => event } },
              'live.rejected': {
                target: 'lost',
                actions: [{ type: 'rejectToken', params: ({ event }) => event }, 'dropQuote'],
              },
            },
            initial: 'loading',
            states: {
              // In the first history, an old message with the same words is no echo of a new one.
              loading: {
                on: {
                  'live.reset': {
                    target: 'shown',
                    actions: [
                      { type: 'noteAssistant', params: ({ event }) => event.messages },
                      { type: 'takeHistory', params: ({ event }) => event },
                      'tellHost',
                    ],
                  },
                },
              },
              shown: {
                on: {
                  'live.reset': {
                    actions: [
                      { type: 'noteEchoes', params: ({ event }) => event.messages },
                      { type: 'noteAssistant', params: ({ event }) => event.messages },
                      { type: 'takeHistory', params: ({ event }) => event },
                      'tellHost',
                    ],
                  },
                },
              },
            },
          },
          lost: {},
        },
      },
      clock: {
        initial: 'ticking',
        states: {
          ticking: {
            after: { clockCheck: { target: 'ticking', reenter: true, actions: 'readClock' } },
          },
        },
      },
    },
  });

export type VisitRef = ActorRefFrom<ReturnType<typeof createVisitMachine>>;
