import { assertEvent, assign, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import { createConnectionMachine, type ConnectionReport } from '../../browser/connection.machine';
import { startOfDay, startOfNextDay } from '../../browser/dates';
import { photoViewerMachine, type PhotoViewerRef } from '../../browser/photo-viewer.machine';
import {
  createComposerMachine,
  type ComposerRef,
  type ComposerReport,
} from '../composer/composer.machine';
import { merge, type Message } from '../model/message';
import { isUnknownVisitor, type News, type Ports } from '../model/ports';
import { createOutboxMachine, type OutboxRef, type OutboxReport } from '../outbox/outbox.machine';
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
  /** The start of the day that day labels are relative to. */
  today: number;
}

/** Timers stand still while a device sleeps, so one long wait for midnight would come late. */
const MAX_CLOCK_WAIT_MS = 30_000;

/** The root of the page. Owns the visitor's conversation, and joins its children. */
export const createVisitMachine = (ports: Ports) =>
  setup({
    types: {
      context: {} as Context,
      events: {} as VisitorReport | ComposerReport | OutboxReport | ConnectionReport<News>,
      children: {} as { connection: 'connection' },
    },
    actors: {
      visitor: createVisitorMachine(ports),
      composer: createComposerMachine(ports),
      outbox: createOutboxMachine(ports),
      viewer: photoViewerMachine,
      connection: createConnectionMachine<News>(
        {
          connect: ports.shop.connect,
          async catchUp({ token }, signal) {
            try {
              return { type: 'live.reset', messages: await ports.shop.history(token, signal) };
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
    actions: {
      tellOutbox: sendTo(
        ({ context }) => context.outbox,
        (_, event: Parameters<OutboxRef['send']>[0]) => event,
      ),
      rejectToken: sendTo(
        ({ context }) => context.visitor,
        (_, { token }: { token: string }) => ({ type: 'token.reject', token }),
      ),
      clearMessages: assign({ messages: [] }),
      takeHistory: assign(({ context }, { messages }: { messages: Message[] }) => ({
        messages: merge(messages, context.messages),
      })),
      append: assign(({ context }, { message }: { message: Message }) => ({
        messages: merge(context.messages, [message]),
      })),
      noteEcho: enqueueActions(({ context, enqueue }, { message }: { message: Message }) => {
        if (message.author !== 'customer' || context.messages.some(({ id }) => id === message.id))
          return;
        enqueue.sendTo(context.outbox, { type: 'message.echoed', message });
      }),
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
        today: startOfDay(ports.now()),
      };
    },
    type: 'parallel',
    on: {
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
            invoke: {
              id: 'connection',
              src: 'connection',
              input: ({ event, self }) => {
                assertEvent(event, ['visitor.returned', 'visitor.identified']);
                return { parent: self, token: event.token };
              },
            },
            on: {
              'live.reset': {
                target: '.shown',
                actions: [
                  { type: 'takeHistory', params: ({ event }) => event },
                  { type: 'tellOutbox', params: { type: 'connection.restored' } },
                ],
              },
              'live.changed': {
                actions: [
                  { type: 'noteEcho', params: ({ event }) => event },
                  { type: 'append', params: ({ event }) => event },
                ],
              },
              'message.sent': { actions: { type: 'append', params: ({ event }) => event } },
              'live.rejected': {
                target: 'lost',
                actions: { type: 'rejectToken', params: ({ event }) => event },
              },
            },
            initial: 'loading',
            states: { loading: {}, shown: {} },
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
