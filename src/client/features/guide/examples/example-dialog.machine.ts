import { assertEvent, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { EditorReport } from '../../../model/editor.machine';
import { isFilled, type Example, type ExampleFields } from '../../../model/guide';
import type { Parent } from '../../../../browser/parent';
import type { Toast } from '../../../model/ports/browser';
import { createEntryEditor, newEntry, type GuidePorts } from '../entries/entry-editor';
import { examplesToasts } from '../guide.text';

export type ExampleReport =
  { type: 'example.saved'; example: Example } | { type: 'editor.conflicted' };

interface Context {
  parent: Parent<ExampleReport>;
}

type Event =
  | { type: 'example.add'; fields?: Partial<ExampleFields> }
  | { type: 'example.edit'; example: Example }
  | EditorReport<Example>;

/** The dialog that adds or edits an example. It stays open until that is stored, then tells the Guide. */
export const createExampleDialogMachine = (ports: GuidePorts) =>
  setup({
    types: {
      input: {} as Context,
      context: {} as Context,
      events: {} as Event,
      children: {} as { editor: 'editor' },
    },
    actors: {
      editor: createEntryEditor(ports, ports.guide.examples, ({ category, query, response }) =>
        isFilled(category, query, response),
      ),
    },
    actions: {
      reportSave: sendTo(
        ({ context }) => context.parent,
        (_, example: Example): ExampleReport => ({ type: 'example.saved', example }),
      ),
      reportConflict: sendTo(({ context }) => context.parent, { type: 'editor.conflicted' }),
      toast: (_, toast: Toast) => ports.notify(toast),
    },
  }).createMachine({
    id: 'exampleDialog',
    context: ({ input }) => input,
    initial: 'closed',
    states: {
      closed: { on: { 'example.add': 'adding', 'example.edit': 'editing' } },
      adding: {
        invoke: {
          id: 'editor',
          src: 'editor',
          input: ({ event, self }) => {
            assertEvent(event, 'example.add');
            const fields = { category: '', query: '', response: '', ...event.fields };
            return { parent: self, ...newEntry(ports, fields) };
          },
        },
        on: {
          'editor.saved': {
            target: 'closed',
            actions: [
              { type: 'reportSave', params: ({ event }) => event.saved },
              { type: 'toast', params: examplesToasts.added },
            ],
          },
          'editor.discarded': 'closed',
        },
      },
      editing: {
        invoke: {
          id: 'editor',
          src: 'editor',
          input: ({ event, self }) => {
            assertEvent(event, 'example.edit');
            const { id, version, category, query, response } = event.example;
            return { parent: self, id, version, fields: { category, query, response } };
          },
        },
        on: {
          'editor.saved': {
            target: 'closed',
            actions: [
              { type: 'reportSave', params: ({ event }) => event.saved },
              { type: 'toast', params: examplesToasts.updated },
            ],
          },
          'editor.conflicted': { actions: 'reportConflict' },
          'editor.discarded': 'closed',
        },
      },
    },
  });

export type ExampleDialogRef = ActorRefFrom<ReturnType<typeof createExampleDialogMachine>>;
