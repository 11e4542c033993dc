import { assign, fromPromise, sendTo, setup } from 'xstate';
import { withEvent, withOutput } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import { failureOf } from '../../../model/failure';
import type { Parent } from '../../../../browser/parent';
import type { Ports } from '../../../model/ports/ports';
import { chatListToasts } from '../chat-list/chat-list.text';

export type AiToggleReport = { type: 'ai.settled'; chatId: string; saved: Saved | null };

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
 * Saves one chat's AI switch and tells the store how it went. Requests go one at a time, so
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
        ({ context: { chatId, saved } }) => ({ type: 'ai.settled', chatId, saved }),
      ),
      toastSuccess: ({ context }) => notify(chatListToasts.aiSaved(context.wanted)),
      toastFailure: (_, { error }: { error: unknown }) => {
        console.error('Ошибка обновления статуса AI', failureOf(error).kind);
        notify(chatListToasts.aiFailed);
      },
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
              guard: withOutput('wasFlippedMeanwhile'),
              target: 'saving',
              reenter: true,
              actions: withOutput('keepSaved'),
            },
            { target: 'saved', actions: withOutput('keepSaved') },
          ],
          onError: { target: 'failed', actions: withEvent('toastFailure') },
        },
      },
      saved: { type: 'final', entry: ['toastSuccess', 'report'] },
      failed: { type: 'final', entry: 'report' },
    },
  });
