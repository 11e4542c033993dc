import { assertEvent, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureOf } from '../../../model/failure';
import type { Message } from '../../../model/message';
import type { Parent } from '../../../model/parent';
import { required, type Ports } from '../../../model/ports/ports';
import { outboxToasts } from './outbox.text';

type Report = { type: 'messages.arrived'; messages: readonly Message[] };

interface Context {
  parent: Parent<Report>;
}

/** Asks the server to try again with a message that it holds but its messenger did not take. */
export const createResendMachine = ({ extended, notify }: Pick<Ports, 'extended' | 'notify'>) =>
  setup({
    types: {
      input: {} as Context,
      context: {} as Context,
      events: {} as { type: 'message.resend'; messageId: string },
    },
    actors: {
      resend: fromPromise<Message, string>(({ input }) => required(extended).desk.resend(input)),
    },
    guards: { serverHasQueue: () => extended !== undefined },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, message: Message): Report => ({ type: 'messages.arrived', messages: [message] }),
      ),
      toastFailure: (_, { error }: { error: unknown }) =>
        notify(outboxToasts.failed(failureOf(error), false)),
    },
  }).createMachine({
    id: 'resend',
    context: ({ input }) => input,
    initial: 'idle',
    states: {
      idle: { on: { 'message.resend': { guard: 'serverHasQueue', target: 'asking' } } },
      asking: {
        invoke: {
          id: 'resend',
          src: 'resend',
          input: ({ event }) => {
            assertEvent(event, 'message.resend');
            return event.messageId;
          },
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

export type ResendRef = ActorRefFrom<ReturnType<typeof createResendMachine>>;
