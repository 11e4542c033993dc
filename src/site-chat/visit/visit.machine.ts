import { assign, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import { startOfDay, startOfNextDay } from '../../client/model/dates';
import {
  createComposerMachine,
  type ComposerRef,
  type ComposerReport,
} from '../composer/composer.machine';
import { createFeedMachine, type FeedReport } from '../feed/feed.machine';
import { merge, type Message } from '../model/message';
import { forgetToken, type Ports } from '../model/ports';
import { createOutboxMachine, type OutboxRef, type OutboxReport } from '../outbox/outbox.machine';
import { viewerMachine, type ViewerRef } from '../photos/viewer.machine';

interface Context {
  composer: ComposerRef;
  outbox: OutboxRef;
  viewer: ViewerRef;
  token: string;
  name: string;
  messages: Message[];
  /** The start of the day that day labels are relative to. */
  today: number;
}

/** Timers stand still while a device sleeps, so one long wait for midnight would come late. */
const MAX_CLOCK_WAIT_MS = 30_000;

/** The root of the page. Owns who the visitor is and their conversation, and joins its children. */
export const createVisitMachine = (ports: Ports) =>
  setup({
    types: {
      context: {} as Context,
      events: {} as
        ComposerReport | FeedReport | OutboxReport | { type: 'name.change'; name: string },
      children: {} as { feed: 'feed' },
    },
    actors: {
      composer: createComposerMachine(ports),
      outbox: createOutboxMachine(ports),
      viewer: viewerMachine,
      feed: createFeedMachine(ports),
    },
    guards: {
      hasToken: ({ context }) => context.token !== '',
      isNewToken: ({ context }, { token }: { token: string }) => token !== context.token,
    },
    delays: {
      nextLook: () => Math.min(startOfNextDay(ports.now()) - ports.now(), MAX_CLOCK_WAIT_MS),
    },
    actions: {
      tellOutbox: sendTo(
        ({ context }) => context.outbox,
        (_, event: Parameters<OutboxRef['send']>[0]) => event,
      ),
      keepName: enqueueActions(({ enqueue }, { name }: { name: string }) => {
        enqueue.assign({ name });
        enqueue(() => ports.memory.write('name', name));
      }),
      beginConversation: assign((_, { token }: { token: string }) => ({ token, messages: [] })),
      endConversation: enqueueActions(({ context, enqueue }) => {
        enqueue(() => forgetToken(ports.memory, context.token));
        enqueue.assign({ token: '', messages: [] });
      }),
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
    context: ({ spawn, self }) => ({
      composer: spawn('composer', { input: { parent: self } }),
      outbox: spawn('outbox', { input: { parent: self } }),
      viewer: spawn('viewer'),
      token: ports.memory.read('token'),
      name: ports.memory.read('name'),
      messages: [],
      today: startOfDay(ports.now()),
    }),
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
      visitor: {
        initial: 'stranger',
        on: {
          'visitor.identified': {
            guard: { type: 'isNewToken', params: ({ event }) => event },
            target: '.known.talking',
            actions: { type: 'beginConversation', params: ({ event }) => event },
          },
        },
        states: {
          stranger: {
            always: { guard: 'hasToken', target: 'known' },
            on: { 'name.change': { actions: { type: 'keepName', params: ({ event }) => event } } },
            initial: 'new',
            states: { new: {}, forgotten: {} },
          },
          known: {
            invoke: {
              id: 'feed',
              src: 'feed',
              input: ({ context, self }) => ({ parent: self, token: context.token }),
            },
            on: {
              'history.loaded': {
                target: '.talking',
                actions: [
                  { type: 'takeHistory', params: ({ event }) => event },
                  { type: 'tellOutbox', params: { type: 'connection.restored' } },
                ],
              },
              'message.arrived': {
                actions: [
                  { type: 'noteEcho', params: ({ event }) => event },
                  { type: 'append', params: ({ event }) => event },
                ],
              },
              'message.sent': { actions: { type: 'append', params: ({ event }) => event } },
              'visitor.rejected': { target: 'stranger.forgotten', actions: 'endConversation' },
            },
            initial: 'returning',
            states: { returning: {}, talking: {} },
          },
        },
      },
      clock: {
        initial: 'ticking',
        states: {
          ticking: {
            after: { nextLook: { target: 'ticking', reenter: true, actions: 'readClock' } },
          },
        },
      },
    },
  });

export type VisitRef = ActorRefFrom<ReturnType<typeof createVisitMachine>>;
