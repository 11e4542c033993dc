import { assign, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../model/parent';

export type ChatSelectionReport = { type: 'selection.changed'; chatId: string | null };

interface Context {
  parent: Parent<ChatSelectionReport>;
  chatId: string | null;
}

/** Owns which chat is open, and tells the inbox when that changes. */
export const chatSelectionMachine = setup({
  types: {
    input: {} as Pick<Context, 'parent'>,
    context: {} as Context,
    events: {} as { type: 'chat.select'; chatId: string } | { type: 'chat.close' },
  },
  guards: {
    isAnotherChat: ({ context }, { chatId }: { chatId: string }) => chatId !== context.chatId,
  },
  actions: {
    choose: assign((_, { chatId }: Pick<Context, 'chatId'>) => ({ chatId })),
    report: sendTo(
      ({ context }) => context.parent,
      ({ context }): ChatSelectionReport => ({ type: 'selection.changed', chatId: context.chatId }),
    ),
  },
}).createMachine({
  id: 'chatSelection',
  context: ({ input }) => ({ ...input, chatId: null }),
  initial: 'none',
  on: {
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
