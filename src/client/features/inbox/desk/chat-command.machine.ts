import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Chat } from '../../../model/chat';
import { failureOf } from '../../../model/failure';
import type { Parent } from '../../../model/parent';
import { required, type Ports } from '../../../model/ports/ports';
import { commandFailedToast } from './desk.text';

export type ChatCommandPorts = Pick<Ports, 'extended' | 'notify'>;

type Report = { type: 'chat.updated'; chat: Chat };

interface Context {
  parent: Parent<Report>;
  chatId: string;
  command: 'resume' | 'dismissWait';
}

/** «Вернуть ассистенту» and «Отвечать не нужно»: one at a time, reporting the changed chat. */
export const createChatCommandMachine = ({ extended, notify }: ChatCommandPorts) =>
  setup({
    types: {
      input: {} as Omit<Context, 'command'>,
      context: {} as Context,
      events: {} as { type: 'assistant.resume' } | { type: 'wait.dismiss' },
    },
    actors: {
      run: fromPromise<Chat, Context>(({ input }) =>
        required(extended).desk[input.command](input.chatId),
      ),
    },
    actions: {
      choose: assign((_, command: Context['command']) => ({ command })),
      report: sendTo(
        ({ context }) => context.parent,
        (_, chat: Chat): Report => ({ type: 'chat.updated', chat }),
      ),
      toastFailure: ({ context }, { error }: { error: unknown }) =>
        notify(commandFailedToast(context.command, failureOf(error))),
    },
  }).createMachine({
    id: 'chatCommand',
    context: ({ input }) => ({ ...input, command: 'resume' }),
    initial: 'idle',
    states: {
      idle: {
        on: {
          'assistant.resume': { target: 'running', actions: { type: 'choose', params: 'resume' } },
          'wait.dismiss': { target: 'running', actions: { type: 'choose', params: 'dismissWait' } },
        },
      },
      running: {
        invoke: {
          id: 'run',
          src: 'run',
          input: ({ context }) => context,
          onDone: {
            target: 'idle',
            actions: { type: 'report', params: ({ event }) => event.output },
          },
          onError: {
            target: 'idle',
            actions: { type: 'toastFailure', params: ({ event }) => event },
          },
        },
      },
    },
  });

export type ChatCommandRef = ActorRefFrom<ReturnType<typeof createChatCommandMachine>>;
