import { fromPromise, setup, type ActorRefFrom } from 'xstate';
import { failureOf } from '../../../model/failure';
import type { Message, Seen } from '../../../model/message';
import type { PagingRef } from '../../../model/paging.machine';
import { required, type Ports } from '../../../model/ports/ports';
import type { ChatStoreRef } from '../chat-store/chat-store.machine';
import { commandFailedToast, type CommandName } from './command.text';

interface Input {
  store: ChatStoreRef;
  messages: PagingRef<Message>;
  seen: () => Seen;
}

/** `id` is the message's for `resend` and `dismissReply`, and otherwise the chat's. */
type Command = { type: 'command.run'; name: CommandName; id: string };

/** Runs what takes one press and one request, one at a time, and hands the reply to its owner. */
export function createCommandMachine({ extended, notify }: Pick<Ports, 'extended' | 'notify'>) {
  async function run({ name, id }: Command, { store, messages, seen }: Input): Promise<void> {
    const { team } = required(extended);
    try {
      if (name === 'resend' || name === 'dismissReply') {
        messages.send({ type: 'list.changed', changes: [{ put: await team[name](id) }] });
      } else {
        const request = name === 'resume' ? team.resume(id) : team.dismissWait(id, seen());
        store.send({ type: 'chat.updated', chat: await request });
      }
    } catch (error) {
      notify(commandFailedToast(name, failureOf(error)));
    }
  }

  return setup({
    types: { input: {} as Input, context: {} as Input, events: {} as Command },
    actors: { run: fromPromise<void, [Command, Input]>(({ input }) => run(...input)) },
    guards: { serverTakesCommands: () => extended !== undefined },
  }).createMachine({
    id: 'command',
    context: ({ input }) => input,
    initial: 'idle',
    states: {
      idle: { on: { 'command.run': { guard: 'serverTakesCommands', target: 'running' } } },
      running: {
        invoke: {
          id: 'run',
          src: 'run',
          input: ({ context, event }) => [event, context],
          onDone: 'idle',
          onError: 'idle',
        },
      },
    },
  });
}

export type CommandRef = ActorRefFrom<ReturnType<typeof createCommandMachine>>;
