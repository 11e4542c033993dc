import { assertEvent, assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';
import {
  createDeleteConfirmationMachine,
  type DeleteReport,
} from '../../../model/delete-confirmation.machine';
import { createEditorMachine, type EditorReport } from '../../../model/editor.machine';
import { failureOf, type Failure } from '../../../model/failure';
import type { Account } from '../../../model/ports/staff';
import type { InSettings } from '../shop-form.machine';
import { accountForm, draftFor, type Purpose } from './account-form';
import { FORMS, staffText as text } from './staff.text';

export type StaffReport = { type: 'account.changed' };

interface Context {
  parent: Parent<StaffReport>;
  accounts: Account[] | null;
  failure: Failure | null;
  /** Of the form that is open, or was last. */
  purpose: Purpose;
}

type Event =
  | { type: 'section.read' }
  | { type: 'account.edit'; purpose: Purpose; account?: Account }
  | EditorReport<Account>
  | DeleteReport;

/** Owns the list of accounts and the form over it. It tells Settings of every change that it makes. */
export const createStaffMachine = (ports: InSettings) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as Event,
      children: {} as { editor: 'editor'; deleteConfirmation: 'deleteConfirmation' },
    },
    actors: {
      list: fromPromise<Account[]>(({ signal }) => ports.settings.staff.list(signal)),
      editor: createEditorMachine(ports, accountForm(ports.settings.staff)),
      deleteConfirmation: createDeleteConfirmationMachine(
        ports,
        (id) => ports.settings.staff.remove(id),
        { tone: 'positive', ...text.removed },
      ),
    },
    actions: {
      reportChange: sendTo(({ context }) => context.parent, { type: 'account.changed' }),
      toastSave: ({ context }) =>
        ports.notify({ tone: 'positive', ...FORMS[context.purpose].saved }),
    },
  }).createMachine({
    id: 'staff',
    context: ({ input }) => ({ ...input, accounts: null, failure: null, purpose: 'add' }),
    invoke: {
      id: 'deleteConfirmation',
      src: 'deleteConfirmation',
      input: ({ self }) => ({ parent: self }),
    },
    on: { 'delete.done': { actions: 'reportChange' } },
    type: 'parallel',
    states: {
      list: {
        on: { 'section.read': '.reading' },
        initial: 'idle',
        states: {
          idle: {},
          reading: {
            invoke: {
              id: 'list',
              src: 'list',
              onDone: {
                target: 'idle',
                actions: assign({ accounts: ({ event }) => event.output, failure: null }),
              },
              onError: {
                target: 'idle',
                actions: assign({ failure: ({ event }) => failureOf(event.error) }),
              },
            },
          },
        },
      },
      form: {
        initial: 'closed',
        states: {
          closed: {
            on: {
              'account.edit': {
                target: 'open',
                actions: assign({ purpose: ({ event }) => event.purpose }),
              },
            },
          },
          open: {
            invoke: {
              id: 'editor',
              src: 'editor',
              input: ({ event, self }) => {
                assertEvent(event, 'account.edit');
                const { purpose, account } = event;
                return {
                  parent: self,
                  id: account?.id ?? '',
                  version: null,
                  fields: draftFor(purpose, account),
                };
              },
            },
            on: {
              'editor.saved': { target: 'closed', actions: ['toastSave', 'reportChange'] },
              'editor.discarded': 'closed',
            },
          },
        },
      },
    },
  });

export type StaffRef = ActorRefFrom<ReturnType<typeof createStaffMachine>>;
