import { sendTo, setup, type ActorRefFrom } from 'xstate';
import type { ExampleFields } from '../../../model/guide';
import {
  createDeleteConfirmationMachine,
  type DeleteConfirmationRef,
} from '../delete-confirmation/delete-confirmation.machine';
import {
  createEntriesMachine,
  type EntriesEvent,
  type EntriesRef,
} from '../entries/entries.machine';
import type { GuidePorts } from '../knowledge/knowledge.machine';
import { createExampleDialogMachine, type ExampleDialogRef } from './example-dialog.machine';
import { examplesToasts } from './examples.text';

interface Context {
  cards: EntriesRef<ExampleFields>;
  exampleDialog: ExampleDialogRef;
  deleteConfirmation: DeleteConfirmationRef;
}

/** The training examples: the actors that hold, add, edit and delete them. */
export const createExamplesMachine = (ports: GuidePorts) =>
  setup({
    types: { context: {} as Context, events: {} as EntriesEvent<ExampleFields> },
    actors: {
      cards: createEntriesMachine(ports.guide.examples),
      exampleDialog: createExampleDialogMachine(ports),
      deleteConfirmation: createDeleteConfirmationMachine({
        entries: ports.guide.examples,
        notify: ports.notify,
        toast: examplesToasts.removed,
      }),
    },
    actions: {
      tellCards: sendTo(
        ({ context }) => context.cards,
        ({ event }) => event,
      ),
    },
  }).createMachine({
    id: 'examples',
    context: ({ spawn, self }) => ({
      cards: spawn('cards', { id: 'cards' }),
      exampleDialog: spawn('exampleDialog', { id: 'exampleDialog', input: { parent: self } }),
      deleteConfirmation: spawn('deleteConfirmation', {
        id: 'deleteConfirmation',
        input: { parent: self },
      }),
    }),
    on: { 'entries.*': { actions: 'tellCards' } },
  });

export type ExamplesRef = ActorRefFrom<ReturnType<typeof createExamplesMachine>>;
