import { assign, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import {
  toggled,
  type ExampleFields,
  type KnowledgeRecord,
  type RecordFields,
} from '../../model/guide';
import type { LiveChanges } from '../../model/live';
import type { Parent } from '../../../browser/parent';
import type { InsightsPort } from '../../model/ports/guide';
import { inExtended } from '../../model/ports/ports';
import type { RouteEvent } from '../../model/route';
import { createEntriesMachine, type EntriesRef } from './entries/entries.machine';
import type { GuidePorts } from './entries/entry-editor';
import {
  createExampleDialogMachine,
  type ExampleDialogRef,
  type ExampleReport,
} from './examples/example-dialog.machine';
import { examplesToasts, knowledgeToasts } from './guide.text';
import { createInsightsMachine, type InsightsRef } from './insights/insights.machine';
import { createOldFiguresMachine, type OldFiguresRef } from './insights/old-figures.machine';
import {
  createRecordDialogMachine,
  createRecordMachine,
  type RecordDialogRef,
  type RecordRef,
  type RecordReport,
} from './knowledge/record.machine';
import {
  knowledgePanelMachine,
  type KnowledgePanelRef,
  type KnowledgePanelReport,
} from './panel/knowledge-panel.machine';

/** How many entries a tab draws at first, and how many more each «Показать ещё» adds. */
const ENTRIES_AT_ONCE = 100;

export type GuideReport = Extract<KnowledgePanelReport, { type: 'record.quoted' }>;

/** Where the Guide is being looked at: on its own page, or beside a chat. */
export type Place = 'page' | 'chat';

interface Context {
  parent: Parent<GuideReport>;
  records: EntriesRef<RecordFields>;
  examples: EntriesRef<ExampleFields>;
  /** By record id. A record gets its actor when first edited: a Guide may hold thousands. */
  recordActors: ReadonlyMap<string, RecordRef>;
  recordDialog: RecordDialogRef;
  exampleDialog: ExampleDialogRef;
  panel: KnowledgePanelRef;
  insights: InsightsRef | null;
  oldFigures: OldFiguresRef | null;
  /** For the part of a record's form that loads with it. */
  suggestReplaced: InsightsPort['suggestReplaced'] | undefined;
  /** Whether a record takes the shop's own tags, and a new title. */
  isStored: boolean;
  /** Narrows both tabs. */
  query: string;
  /** Whether a search also takes other word forms, and the wrong layout. */
  isForgiving: boolean;
  filterTags: readonly string[];
  shownCount: number;
}

type Event =
  | { type: 'tab.select'; tab: string }
  | { type: 'query.change'; query: string }
  | { type: 'guide.more' }
  | { type: 'filter.toggle'; tag: string }
  | { type: 'filter.reset' }
  | { type: 'record.edit'; record: KnowledgeRecord }
  /** Brings a record into view and opens its editor. */
  | { type: 'record.reveal'; record: KnowledgeRecord; place: Place }
  | { type: 'live.changed'; changes: LiveChanges }
  | { type: 'live.reset' }
  | { type: 'live.restored' }
  | RouteEvent
  | RecordReport
  | ExampleReport
  | KnowledgePanelReport;

/**
 * The Guide: its tab, search and tag filter, and the actors that hold and edit its entries. It
 * outlives the route, so that entries held only in memory, and an edit in progress, survive a visit
 * to another screen.
 */
export const createGuideMachine = (ports: GuidePorts) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      records: createEntriesMachine(ports, ports.guide.records, knowledgeToasts.removed),
      examples: createEntriesMachine(ports, ports.guide.examples, examplesToasts.removed),
      record: createRecordMachine(ports),
      recordDialog: createRecordDialogMachine(ports),
      exampleDialog: createExampleDialogMachine(ports),
      insights: createInsightsMachine(inExtended(ports)),
      oldFigures: createOldFiguresMachine(inExtended(ports)),
      knowledgePanel: knowledgePanelMachine,
    },
    guards: {
      isFiltered: ({ context }) => context.filterTags.length > 0,
      isTab: ({ event }, tab: string) => event.type === 'tab.select' && event.tab === tab,
    },
    actions: {
      takeQuery: assign((_, { query }: { query: string }) => ({
        query,
        shownCount: ENTRIES_AT_ONCE,
      })),
      showMore: assign({ shownCount: ({ context }) => context.shownCount + ENTRIES_AT_ONCE }),
      toggleTag: assign({
        filterTags: ({ context }, tag: string) => toggled(context.filterTags, tag),
      }),
      resetFilter: assign({ filterTags: [] }),
      tellBothLists: enqueueActions(
        ({ context, enqueue }, type: 'entries.show' | 'entries.refresh') => {
          enqueue.sendTo(context.records, { type });
          enqueue.sendTo(context.examples, { type });
        },
      ),
      // With our server an open chat needs the Guide too, for an answer's sources and a draft.
      followRoute: enqueueActions(({ context: { insights }, enqueue }, { route }: RouteEvent) => {
        const isShown = route?.screen === 'guide';
        if (isShown || (insights && route?.chatId)) enqueue.raise({ type: 'guide.show' });
        if (insights)
          enqueue.sendTo(insights, { type: isShown ? 'insights.show' : 'insights.hide' });
      }),
      takeChanges: enqueueActions(
        ({ context, enqueue }, { records, examples }: Partial<LiveChanges>) => {
          if (records?.length)
            enqueue.sendTo(context.records, { type: 'entries.changed', changes: records });
          if (examples?.length)
            enqueue.sendTo(context.examples, { type: 'entries.changed', changes: examples });
        },
      ),
      tellInsights: enqueueActions(({ context, enqueue }, { records, examples }: LiveChanges) => {
        if (!context.insights || records.length + examples.length === 0) return;
        enqueue.sendTo(context.insights, { type: 'guide.changed' });
        enqueue.sendTo('oldFigures', { type: 'guide.changed' });
      }),
      lookForOldFigures: enqueueActions(
        (
          { context, enqueue },
          { id, before, after }: Record<'id' | 'before' | 'after', string>,
        ) => {
          if (context.oldFigures && before !== '' && before !== after)
            enqueue.sendTo(context.oldFigures, { type: 'entry.edited', id, before });
        },
      ),
      editRecord: enqueueActions(({ context, enqueue }, record: KnowledgeRecord) => {
        const id = `record:${record.id}`;
        if (!context.recordActors.has(record.id)) {
          enqueue.assign({
            recordActors: ({ spawn, self }) =>
              new Map(context.recordActors).set(
                record.id,
                spawn('record', { id, input: { parent: self } }),
              ),
          });
        }
        enqueue.sendTo(id, { type: 'record.edit', record });
      }),
      // One that is editing outlives its record, so that a colleague's deletion loses no typed text.
      stopViewingRecords: enqueueActions(({ context, enqueue }) => {
        const recordActors = new Map(context.recordActors);
        for (const [id, actor] of context.recordActors) {
          if (!actor.getSnapshot().matches('viewing')) continue;
          enqueue.stopChild(actor);
          recordActors.delete(id);
        }
        if (recordActors.size < context.recordActors.size) enqueue.assign({ recordActors });
      }),
      reveal: enqueueActions(
        ({ context, enqueue }, { record, place }: { record: KnowledgeRecord; place: Place }) => {
          if (place === 'chat') {
            enqueue.sendTo(context.panel, { type: 'panel.search', query: record.title });
          } else {
            enqueue.raise({ type: 'tab.select', tab: 'knowledge' });
            enqueue.raise({ type: 'query.change', query: record.title });
            enqueue.raise({ type: 'filter.reset' });
          }
          enqueue.raise({ type: 'record.edit', record });
        },
      ),
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: GuideReport) => report,
      ),
    },
  }).createMachine({
    id: 'guide',
    context: ({ input, spawn, self }) => ({
      ...input,
      records: spawn('records', { id: 'records' }),
      examples: spawn('examples', { id: 'examples' }),
      recordActors: new Map(),
      recordDialog: spawn('recordDialog', { id: 'recordDialog', input: { parent: self } }),
      exampleDialog: spawn('exampleDialog', { id: 'exampleDialog', input: { parent: self } }),
      panel: spawn('knowledgePanel', { id: 'knowledgePanel', input: { parent: self } }),
      insights: ports.extended ? spawn('insights', { id: 'insights' }) : null,
      oldFigures: ports.extended ? spawn('oldFigures', { id: 'oldFigures' }) : null,
      suggestReplaced: ports.extended?.insights.suggestReplaced,
      isStored: ports.extended !== undefined,
      query: '',
      isForgiving: ports.extended !== undefined,
      filterTags: [],
      shownCount: ENTRIES_AT_ONCE,
    }),
    on: {
      'guide.show': { actions: { type: 'tellBothLists', params: 'entries.show' } },
      'route.changed': { actions: { type: 'followRoute', params: ({ event }) => event } },
      'guide.more': { actions: 'showMore' },
      'query.change': { actions: { type: 'takeQuery', params: ({ event }) => event } },
      'filter.toggle': { actions: { type: 'toggleTag', params: ({ event }) => event.tag } },
      'filter.reset': { guard: 'isFiltered', actions: 'resetFilter' },

      'record.edit': { actions: { type: 'editRecord', params: ({ event }) => event.record } },
      'record.reveal': { actions: { type: 'reveal', params: ({ event }) => event } },
      'record.quoted': { actions: { type: 'report', params: ({ event }) => event } },
      'record.saved': {
        actions: [
          { type: 'takeChanges', params: ({ event }) => ({ records: [{ put: event.record }] }) },
          {
            type: 'lookForOldFigures',
            params: ({ event: { record, before } }) => ({
              id: record.id,
              before,
              after: record.content,
            }),
          },
          'stopViewingRecords',
        ],
      },
      // The filter might hide what was just added.
      'record.added': {
        actions: [
          { type: 'takeChanges', params: ({ event }) => ({ records: [{ put: event.record }] }) },
          'resetFilter',
        ],
      },
      'example.saved': {
        actions: [
          { type: 'takeChanges', params: ({ event }) => ({ examples: [{ put: event.example }] }) },
          {
            type: 'lookForOldFigures',
            params: ({ event: { example, before } }) => ({
              id: example.id,
              before,
              after: example.response,
            }),
          },
        ],
      },
      'editor.conflicted': { actions: { type: 'tellBothLists', params: 'entries.refresh' } },

      'live.changed': {
        actions: [
          { type: 'takeChanges', params: ({ event }) => event.changes },
          { type: 'tellInsights', params: ({ event }) => event.changes },
          'stopViewingRecords',
        ],
      },
      'live.*': { actions: { type: 'tellBothLists', params: 'entries.refresh' } },
    },
    initial: 'knowledge',
    states: {
      knowledge: {
        on: { 'tab.select': { guard: { type: 'isTab', params: 'examples' }, target: 'examples' } },
      },
      examples: {
        on: {
          'tab.select': { guard: { type: 'isTab', params: 'knowledge' }, target: 'knowledge' },
        },
      },
    },
  });

export type GuideRef = ActorRefFrom<ReturnType<typeof createGuideMachine>>;
