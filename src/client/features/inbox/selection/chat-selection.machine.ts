import { assign, raise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../model/parent';

export type ChatSelectionReport = { type: 'selection.changed'; chatId: string | null };

interface Context {
  parent: Parent<ChatSelectionReport>;
  chatId: string | null;
  /** The chat that was open when the operator went to another screen. */
  leftChatId: string | null;
}

/** Owns which chat is open, and tells the inbox when that changes. */
export const chatSelectionMachine = setup({
  types: {
    input: {} as Pick<Context, 'parent'>,
    context: {} as Context,
    events: {} as
      { type: 'chat.select'; chatId: string } | { type: 'chat.close' } | { type: 'screen.leave' },
  },
  guards: {
    isAnotherChat: ({ context }, { chatId }: { chatId: string }) => chatId !== context.chatId,
  },
  actions: {
    choose: assign((_, { chatId }: Pick<Context, 'chatId'>) => ({ chatId })),
    rememberChat: assign({ leftChatId: ({ context }) => context.chatId }),
    report: sendTo(
      ({ context }) => context.parent,
      ({ context }): ChatSelectionReport => ({ type: 'selection.changed', chatId: context.chatId }),
    ),
  },
}).createMachine({
  id: 'chatSelection',
  context: ({ input }) => ({ ...input, chatId: null, leftChatId: null }),
  initial: 'none',
  on: {
    'screen.leave': { actions: ['rememberChat', raise({ type: 'chat.close' })] },
    'chat.select': {
      guard: { type: 'isAnotherChat', params: ({ event }) => event },
      target: '.chosen',
      actions: [{ type: 'choose', params: ({ event }) => event }, 'report'],
    },
  },
  states: {
    none: {},
    chosen: {
      on: {
        'chat.close': {
          target: 'none',
          actions: [{ type: 'choose', params: { chatId: null } }, 'report'],
        },
      },
    },
  },
});

export type ChatSelectionRef = ActorRefFrom<typeof chatSelectionMachine>;
