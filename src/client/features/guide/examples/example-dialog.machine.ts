import { assertEvent, assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { EditorReport } from '../../../model/editor.machine';
import { isFilled, type Example, type ExampleFields } from '../../../model/guide';
import type { Parent } from '../../../../browser/parent';
import type { Toast } from '../../../model/ports/browser';
import type { Preview } from '../../../model/ports/guide';
import { required } from '../../../model/ports/ports';
import { createEntryEditor, newEntry, type GuidePorts } from '../entries/entry-editor';
import { examplesToasts } from '../guide.text';

export type ExampleReport =
  /** `before` is its response as the editor opened, and empty for a new one. */
  { type: 'example.saved'; example: Example; before: string } | { type: 'editor.conflicted' };

interface Context {
  parent: Parent<ExampleReport>;
  before: string;
  saved: Example | null;
  /** What the assistant does with the saved example's question instead of giving its answer. */
  miss: Preview | null;
}

type Event =
  | { type: 'example.add'; fields?: Partial<ExampleFields> }
  | { type: 'example.edit'; example: Example }
  | { type: 'miss.accept' }
  | EditorReport<Example>;

/**
 * The dialog that adds or edits an example. It stays open until that is stored, then tells the Guide.
 * With our server it puts the question to the assistant, and comes back if that gets another answer.
 */
export const createExampleDialogMachine = (ports: GuidePorts) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as Event,
      children: {} as { editor: 'editor' },
    },
    actors: {
      editor: createEntryEditor(ports, ports.guide.examples, ({ category, query, response }) =>
        isFilled(category, query, response),
      ),
      ask: fromPromise<Preview, string>(({ input, signal }) =>
        required(ports.extended).insights.preview({ text: input }, signal),
      ),
    },
    guards: {
      hasNoAssistant: () => ports.extended === undefined,
      isMiss: ({ context: { saved } }, { sources, text }: Preview) =>
        saved !== null && !sources.includes(saved.id) && !text.includes(saved.response.trim()),
    },
    actions: {
      keepText: assign((_, before: string) => ({ before })),
      keepSaved: assign((_, saved: Example) => ({ saved })),
      takeMiss: assign((_, miss: Preview) => ({ miss })),
      reportSave: sendTo(
        ({ context }) => context.parent,
        ({ context: { before } }, example: Example): ExampleReport => ({
          type: 'example.saved',
          example,
          before,
        }),
      ),
      reportConflict: sendTo(({ context }) => context.parent, { type: 'editor.conflicted' }),
      toast: (_, toast: Toast) => ports.notify(toast),
    },
  }).createMachine({
    id: 'exampleDialog',
    context: ({ input }) => ({ ...input, before: '', saved: null, miss: null }),
    initial: 'closed',
    states: {
      closed: {
        on: {
          'example.add': { target: 'adding', actions: { type: 'keepText', params: '' } },
          'example.edit': {
            target: 'editing',
            actions: { type: 'keepText', params: ({ event }) => event.example.response },
          },
        },
        initial: 'idle',
        states: {
          idle: {},
          checking: {
            invoke: {
              id: 'ask',
              src: 'ask',
              input: ({ context }) => context.saved?.query ?? '',
              onDone: [
                {
                  guard: { type: 'isMiss', params: ({ event }) => event.output },
                  target: 'missed',
                  actions: { type: 'takeMiss', params: ({ event }) => event.output },
                },
                { target: 'idle' },
              ],
              // The example is stored, and the check is only advice.
              onError: 'idle',
            },
          },
          missed: { on: { 'miss.accept': 'idle' } },
        },
      },
      saved: {
        always: [{ guard: 'hasNoAssistant', target: 'closed' }, { target: 'closed.checking' }],
      },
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
            target: 'saved',
            actions: [
              { type: 'keepSaved', params: ({ event }) => event.saved },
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
            target: 'saved',
            actions: [
              { type: 'keepSaved', params: ({ event }) => event.saved },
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
