import { assign, fromCallback, not, setup, type ActorRefFrom, type EventObject } from 'xstate';
import type { Colleague } from '../../../model/ports/shop';
import type { Ports } from '../../../model/ports/ports';

interface Context {
  chatId: string;
  others: readonly Colleague[];
}

/** Lives while a chat is open: tells the server so, and learns who else has it open. */
export const createPresenceMachine = ({ extended }: Pick<Ports, 'extended'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'chatId'>,
      context: {} as Context,
      events: {} as { type: 'others.changed'; others: readonly Colleague[] },
    },
    actors: {
      view: fromCallback<EventObject, string>(({ input, sendBack }) =>
        extended?.presence.view(input, (others) => sendBack({ type: 'others.changed', others })),
      ),
    },
    guards: { hasCompany: ({ context }) => context.others.length > 0 },
    actions: { takeOthers: assign((_, { others }: Pick<Context, 'others'>) => ({ others })) },
  }).createMachine({
    id: 'presence',
    context: ({ input }) => ({ ...input, others: [] }),
    invoke: { id: 'view', src: 'view', input: ({ context }) => context.chatId },
    on: { 'others.changed': { actions: { type: 'takeOthers', params: ({ event }) => event } } },
    initial: 'alone',
    states: {
      alone: { always: { guard: 'hasCompany', target: 'together' } },
      together: { always: { guard: not('hasCompany'), target: 'alone' } },
    },
  });

export type PresenceRef = ActorRefFrom<ReturnType<typeof createPresenceMachine>>;
