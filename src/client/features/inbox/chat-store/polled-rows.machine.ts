import { emit, sendTo, setup, type ActorRefFrom } from 'xstate';
import { subscription } from '../../../model/actors';
import type { Live, LiveEvent } from '../../../model/live';
import {
  createPagingMachine,
  type ListSource,
  type PagingRef,
  type PagingReport,
} from '../../../model/paging.machine';
import type { Row } from './chat-rows';

export type RowsChanged = Extract<PagingReport<Row>, { type: 'list.changed' }>;

/** A list of chats that the store keeps current, with a 30 s poll behind it. Announces each change. */
export const polledRowsMachine = setup({
  types: {
    input: {} as { live: Live | null; source: ListSource<Row> },
    context: {} as { live: Live | null; rows: PagingRef<Row> },
    events: {} as { type: 'list.retry' } | PagingReport<Row> | LiveEvent,
    emitted: {} as RowsChanged,
  },
  actors: { subscription, rows: createPagingMachine<Row>() },
  delays: { refreshInterval: 30_000 },
  actions: {
    refresh: sendTo(({ context }) => context.rows, { type: 'list.refresh' }),
    distrust: sendTo(({ context }) => context.rows, { type: 'list.distrust' }),
  },
}).createMachine({
  id: 'polledRows',
  context: ({ input: { live, source }, spawn, self }) => ({
    live,
    rows: spawn('rows', { id: 'rows', input: { parent: self, source } }),
  }),
  invoke: { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
  on: {
    'list.changed': { actions: emit(({ event }) => event) },
    'page.loaded': '.loaded',
    'page.failed': { target: '.failed', actions: 'distrust' },
    'live.reset': { target: '.loading', actions: ['distrust', 'refresh'] },
    'live.restored': { target: '.loading', actions: 'refresh' },
  },
  initial: 'loading',
  states: {
    loading: {},
    loaded: { after: { refreshInterval: { target: 'loading', actions: 'refresh' } } },
    failed: {
      after: { refreshInterval: { target: 'loading', actions: 'refresh' } },
      on: { 'list.retry': { target: 'loading', actions: 'refresh' } },
    },
  },
});

export type PolledRowsRef = ActorRefFrom<typeof polledRowsMachine>;
