import { fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Chat } from '../../../model/chat';
import { failureOf } from '../../../model/failure';
import type { Parent } from '../../../model/parent';
import { required, type Ports } from '../../../model/ports/ports';
import { resumeFailedToast } from './assistant.text';

export type ResumePorts = Pick<Ports, 'pauses' | 'notify'>;

type Report = { type: 'chat.updated'; chat: Chat };

interface Context {
  parent: Parent<Report>;
  chatId: string;
}

/** «Вернуть ассистенту»: ends the assistant's pause in one chat, and reports the changed chat. */
export const createResumeMachine = ({ pauses, notify }: ResumePorts) =>
  setup({
    types: {
      input: {} as Context,
      context: {} as Context,
      events: {} as { type: 'assistant.resume' },
    },
    actors: { resume: fromPromise<Chat, string>(({ input }) => required(pauses).resume(input)) },
    guards: { serverHasPauses: () => pauses !== undefined },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, chat: Chat): Report => ({ type: 'chat.updated', chat }),
      ),
      toastFailure: (_, { error }: { error: unknown }) =>
        notify(resumeFailedToast(failureOf(error))),
    },
  }).createMachine({
    id: 'resume',
    context: ({ input }) => input,
    initial: 'idle',
    states: {
      idle: { on: { 'assistant.resume': { guard: 'serverHasPauses', target: 'resuming' } } },
      resuming: {
        invoke: {
          id: 'resume',
          src: 'resume',
          input: ({ context }) => context.chatId,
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

export type ResumeRef = ActorRefFrom<ReturnType<typeof createResumeMachine>>;
