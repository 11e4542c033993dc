import { enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import { createAnalyticsMachine, type AnalyticsRef } from '../features/analytics/analytics.machine';
import {
  createGuideMachine,
  type GuideRef,
  type GuideReport,
} from '../features/guide/guide.machine';
import { createInboxMachine, type InboxRef } from '../features/inbox/inbox.machine';
import {
  createSessionMachine,
  type SessionRef,
  type SessionReport,
} from '../features/session/session.machine';
import { createShopMachine, type ShopRef } from '../features/shop/shop.machine';
import type { LiveNews } from '../model/live';
import { inExtended, required, type Ports } from '../model/ports/ports';
import {
  createConnectionMachine,
  type ConnectionCommand,
  type ConnectionRef,
  type ConnectionReport,
} from '../../browser/connection.machine';

interface Context {
  inbox: InboxRef;
  guide: GuideRef;
  analytics: AnalyticsRef;
  connection: ConnectionRef | null;
  shop: ShopRef | null;
  session: SessionRef | null;
}

/** The root. It starts the features of this setting and hands them the server's news. */
export const createAppMachine = (ports: Ports) =>
  setup({
    types: {
      context: {} as Context,
      events: {} as ConnectionReport<LiveNews> | GuideReport | SessionReport,
    },
    actors: {
      inbox: createInboxMachine(ports),
      guide: createGuideMachine(ports),
      analytics: createAnalyticsMachine(ports),
      connection: createConnectionMachine<LiveNews>(
        {
          connect: (request, listener) => required(ports.extended).live.connect(request, listener),
        },
        ports.page,
      ),
      shop: createShopMachine(inExtended(ports)),
      session: createSessionMachine(inExtended(ports)),
    },
    actions: {
      tellConnection: enqueueActions(({ context, enqueue }, command: ConnectionCommand) => {
        if (context.connection) enqueue.sendTo(context.connection, command);
      }),
      spreadNews: enqueueActions(
        (
          { context: { inbox, guide, analytics, shop }, enqueue },
          event: ConnectionReport<LiveNews>,
        ) => {
          enqueue.sendTo(guide, event);
          enqueue.sendTo(inbox, event);
          // Messages wait for the minute's refresh; removed samples and an ended outage do not.
          if (event.type !== 'live.changed' || event.changes.shop) {
            enqueue.sendTo(analytics, { type: 'analytics.refresh' });
          }
          if (!shop) return;
          if (event.type !== 'live.changed') {
            enqueue.sendTo(shop, { type: 'shop.resync' });
          } else if (event.changes.shop) {
            enqueue.sendTo(shop, { type: 'shop.changed', shop: event.changes.shop });
          }
        },
      ),
    },
  }).createMachine({
    id: 'app',
    context: ({ spawn, self }) => ({
      inbox: spawn('inbox', { id: 'inbox' }),
      guide: spawn('guide', { id: 'guide', input: { parent: self } }),
      analytics: spawn('analytics', { id: 'analytics' }),
      connection: ports.extended
        ? spawn('connection', { id: 'connection', input: { parent: self } })
        : null,
      session: ports.extended ? spawn('session', { id: 'session', input: { parent: self } }) : null,
      shop: ports.extended ? spawn('shop', { id: 'shop' }) : null,
    }),
    on: {
      'live.*': { actions: { type: 'spreadNews', params: ({ event }) => event } },
      'session.ended': {
        actions: { type: 'tellConnection', params: { type: 'connection.suspend' } },
      },
      'session.opened': {
        actions: { type: 'tellConnection', params: { type: 'connection.resume' } },
      },
      'record.quoted': {
        actions: sendTo(
          ({ context }) => context.inbox,
          ({ event }) => ({ type: 'draft.insert', text: event.text }),
        ),
      },
    },
  });

export type AppRef = ActorRefFrom<ReturnType<typeof createAppMachine>>;
