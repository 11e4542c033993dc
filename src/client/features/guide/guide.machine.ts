import { assign, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { KnowledgeRecord } from '../../model/guide';
import type { LiveChanges } from '../../model/live';
import type { Parent } from '../../model/parent';
import { inExtended } from '../../model/ports/ports';
import { createExamplesMachine, type ExamplesRef } from './examples/examples.machine';
import { createInsightsMachine, type InsightsRef } from './insights/insights.machine';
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
const ENTRIES_AT_ONCE = 100;

export type GuideReport = Extract<KnowledgePanelReport, { type: 'record.quoted' }>;

/** Where the Guide is being looked at: on its own page, or beside a chat. */
export type Place = 'page' | 'chat';

interface Context {
  parent: Parent<GuideReport>;
  knowledge: KnowledgeRef;
  examples: ExamplesRef;
  panel: KnowledgePanelRef;
  insights: InsightsRef | null;
  /** Narrows both tabs. */
  query: string;
  shownCount: number;
}

type Event =
  | { type: 'tab.select'; tab: string }
  | { type: 'query.change'; query: string }
  | { type: 'guide.more' }
  /** Brings a record into view and opens its editor. */
  | { type: 'record.reveal'; record: KnowledgeRecord; place: Place }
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
      insights: createInsightsMachine(inExtended(ports)),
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
        if (context.insights && records.length + examples.length > 0) {
          enqueue.sendTo(context.insights, { type: 'guide.changed' });
        }
      }),
      reveal: enqueueActions(
        ({ context, enqueue }, { record, place }: { record: KnowledgeRecord; place: Place }) => {
          if (place === 'chat') {
            enqueue.sendTo(context.panel, { type: 'panel.search', query: record.title });
          } else {
            enqueue.raise({ type: 'tab.select', tab: 'knowledge' });
            enqueue.raise({ type: 'query.change', query: record.title });
            enqueue.sendTo(context.knowledge, { type: 'filter.reset' });
          }
          enqueue.sendTo(context.knowledge, { type: 'record.edit', record });
        },
      ),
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
      insights: ports.extended ? spawn('insights', { id: 'insights' }) : null,
      query: '',
      shownCount: ENTRIES_AT_ONCE,
    }),
    on: {
      'guide.show': { actions: { type: 'tellBothTabs', params: 'entries.show' } },
      'record.reveal': { actions: { type: 'reveal', params: ({ event }) => event } },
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
