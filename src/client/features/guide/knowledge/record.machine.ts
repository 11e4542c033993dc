import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureOf, type Failure } from '../../../model/failure';
import {
  areDatesValid,
  isFilled,
  toggled,
  type KnowledgeRecord,
  type RecordFields,
} from '../../../model/guide';
import type { Parent } from '../../../model/parent';
import type { SaveResult } from '../../../model/ports/guide';
import type { Ports } from '../../../model/ports/ports';
import { reportOf, saveEdit, type Edit, type EditorReport } from '../entries/save-edit';
import { knowledgeToasts } from './knowledge.text';

type Result = SaveResult<RecordFields>;

interface Input {
  parent: Parent<EditorReport<RecordFields>>;
  record: KnowledgeRecord;
}

interface Context extends Edit<RecordFields> {
  parent: Input['parent'];
  failure: Failure | null;
}

type Event =
  | { type: 'record.edit'; record: KnowledgeRecord }
  | { type: 'draft.change'; fields: Partial<Omit<RecordFields, 'title'>> }
  | { type: 'tag.toggle'; tag: string }
  | { type: 'edit.save' }
  /** Saves over the newer version that the operator has now seen. */
  | { type: 'edit.overwrite'; version: number }
  | { type: 'edit.cancel' };

const editOf = ({
  id,
  version,
  title,
  content,
  tags,
  dates,
}: KnowledgeRecord): Omit<Context, 'parent'> => ({
  id,
  version,
  fields: { title, content, tags, dates },
  failure: null,
});

/**
 * One knowledge record's inline editor. It owns the draft, which survives any failed save, and
 * tells the knowledge actor what was stored. The title is never edited.
 */
export const createRecordMachine = ({ guide, notify }: Pick<Ports, 'guide' | 'notify'>) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      saveRecord: fromPromise<Result, Edit<RecordFields>>(({ input }) =>
        saveEdit(guide.records, input),
      ),
    },
    guards: {
      isComplete: ({ context: { fields } }) =>
        isFilled(fields.content) && areDatesValid(fields.dates),
      isStale: (_, result: Result) => result.kind === 'stale',
      isGone: (_, result: Result) => result.kind === 'gone',
    },
    actions: {
      startDraft: assign((_, record: KnowledgeRecord) => editOf(record)),
      changeDraft: assign({
        fields: ({ context }, fields: Partial<RecordFields>) => ({ ...context.fields, ...fields }),
      }),
      rebase: assign((_, { version }: Pick<Context, 'version'>) => ({ version })),
      keepFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      forgetFailure: assign({ failure: null }),
      report: sendTo(
        ({ context }) => context.parent,
        (_, result: Result) => reportOf(result),
      ),
      toastSuccess: () => notify(knowledgeToasts.updated),
    },
  }).createMachine({
    id: 'record',
    context: ({ input }) => ({ parent: input.parent, ...editOf(input.record) }),
    initial: 'viewing',
    states: {
      viewing: {
        on: {
          'record.edit': {
            target: 'editing',
            actions: { type: 'startDraft', params: ({ event }) => event.record },
          },
        },
      },
      editing: {
        initial: 'changing',
        states: {
          changing: {
            on: {
              'draft.change': {
                actions: { type: 'changeDraft', params: ({ event }) => event.fields },
              },
              'tag.toggle': {
                actions: {
                  type: 'changeDraft',
                  params: ({ context, event }) => ({
                    tags: toggled(context.fields.tags, event.tag),
                  }),
                },
              },
              'edit.save': { guard: 'isComplete', target: 'saving' },
              'edit.cancel': '#record.viewing',
            },
            initial: 'current',
            states: {
              current: {},
              stale: {
                on: {
                  'edit.overwrite': {
                    guard: 'isComplete',
                    target: '#record.editing.saving',
                    actions: { type: 'rebase', params: ({ event }) => event },
                  },
                },
              },
              gone: { entry: { type: 'rebase', params: { version: null } } },
            },
          },
          saving: {
            entry: 'forgetFailure',
            invoke: {
              id: 'saveRecord',
              src: 'saveRecord',
              input: ({ context }) => context,
              onDone: [
                {
                  guard: { type: 'isStale', params: ({ event }) => event.output },
                  target: 'changing.stale',
                  actions: { type: 'report', params: ({ event }) => event.output },
                },
                {
                  guard: { type: 'isGone', params: ({ event }) => event.output },
                  target: 'changing.gone',
                  actions: { type: 'report', params: ({ event }) => event.output },
                },
                {
                  target: '#record.viewing',
                  actions: [
                    { type: 'report', params: ({ event }) => event.output },
                    'toastSuccess',
                  ],
                },
              ],
              onError: {
                target: 'changing',
                actions: { type: 'keepFailure', params: ({ event }) => event },
              },
            },
          },
        },
      },
    },
  });

export type RecordRef = ActorRefFrom<ReturnType<typeof createRecordMachine>>;
