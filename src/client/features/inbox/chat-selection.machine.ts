import { assign, enqueueActions, not, setup, type ActorRefFrom } from 'xstate';
import { subscription, withEvent, type Source } from '../../model/actors';
import type { Parent } from '../../../browser/parent';
import type { Ports } from '../../model/ports/ports';
import { chatUrl, type RouteEvent } from '../../model/route';

export type ChatSelectionReport =
  | { type: 'selection.changed'; chatId: string | null }
  | { type: 'message.seek'; messageId: string };

interface Input {
  parent: Parent<ChatSelectionReport>;
  app: Source<RouteEvent>;
}

interface Context extends Input {
  chatId: string | null;
  /** What was open when Chats was last on the screen. */
  lastChatId: string | null;
}

type Event =
  { type: 'chat.select'; chatId: string; messageId?: string } | { type: 'chat.close' } | RouteEvent;

/**
 * Owns which chat is open, and tells the inbox. It follows the route and writes a choice to it. So
 * no chat stays open behind another screen, where it would be marked read unseen.
 */
export const createChatSelectionMachine = ({ router }: Pick<Ports, 'router'>) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: { subscription },
    guards: {
      isAnotherChat: ({ context }, { chatId }: { chatId: string }) => chatId !== context.chatId,
      hasChat: ({ context }) => context.chatId !== null,
    },
    actions: {
      choose: enqueueActions(({ context, enqueue }, chatId: string | null) => {
        if (chatId === context.chatId) return;
        enqueue.assign({ chatId });
        enqueue.sendTo(context.parent, { type: 'selection.changed', chatId });
      }),
      seek: enqueueActions(({ context, enqueue }, { messageId }: { messageId?: string }) => {
        if (messageId) enqueue.sendTo(context.parent, { type: 'message.seek', messageId });
      }),
      remember: assign(({ context }, { route }: RouteEvent) => ({
        lastChatId: route?.screen === 'chats' ? route.chatId : context.lastChatId,
      })),
      navigate: ({ context }) => router.go(chatUrl(context.chatId)),
      leaveAddress: ({ context }) => router.leave(chatUrl(context.chatId)),
    },
  }).createMachine({
    id: 'chatSelection',
    context: ({ input }) => ({ ...input, chatId: null, lastChatId: null }),
    invoke: { id: 'route', src: 'subscription', input: ({ context }) => [context.app] },
    on: {
      'route.changed': {
        actions: [
          { type: 'choose', params: ({ event }) => event.route?.chatId ?? null },
          withEvent('remember'),
        ],
      },
      'chat.select': [
        {
          guard: withEvent('isAnotherChat'),
          actions: [
            { type: 'choose', params: ({ event }) => event.chatId },
            withEvent('seek'),
            'navigate',
          ],
        },
        { actions: withEvent('seek') },
      ],
    },
    initial: 'none',
    states: {
      none: { always: { guard: 'hasChat', target: 'chosen' } },
      chosen: {
        always: { guard: not('hasChat'), target: 'none' },
        on: { 'chat.close': { actions: [{ type: 'choose', params: null }, 'leaveAddress'] } },
      },
    },
  });

export type ChatSelectionRef = ActorRefFrom<ReturnType<typeof createChatSelectionMachine>>;
