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
import type { Ports } from '../../../model/ports/ports';
import { newEntryId, savedReport, type EditorReport } from '../entries/save-edit';
import { knowledgeToasts } from './knowledge.text';

interface Context {
  parent: Parent<EditorReport<RecordFields> | { type: 'record.added' }>;
  id: string;
  fields: RecordFields;
  failure: Failure | null;
}

type Event =
  | { type: 'dialog.open' }
  | { type: 'draft.change'; fields: Partial<RecordFields> }
  | { type: 'tag.toggle'; tag: string }
  | { type: 'dialog.submit' }
  | { type: 'dialog.close' };

const BLANK = { id: '', fields: { title: '', content: '', tags: [], dates: null }, failure: null };

/** The «Добавить запись» dialog. It stays open, text intact, until the record is stored. */
export const createRecordDialogMachine = (
  ports: Pick<Ports, 'guide' | 'extended' | 'notify' | 'now' | 'newId'>,
) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      addRecord: fromPromise<KnowledgeRecord, Context>(({ input }) =>
        ports.guide.records.add(input.id, input.fields),
      ),
    },
    guards: {
      isComplete: ({ context: { fields } }) =>
        isFilled(fields.title, fields.content) && areDatesValid(fields.dates),
    },
    actions: {
      // Dates mean something only where an assistant reads the Guide.
      startDraft: assign({
        id: () => newEntryId(ports),
        fields: { ...BLANK.fields, dates: ports.extended ? { from: '', to: '' } : null },
      }),
      changeDraft: assign({
        fields: ({ context }, fields: Partial<RecordFields>) => ({ ...context.fields, ...fields }),
      }),
      resetFields: assign(BLANK),
      keepFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      report: sendTo(
        ({ context }) => context.parent,
        (_, record: KnowledgeRecord) => savedReport<RecordFields>(record),
      ),
      reportAddition: sendTo(({ context }) => context.parent, { type: 'record.added' }),
      toastSuccess: () => ports.notify(knowledgeToasts.added),
    },
  }).createMachine({
    id: 'recordDialog',
    context: ({ input }) => ({ ...input, ...BLANK }),
    initial: 'closed',
    states: {
      closed: { on: { 'dialog.open': 'open' } },
      open: {
        entry: 'startDraft',
        exit: 'resetFields',
        initial: 'filling',
        states: {
          filling: {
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
              'dialog.submit': { guard: 'isComplete', target: 'saving' },
              'dialog.close': '#recordDialog.closed',
            },
          },
          saving: {
            invoke: {
              id: 'addRecord',
              src: 'addRecord',
              input: ({ context }) => context,
              onDone: {
                target: '#recordDialog.closed',
                actions: [
                  { type: 'report', params: ({ event }) => event.output },
                  'reportAddition',
                  'toastSuccess',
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
    },
  });

export type RecordDialogRef = ActorRefFrom<ReturnType<typeof createRecordDialogMachine>>;
