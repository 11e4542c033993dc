import { assign, fromPromise, sendTo, setup } from 'xstate';
import type { Chat } from '../../../model/chat';
import { failureOf } from '../../../model/failure';
import type { Parent } from '../../../model/parent';
import type { Ports } from '../../../model/ports/ports';
import { chatListToasts } from './chat-list.text';

export type AiToggleReport =
  | { type: 'ai.saved'; chatId: string; saved: Saved | null }
  | { type: 'ai.failed'; chatId: string; saved: Saved | null };

interface Input {
  parent: Parent<AiToggleReport>;
  chatId: string;
  wanted: boolean;
}

interface Saved {
  aiEnabled: boolean;
  chat: Chat | null;
}

interface Context extends Input {
  /** The last position the server took. It holds even if a later flip fails. */
  saved: Saved | null;
}

/**
 * Saves one chat's AI switch and tells the list how it went. Requests go one at a time, so
 * however fast the switch is flipped, the server ends on its last position.
 */
export const createAiToggleMachine = ({ chats, notify }: Pick<Ports, 'chats' | 'notify'>) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Context,
      events: {} as { type: 'ai.set'; aiEnabled: boolean },
    },
    actors: {
      saveAi: fromPromise<Saved, Pick<Input, 'chatId' | 'wanted'>>(async ({ input }) => ({
        aiEnabled: input.wanted,
        chat: await chats.setAi(input.chatId, input.wanted),
      })),
    },
    guards: {
      wasFlippedMeanwhile: ({ context }, saved: Saved) => saved.aiEnabled !== context.wanted,
    },
    actions: {
      keepSaved: assign({ saved: (_, saved: Saved) => saved }),
      report: sendTo(
        ({ context }) => context.parent,
        ({ context: { chatId, saved } }, type: AiToggleReport['type']) => ({ type, chatId, saved }),
      ),
      toastSuccess: ({ context }) => notify(chatListToasts.aiSaved(context.wanted)),
      toastFailure: () => notify(chatListToasts.aiFailed),
      logFailure: (_, { error }: { error: unknown }) =>
        console.error('Ошибка обновления статуса AI', failureOf(error).kind),
    },
  }).createMachine({
    id: 'aiToggle',
    context: ({ input }) => ({ ...input, saved: null }),
    initial: 'saving',
    states: {
      saving: {
        on: { 'ai.set': { actions: assign({ wanted: ({ event }) => event.aiEnabled }) } },
        invoke: {
          id: 'saveAi',
          src: 'saveAi',
          input: ({ context }) => context,
          onDone: [
            {
              guard: { type: 'wasFlippedMeanwhile', params: ({ event }) => event.output },
              target: 'saving',
              reenter: true,
              actions: { type: 'keepSaved', params: ({ event }) => event.output },
            },
            {
              target: 'saved',
              actions: { type: 'keepSaved', params: ({ event }) => event.output },
            },
          ],
          onError: {
            target: 'failed',
            actions: { type: 'logFailure', params: ({ event }) => event },
          },
        },
      },
      saved: { type: 'final', entry: ['toastSuccess', { type: 'report', params: 'ai.saved' }] },
      failed: { type: 'final', entry: ['toastFailure', { type: 'report', params: 'ai.failed' }] },
    },
  });
