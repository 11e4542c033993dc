import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureOf, type Failure } from '../../../model/failure';
import type { Parent } from '../../../model/parent';
import type { Notify, Toast } from '../../../model/ports/browser';
import type { EntriesPort } from '../../../model/ports/guide';

export type DeleteReport = { type: 'entries.changed'; changes: readonly { remove: string }[] };

interface Options {
  entries: Pick<EntriesPort<unknown>, 'remove'>;
  notify: Notify;
  toast: Toast;
}

interface Context {
  parent: Parent<DeleteReport>;
  id: string;
  failure: Failure | null;
}

type Event =
  { type: 'delete.request'; id: string } | { type: 'delete.confirm' } | { type: 'delete.cancel' };

/** Asks before a record or an example is deleted, deletes it, and tells the owner of the entries. */
export const createDeleteConfirmationMachine = ({ entries, notify, toast }: Options) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: { removeEntry: fromPromise<void, string>(({ input }) => entries.remove(input)) },
    actions: {
      aimAt: assign((_, { id }: { id: string }) => ({ id, failure: null })),
      keepFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      reportRemoval: sendTo(
        ({ context }) => context.parent,
        ({ context }): DeleteReport => ({
          type: 'entries.changed',
          changes: [{ remove: context.id }],
        }),
      ),
      toastSuccess: () => notify(toast),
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
            actions: { type: 'aimAt', params: ({ event }) => event },
          },
        },
      },
      confirming: { on: { 'delete.confirm': 'deleting', 'delete.cancel': 'closed' } },
      deleting: {
        invoke: {
          id: 'removeEntry',
          src: 'removeEntry',
          input: ({ context }) => context.id,
          onDone: { target: 'closed', actions: ['reportRemoval', 'toastSuccess'] },
          onError: {
            target: 'confirming',
            actions: { type: 'keepFailure', params: ({ event }) => event },
          },
        },
      },
    },
  });

export type DeleteConfirmationRef = ActorRefFrom<
  ReturnType<typeof createDeleteConfirmationMachine>
>;
