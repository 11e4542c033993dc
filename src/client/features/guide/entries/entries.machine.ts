import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import {
  createDeleteConfirmationMachine,
  type DeleteConfirmationRef,
  type DeleteReport,
} from '../../../model/delete-confirmation.machine';
import { failureOf, type Failure } from '../../../model/failure';
import type { Entry } from '../../../model/guide';
import {
  awaitingPage,
  emptyList,
  withChanges,
  withFirstPage,
  type ListChange,
  type PagedList,
} from '../../../model/paged-list';
import type { Toast } from '../../../model/ports/browser';
import type { EntriesPort } from '../../../model/ports/guide';
import type { Ports } from '../../../model/ports/ports';

interface Context<Fields> {
  list: PagedList<Entry<Fields>>;
  failure: Failure | null;
  deleteConfirmation: DeleteConfirmationRef;
}

type Event<Fields> =
  | DeleteReport
  | { type: 'entries.show' }
  /** What is held may be out of date. */
  | { type: 'entries.refresh' }
  | { type: 'entries.changed'; changes: readonly ListChange<Entry<Fields>>[] };

/** An import changes thousands at once, and fetching them is quicker than placing each. */
const MAX_CHANGES_PLACED = 200;

/** Owns the records or the examples: fetched when first shown, and kept current from then on. */
export const createEntriesMachine = <Fields>(
  ports: Pick<Ports, 'notify'>,
  port: EntriesPort<Fields>,
  removedToast: Toast,
) =>
  setup({
    types: { context: {} as Context<Fields>, events: {} as Event<Fields> },
    actors: {
      deleteConfirmation: createDeleteConfirmationMachine(
        ports,
        (id) => port.remove(id),
        removedToast,
      ),
      loadEntries: fromPromise<readonly Entry<Fields>[]>(({ signal }) => port.list(signal)),
    },
    guards: { areMany: (_, count: number) => count > MAX_CHANGES_PLACED },
    actions: {
      awaitEntries: assign({ list: ({ context }) => awaitingPage(context.list) }),
      showEntries: assign(({ context }, items: readonly Entry<Fields>[]) => ({
        list: withFirstPage(context.list, { items, next: null }),
        failure: null,
      })),
      showChanges: assign({
        list: ({ context }, changes: readonly ListChange<Entry<Fields>>[]) =>
          withChanges(context.list, changes),
      }),
      takeFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
    },
  }).createMachine({
    id: 'entries',
    context: ({ spawn, self }) => ({
      list: emptyList(),
      failure: null,
      deleteConfirmation: spawn('deleteConfirmation', {
        id: 'deleteConfirmation',
        input: { parent: self },
      }),
    }),
    initial: 'unopened',
    states: {
      unopened: { on: { 'entries.show': 'opened' } },
      opened: {
        on: {
          'entries.refresh': '.loading',
          'delete.done': {
            actions: { type: 'showChanges', params: ({ event }) => [{ remove: event.id }] },
          },
          'entries.changed': [
            {
              guard: { type: 'areMany', params: ({ event }) => event.changes.length },
              target: '.loading',
            },
            { actions: { type: 'showChanges', params: ({ event }) => event.changes } },
          ],
        },
        initial: 'loading',
        states: {
          loading: {
            entry: 'awaitEntries',
            invoke: {
              id: 'loadEntries',
              src: 'loadEntries',
              onDone: {
                target: 'loaded',
                actions: { type: 'showEntries', params: ({ event }) => event.output },
              },
              onError: {
                target: 'failed',
                actions: { type: 'takeFailure', params: ({ event }) => event },
              },
            },
          },
          loaded: {},
          failed: { on: { 'entries.show': 'loading' } },
        },
      },
    },
  });

export type EntriesRef<Fields> = ActorRefFrom<ReturnType<typeof createEntriesMachine<Fields>>>;

/** Latest first. */
export const selectEntries = <Fields>(snapshot: { context: Context<Fields> }) =>
  snapshot.context.list.items;
