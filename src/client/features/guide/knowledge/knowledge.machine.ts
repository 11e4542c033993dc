import { assign, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import { toggled, type KnowledgeRecord, type RecordFields } from '../../../model/guide';
import type { Ports } from '../../../model/ports/ports';
import {
  createDeleteConfirmationMachine,
  type DeleteConfirmationRef,
} from '../delete-confirmation/delete-confirmation.machine';
import {
  createEntriesMachine,
  type EntriesEvent,
  type EntriesRef,
} from '../entries/entries.machine';
import { knowledgeToasts } from './knowledge.text';
import { createRecordDialogMachine, type RecordDialogRef } from './record-dialog.machine';
import { createRecordMachine, type RecordRef } from './record.machine';

export type GuidePorts = Pick<Ports, 'guide' | 'extended' | 'notify' | 'now' | 'newId'>;

interface Context {
  records: EntriesRef<RecordFields>;
  recordDialog: RecordDialogRef;
  deleteConfirmation: DeleteConfirmationRef;
  /** By record id. A record gets its actor when first edited: a Guide may hold thousands. */
  editors: ReadonlyMap<string, RecordRef>;
  filterTags: readonly string[];
}

type Event =
  | { type: 'record.edit'; record: KnowledgeRecord }
  | { type: 'filter.toggle'; tag: string }
  | { type: 'filter.reset' }
  | { type: 'record.added' }
  | EntriesEvent<RecordFields>;

/** The knowledge base: its tag filter, and the actors that hold, add, edit and delete records. */
export const createKnowledgeMachine = (ports: GuidePorts) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      records: createEntriesMachine(ports.guide.records),
      record: createRecordMachine(ports),
      recordDialog: createRecordDialogMachine(ports),
      deleteConfirmation: createDeleteConfirmationMachine({
        entries: ports.guide.records,
        notify: ports.notify,
        toast: knowledgeToasts.removed,
      }),
    },
    guards: { isFiltered: ({ context }) => context.filterTags.length > 0 },
    actions: {
      toggleTag: assign({
        filterTags: ({ context }, tag: string) => toggled(context.filterTags, tag),
      }),
      resetFilter: assign({ filterTags: [] }),
      startEditing: enqueueActions(({ context, enqueue }, record: KnowledgeRecord) => {
        const id = `record:${record.id}`;
        if (!context.editors.has(record.id)) {
          enqueue.assign({
            editors: ({ spawn, self }) =>
              new Map(context.editors).set(
                record.id,
                spawn('record', { id, input: { parent: self, record } }),
              ),
          });
        }
        enqueue.sendTo(id, { type: 'record.edit', record });
      }),
      // An editor in use outlives its record, so that a colleague's deletion loses no typed text.
      stopIdleEditors: enqueueActions(({ context, enqueue }) => {
        const editors = new Map(context.editors);
        for (const [id, editor] of context.editors) {
          if (!editor.getSnapshot().matches('viewing')) continue;
          enqueue.stopChild(editor);
          editors.delete(id);
        }
        if (editors.size < context.editors.size) enqueue.assign({ editors });
      }),
      tellRecords: sendTo(
        ({ context }) => context.records,
        (_, event: EntriesEvent<RecordFields>) => event,
      ),
    },
  }).createMachine({
    id: 'knowledge',
    context: ({ spawn, self }) => ({
      records: spawn('records', { id: 'records' }),
      recordDialog: spawn('recordDialog', { id: 'recordDialog', input: { parent: self } }),
      deleteConfirmation: spawn('deleteConfirmation', {
        id: 'deleteConfirmation',
        input: { parent: self },
      }),
      editors: new Map(),
      filterTags: [],
    }),
    on: {
      'record.edit': { actions: { type: 'startEditing', params: ({ event }) => event.record } },
      'filter.toggle': { actions: { type: 'toggleTag', params: ({ event }) => event.tag } },
      'filter.reset': { guard: 'isFiltered', actions: 'resetFilter' },
      // The filter might hide what was just added.
      'record.added': { actions: 'resetFilter' },
      'entries.*': {
        actions: [{ type: 'tellRecords', params: ({ event }) => event }, 'stopIdleEditors'],
      },
    },
  });

export type KnowledgeRef = ActorRefFrom<ReturnType<typeof createKnowledgeMachine>>;
