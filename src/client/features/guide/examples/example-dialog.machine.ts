import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureOf, type Failure } from '../../../model/failure';
import { isFilled, type Example, type ExampleFields } from '../../../model/guide';
import type { Parent } from '../../../model/parent';
import type { Toast } from '../../../model/ports/browser';
import type { SaveResult } from '../../../model/ports/guide';
import type { Ports } from '../../../model/ports/ports';
import { newEntryId, reportOf, saveEdit, type Edit, type EditorReport } from '../entries/save-edit';
import { examplesToasts } from './examples.text';

type Result = SaveResult<ExampleFields>;

interface Context extends Edit<ExampleFields> {
  parent: Parent<EditorReport<ExampleFields>>;
  failure: Failure | null;
}

type Event =
  | { type: 'example.add'; fields?: Partial<ExampleFields> }
  | { type: 'example.edit'; example: Example }
  | { type: 'draft.change'; fields: Partial<ExampleFields> }
  | { type: 'dialog.submit' }
  /** Saves over the newer version that the operator has now seen. */
  | { type: 'dialog.overwrite'; version: number }
  | { type: 'dialog.close' };

const BLANK = {
  id: '',
  version: null,
  fields: { category: '', query: '', response: '' },
  failure: null,
};

/** The dialog that adds or edits an example. It stays open, text intact, until that is stored. */
export const createExampleDialogMachine = (
  ports: Pick<Ports, 'guide' | 'notify' | 'now' | 'newId'>,
) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      saveExample: fromPromise<Result, Edit<ExampleFields>>(({ input }) =>
        saveEdit(ports.guide.examples, input),
      ),
    },
    guards: {
      isComplete: ({ context: { fields } }) =>
        isFilled(fields.category, fields.query, fields.response),
      isStale: (_, result: Result) => result.kind === 'stale',
      isGone: (_, result: Result) => result.kind === 'gone',
    },
    actions: {
      startNew: assign((_, fields: Partial<ExampleFields>) => ({
        id: newEntryId(ports),
        fields: { ...BLANK.fields, ...fields },
      })),
      startFrom: assign((_, { id, version, category, query, response }: Example) => ({
        id,
        version,
        fields: { category, query, response },
      })),
      changeDraft: assign({
        fields: ({ context }, fields: Partial<ExampleFields>) => ({ ...context.fields, ...fields }),
      }),
      rebase: assign((_, { version }: Pick<Context, 'version'>) => ({ version })),
      clear: assign(BLANK),
      keepFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      forgetFailure: assign({ failure: null }),
      report: sendTo(
        ({ context }) => context.parent,
        (_, result: Result) => reportOf(result),
      ),
      toast: (_, toast: Toast) => ports.notify(toast),
    },
  }).createMachine({
    id: 'exampleDialog',
    context: ({ input }) => ({ ...input, ...BLANK }),
    initial: 'closed',
    states: {
      closed: {
        entry: 'clear',
        on: {
          'example.add': {
            target: 'adding',
            actions: { type: 'startNew', params: ({ event }) => event.fields ?? {} },
          },
          'example.edit': {
            target: 'editing',
            actions: { type: 'startFrom', params: ({ event }) => event.example },
          },
        },
      },

      adding: {
        initial: 'filling',
        states: {
          filling: {
            on: {
              'draft.change': {
                actions: { type: 'changeDraft', params: ({ event }) => event.fields },
              },
              'dialog.submit': { guard: 'isComplete', target: 'saving' },
              'dialog.close': '#exampleDialog.closed',
            },
          },
          saving: {
            tags: 'saving',
            entry: 'forgetFailure',
            invoke: {
              id: 'addExample',
              src: 'saveExample',
              input: ({ context }) => context,
              onDone: {
                target: '#exampleDialog.closed',
                actions: [
                  { type: 'report', params: ({ event }) => event.output },
                  { type: 'toast', params: examplesToasts.added },
                ],
              },
              onError: {
                target: 'filling',
                actions: { type: 'keepFailure', params: ({ event }) => event },
              },
            },
          },
        },
      },

      editing: {
        initial: 'filling',
        states: {
          filling: {
            on: {
              'draft.change': {
                actions: { type: 'changeDraft', params: ({ event }) => event.fields },
              },
              'dialog.submit': { guard: 'isComplete', target: 'saving' },
              'dialog.close': '#exampleDialog.closed',
            },
            initial: 'current',
            states: {
              current: {},
              stale: {
                on: {
                  'dialog.overwrite': {
                    guard: 'isComplete',
                    target: '#exampleDialog.editing.saving',
                    actions: { type: 'rebase', params: ({ event }) => event },
                  },
                },
              },
              gone: { entry: { type: 'rebase', params: { version: null } } },
            },
          },
          saving: {
            tags: 'saving',
            entry: 'forgetFailure',
            invoke: {
              id: 'updateExample',
              src: 'saveExample',
              input: ({ context }) => context,
              onDone: [
                {
                  guard: { type: 'isStale', params: ({ event }) => event.output },
                  target: 'filling.stale',
                  actions: { type: 'report', params: ({ event }) => event.output },
                },
                {
                  guard: { type: 'isGone', params: ({ event }) => event.output },
                  target: 'filling.gone',
                  actions: { type: 'report', params: ({ event }) => event.output },
                },
                {
                  target: '#exampleDialog.closed',
                  actions: [
                    { type: 'report', params: ({ event }) => event.output },
                    { type: 'toast', params: examplesToasts.updated },
                  ],
                },
              ],
              onError: {
                target: 'filling',
                actions: { type: 'keepFailure', params: ({ event }) => event },
              },
            },
          },
        },
      },
    },
  });

export type ExampleDialogRef = ActorRefFrom<ReturnType<typeof createExampleDialogMachine>>;
