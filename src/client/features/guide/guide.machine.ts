import { assign, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { KnowledgeRecord } from '../../model/guide';
import type { LiveChanges } from '../../model/live';
import type { Parent } from '../../model/parent';
import { createExamplesMachine, type ExamplesRef } from './examples/examples.machine';
import {
  createKnowledgeMachine,
  type GuidePorts,
  type KnowledgeRef,
} from './knowledge/knowledge.machine';
import {
  knowledgePanelMachine,
  type KnowledgePanelRef,
  type KnowledgePanelReport,
} from './panel/knowledge-panel.machine';

/** How many entries a tab draws at first, and how many more each «Показать ещё» adds. */
export const ENTRIES_AT_ONCE = 100;

export type GuideReport = Extract<KnowledgePanelReport, { type: 'record.quoted' }>;

interface Context {
  parent: Parent<GuideReport>;
  knowledge: KnowledgeRef;
  examples: ExamplesRef;
  panel: KnowledgePanelRef;
  /** Narrows both tabs. */
  query: string;
  shownCount: number;
}

type Event =
  | { type: 'tab.select'; tab: string }
  | { type: 'query.change'; query: string }
  | { type: 'guide.more' }
  /** Opens a record's editor beside the conversation. */
  | { type: 'record.reveal'; record: KnowledgeRecord }
  | { type: 'live.changed'; changes: LiveChanges }
  | { type: 'live.reset' }
  | { type: 'live.restored' }
  | KnowledgePanelReport;

/**
 * The Guide: its active tab and its search. It outlives the route, so that entries held only in
 * memory, and an edit in progress, survive a visit to another screen.
 */
export const createGuideMachine = (ports: GuidePorts) =>
  setup({
    types: { input: {} as Pick<Context, 'parent'>, context: {} as Context, events: {} as Event },
    actors: {
      knowledge: createKnowledgeMachine(ports),
      examples: createExamplesMachine(ports),
      knowledgePanel: knowledgePanelMachine,
    },
    guards: { isTab: ({ event }, tab: string) => event.type === 'tab.select' && event.tab === tab },
    actions: {
      takeQuery: assign((_, { query }: { query: string }) => ({
        query,
        shownCount: ENTRIES_AT_ONCE,
      })),
      showMore: assign({ shownCount: ({ context }) => context.shownCount + ENTRIES_AT_ONCE }),
      tellBothTabs: enqueueActions(
        ({ context, enqueue }, type: 'entries.show' | 'entries.refresh') => {
          enqueue.sendTo(context.knowledge, { type });
          enqueue.sendTo(context.examples, { type });
        },
      ),
      spreadChanges: enqueueActions(({ context, enqueue }, { records, examples }: LiveChanges) => {
        if (records.length > 0)
          enqueue.sendTo(context.knowledge, { type: 'entries.changed', changes: records });
        if (examples.length > 0)
          enqueue.sendTo(context.examples, { type: 'entries.changed', changes: examples });
      }),
      reveal: enqueueActions(({ context, enqueue }, record: KnowledgeRecord) => {
        enqueue.sendTo(context.panel, { type: 'panel.search', query: record.title });
        enqueue.sendTo(context.knowledge, { type: 'record.edit', record });
      }),
      passUp: sendTo(
        ({ context }) => context.parent,
        (_, report: GuideReport) => report,
      ),
    },
  }).createMachine({
    id: 'guide',
    context: ({ input, spawn, self }) => ({
      ...input,
      knowledge: spawn('knowledge', { id: 'knowledge' }),
      examples: spawn('examples', { id: 'examples' }),
      panel: spawn('knowledgePanel', { id: 'knowledgePanel', input: { parent: self } }),
      query: '',
      shownCount: ENTRIES_AT_ONCE,
    }),
    on: {
      'guide.show': { actions: { type: 'tellBothTabs', params: 'entries.show' } },
      'record.reveal': { actions: { type: 'reveal', params: ({ event }) => event.record } },
      'guide.more': { actions: 'showMore' },
      'query.change': { actions: { type: 'takeQuery', params: ({ event }) => event } },
      'record.quoted': { actions: { type: 'passUp', params: ({ event }) => event } },
      'live.changed': { actions: { type: 'spreadChanges', params: ({ event }) => event.changes } },
      'live.*': { actions: { type: 'tellBothTabs', params: 'entries.refresh' } },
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
