import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { CONNECTION_NAMES, type ConnectionName } from '../../../../contract/connections';
import { withEvent } from '../../../model/actors';
import { failureOf, type Failure } from '../../../model/failure';
import type { Connection } from '../../../model/ports/connections';
import type { InSettings } from '../shop-form.machine';
import {
  createConnectionMachine,
  type ConnectionRef,
  type ConnectionReport,
} from './connection.machine';

/** Trouble is pushed with the shop, but a last message's time is not. */
export const REFRESH_MS = 5_000;

interface Context {
  list: Connection[] | null;
  /** Of the latest read. */
  failure: Failure | null;
  cards: Record<ConnectionName, ConnectionRef>;
}

type Event = { type: 'connections.show' | 'connections.hide' } | ConnectionReport;

/** Owns the messengers and the model as they were last read, and rereads them while they are shown. */
export const createConnectionsMachine = (ports: InSettings) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      list: fromPromise<Connection[]>(({ signal }) => ports.settings.connections.list(signal)),
      card: createConnectionMachine(ports),
    },
    delays: { refreshInterval: REFRESH_MS },
    actions: {
      takeChange: assign(({ context }, { connection }: ConnectionReport) => ({
        list:
          context.list &&
          context.list.map((one) => (one.name === connection.name ? connection : one)),
      })),
    },
  }).createMachine({
    id: 'connections',
    context: ({ spawn, self }) => {
      const cards = CONNECTION_NAMES.map((name) => [
        name,
        spawn('card', { id: name, input: { parent: self, name } }),
      ]);
      return { list: null, failure: null, cards: Object.fromEntries(cards) as Context['cards'] };
    },
    on: {
      'connections.show': '.reading',
      'connections.hide': '.hidden',
      'connection.changed': { actions: withEvent('takeChange') },
    },
    initial: 'hidden',
    states: {
      hidden: {},
      reading: {
        invoke: {
          id: 'list',
          src: 'list',
          onDone: {
            target: 'waiting',
            actions: assign(({ event }) => ({ list: event.output, failure: null })),
          },
          onError: {
            target: 'waiting',
            actions: assign({ failure: ({ event }) => failureOf(event.error) }),
          },
        },
        // A change cancels a read, whose reply could be older.
        on: { 'connection.changed': { target: 'waiting', actions: withEvent('takeChange') } },
      },
      waiting: { after: { refreshInterval: 'reading' } },
    },
  });

export type ConnectionsRef = ActorRefFrom<ReturnType<typeof createConnectionsMachine>>;
