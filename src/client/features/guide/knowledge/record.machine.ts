import { assertEvent, assign, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { EditorReport } from '../../../model/editor.machine';
import { datesFault, isFilled, type KnowledgeRecord } from '../../../model/guide';
import type { Parent } from '../../../../browser/parent';
import { createEntryEditor, newEntry, type GuidePorts } from '../entries/entry-editor';
import { knowledgeToasts } from '../guide.text';
import { fieldsOf, tagsFault, type RecordDraft } from './record-draft';

export type RecordReport =
  /** `before` is its text as the editor opened. */
  | { type: 'record.saved'; record: KnowledgeRecord; before: string }
  | { type: 'record.added'; record: KnowledgeRecord }
  | { type: 'editor.conflicted' };

interface Context {
  parent: Parent<RecordReport>;
}

function createRecordEditor(ports: GuidePorts) {
  const { records } = ports.guide;
  return createEntryEditor<RecordDraft>(
    ports,
    {
      list: (signal) => records.list(signal),
      add: (id, draft) => records.add(id, fieldsOf(draft)),
      update: (id, version, draft) => records.update(id, version, fieldsOf(draft)),
    },
    (draft) =>
      isFilled(draft.title, draft.content) && !datesFault(draft.dates) && !tagsFault(draft),
  );
}

/** One knowledge record, edited in place. It tells the Guide what was stored. */
export const createRecordMachine = (ports: GuidePorts) =>
  setup({
    types: {
      input: {} as Context,
      context: {} as Context & { before: string },
      events: {} as
        { type: 'record.edit'; record: KnowledgeRecord } | EditorReport<KnowledgeRecord>,
      children: {} as { editor: 'editor' },
    },
    actors: { editor: createRecordEditor(ports) },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: RecordReport) => report,
      ),
      keepText: assign((_, { content }: KnowledgeRecord) => ({ before: content })),
      toastSuccess: () => ports.notify(knowledgeToasts.updated),
    },
  }).createMachine({
    id: 'record',
    context: ({ input }) => ({ ...input, before: '' }),
    initial: 'viewing',
    states: {
      viewing: {
        on: {
          'record.edit': {
            target: 'editing',
            actions: { type: 'keepText', params: ({ event }) => event.record },
          },
        },
      },
      editing: {
        invoke: {
          id: 'editor',
          src: 'editor',
          input: ({ event, self }) => {
            assertEvent(event, 'record.edit');
            const { id, version, title, content, tags, dates, replaces } = event.record;
            return { parent: self, id, version, fields: { title, content, tags, dates, replaces } };
          },
        },
        on: {
          'editor.saved': {
            target: 'viewing',
            actions: [
              {
                type: 'report',
                params: ({ context: { before }, event }) => ({
                  type: 'record.saved',
                  record: event.saved,
                  before,
                }),
              },
              'toastSuccess',
            ],
          },
          'editor.conflicted': { actions: { type: 'report', params: ({ event }) => event } },
          'editor.discarded': 'viewing',
        },
      },
    },
  });

/** The «Добавить запись» dialog. It stays open until the record is stored, then tells the Guide. */
export const createRecordDialogMachine = (ports: GuidePorts) =>
  setup({
    types: {
      input: {} as Context,
      context: {} as Context,
      events: {} as { type: 'record.add' } | EditorReport<KnowledgeRecord>,
      children: {} as { editor: 'editor' },
    },
    actors: { editor: createRecordEditor(ports) },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, record: KnowledgeRecord): RecordReport => ({ type: 'record.added', record }),
      ),
      toastSuccess: () => ports.notify(knowledgeToasts.added),
    },
  }).createMachine({
    id: 'recordDialog',
    context: ({ input }) => input,
    initial: 'closed',
    states: {
      closed: { on: { 'record.add': 'open' } },
      open: {
        invoke: {
          id: 'editor',
          src: 'editor',
          input: ({ self }) => {
            // Dates mean something only where an assistant reads the Guide.
            const dates = ports.extended ? { from: '', to: '' } : null;
            return {
              parent: self,
              ...newEntry(ports, { title: '', content: '', tags: [], dates }),
            };
          },
        },
        on: {
          'editor.saved': {
            target: 'closed',
            actions: [{ type: 'report', params: ({ event }) => event.saved }, 'toastSuccess'],
          },
          'editor.discarded': 'closed',
        },
      },
    },
  });

export type RecordRef = ActorRefFrom<ReturnType<typeof createRecordMachine>>;
export type RecordDialogRef = ActorRefFrom<ReturnType<typeof createRecordDialogMachine>>;
