import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureOf, type Failure } from './failure';
import type { Parent } from '../../browser/parent';
import type { Toast } from './ports/browser';
import type { Ports } from './ports/ports';

export type DeleteReport = { type: 'delete.done'; id: string };

interface Context {
  parent: Parent<DeleteReport>;
  id: string;
  failure: Failure | null;
}

type Event =
  { type: 'delete.request'; id: string } | { type: 'delete.confirm' } | { type: 'delete.cancel' };

/** Asks before a record, an example or a chat is deleted, deletes it, and tells its owner. */
export const createDeleteConfirmationMachine = (
  { notify }: Pick<Ports, 'notify'>,
  remove: (id: string) => Promise<void>,
  toast: Toast,
) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      // The push about a deletion may stop this actor before the reply comes, so the toast is here.
      remove: fromPromise<void, string>(({ input }) => remove(input).then(() => notify(toast))),
    },
    actions: {
      takeId: assign((_, { id }: { id: string }) => ({ id, failure: null })),
      takeFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      forgetFailure: assign({ failure: null }),
      reportRemoval: sendTo(
        ({ context }) => context.parent,
        ({ context }): DeleteReport => ({ type: 'delete.done', id: context.id }),
      ),
    },
  }).createMachine({
    id: 'deleteConfirmation',
    context: ({ input }) => ({ ...input, id: '', failure: null }),
    initial: 'closed',
    states: {
      closed: {
        on: {
          'delete.request': {
            target: 'confirming',
            actions: { type: 'takeId', params: ({ event }) => event },
          },
        },
      },
      confirming: { on: { 'delete.confirm': 'deleting', 'delete.cancel': 'closed' } },
      deleting: {
        entry: 'forgetFailure',
        invoke: {
          id: 'remove',
          src: 'remove',
          input: ({ context }) => context.id,
          onDone: { target: 'closed', actions: 'reportRemoval' },
          onError: {
            target: 'confirming',
            actions: { type: 'takeFailure', params: ({ event }) => event },
          },
        },
      },
    },
  });

export type DeleteConfirmationRef = ActorRefFrom<
  ReturnType<typeof createDeleteConfirmationMachine>
>;
