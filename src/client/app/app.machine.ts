import {
  assign,
  enqueueActions,
  fromCallback,
  sendTo,
  setup,
  type ActorRefFrom,
  type AnyActorRef,
} from 'xstate';
import {
  createConnectionMachine,
  type ConnectionCommand,
  type ConnectionRef,
} from '../../browser/connection.machine';
import { createAnalyticsMachine, type AnalyticsRef } from '../features/analytics/analytics.machine';
import {
  createGuideMachine,
  type GuideRef,
  type GuideReport,
} from '../features/guide/guide.machine';
import {
  createImportLoaderMachine,
  type ImportLoaderRef,
} from '../features/import/import-loader.machine';
import { createInboxMachine, type InboxRef } from '../features/inbox/inbox.machine';
import type {
  CustomerPanelMachine,
  CustomerPanelReport,
} from '../features/orders/panel/customer-panel.machine';
import {
  createSessionMachine,
  type SessionRef,
  type SessionReport,
} from '../features/session/session.machine';
import {
  createSettingsLoaderMachine,
  type SettingsLoaderRef,
} from '../features/settings/settings-loader.machine';
import type { SettingsReport } from '../features/settings/settings.machine';
import { createShopMachine, type ShopRef } from '../features/shop/shop.machine';
import { withEvent } from '../model/actors';
import { createLazyScreenMachine, type LazyScreenRef } from '../model/lazy-screen.machine';
import type { Live, LiveEvent, LiveNews } from '../model/live';
import { inExtended, required, type Ports } from '../model/ports/ports';
import type { FindQuickReplies } from '../model/quick-reply';
import { isExtendedScreen, type Route, type RouteEvent } from '../model/route';

interface Context {
  route: Route;
  inbox: InboxRef;
  guide: GuideRef;
  analytics: AnalyticsRef;
  imports: ImportLoaderRef | null;
  connection: ConnectionRef | null;
  shop: ShopRef | null;
  session: SessionRef | null;
  settings: SettingsLoaderRef | null;
  /** From the first chat that is opened with our server. */
  customerPanel: LazyScreenRef<CustomerPanelMachine> | null;
}

type Event =
  | { type: 'route.changed'; route: Route }
  | LiveEvent
  | CustomerPanelReport
  | GuideReport
  | SessionReport
  | SettingsReport;

const importOrders = () => import('../features/orders/load');

const offered = ({ extended }: Ports, route: Route): Route =>
  isExtendedScreen(route.screen) && !extended ? { screen: 'notFound', chatId: null } : route;

/**
 * The root. Its state is the screen that is shown, and it announces the route to the machines that
 * follow it. It starts the features of this setting, and is where they meet.
 */
export const createAppMachine = (ports: Ports) =>
  setup({
    types: {
      context: {} as Context,
      events: {} as Event,
      emitted: {} as RouteEvent,
      children: {} as { ordersLoader: 'orders'; productsLoader: 'products' },
    },
    actors: {
      router: fromCallback(({ sendBack }) =>
        ports.router.watch((route) => sendBack({ type: 'route.changed', route })),
      ),
      inbox: createInboxMachine(ports),
      guide: createGuideMachine(ports),
      imports: createImportLoaderMachine(inExtended(ports)),
      analytics: createAnalyticsMachine(ports),
      connection: createConnectionMachine<LiveNews>(
        {
          connect: (request, listener) => required(ports.extended).live.connect(request, listener),
          catchUp: (request, signal) => required(ports.extended).live.catchUp(request, signal),
        },
        ports.page,
      ),
      shop: createShopMachine(inExtended(ports)),
      session: createSessionMachine(inExtended(ports)),
      settings: createSettingsLoaderMachine(inExtended(ports)),
      orders: createLazyScreenMachine(async () => (await importOrders()).loadScreen(ports)),
      customerPanel: createLazyScreenMachine(async () => (await importOrders()).loadPanel(ports)),
      products: createLazyScreenMachine(async () => {
        const [{ createProductsMachine }, products] = await Promise.all([
          import('../features/products/products.machine'),
          required(ports.extended).loadProducts(),
        ]);
        return createProductsMachine({ ...ports, products });
      }),
    },
    guards: {
      isScreen: ({ context }, screen: Route['screen']) => context.route.screen === screen,
      isAnotherOperator: (_, { operatorId }: { operatorId: string | null }) =>
        operatorId !== ports.writers.current(),
    },
    actions: {
      takeRoute: assign((_, { route }: { route: Route }) => ({ route: offered(ports, route) })),
      tellSettings: enqueueActions(
        (
          { context: { settings, route }, enqueue },
          type: `settings.${'show' | 'hide' | 'close'}`,
        ) => {
          if (settings) enqueue.sendTo(settings, { type, section: route.section });
        },
      ),
      checkSteps: enqueueActions(({ context: { shop }, enqueue }) => {
        if (shop) enqueue.sendTo(shop, { type: 'checklist.check' });
      }),
      checkSession: enqueueActions(({ context: { session }, enqueue }) => {
        if (session) enqueue.sendTo(session, { type: 'session.check' });
      }),
      announce: enqueueActions(({ context, enqueue }, route: Route | null) => {
        enqueue.emit({ type: 'route.changed', route });
        enqueue.sendTo(context.guide, { type: 'route.changed', route });
      }),
      startPanel: enqueueActions(({ context, enqueue }) => {
        if (!context.route.chatId || !context.connection || context.customerPanel) return;
        enqueue.assign(({ spawn, self }) => {
          const input = { parent: self, live: context.connection as Live };
          return {
            customerPanel: spawn('customerPanel', { id: 'customerPanel', input: { input } }),
          };
        });
      }),
      stopPanel: enqueueActions(({ context, enqueue }) => {
        if (context.customerPanel) enqueue.stopChild(context.customerPanel);
        enqueue.assign({ customerPanel: null });
      }),
      tellAnalytics: sendTo(
        ({ context }) => context.analytics,
        (_, type: 'analytics.show' | 'analytics.hide') => ({ type }),
      ),
      tellConnection: enqueueActions(({ context, enqueue }, command: ConnectionCommand) => {
        if (context.connection) enqueue.sendTo(context.connection, command);
      }),
      spreadNews: enqueueActions(
        ({ context: { guide, analytics, shop, settings, session }, enqueue }, event: LiveEvent) => {
          enqueue.sendTo(guide, event);
          // Messages wait for the minute's refresh; removed samples and an ended outage do not.
          if (event.type !== 'live.changed' || event.changes.shop) {
            enqueue.sendTo(analytics, { type: 'analytics.refresh' });
            if (settings) enqueue.sendTo(settings, { type: 'settings.refresh' });
          }
          if (!shop) return;
          if (event.type !== 'live.changed') {
            enqueue.sendTo(shop, { type: 'shop.resync' });
          } else if (event.changes.shop) {
            enqueue.sendTo(shop, { type: 'shop.changed', shop: event.changes.shop });
            // A new role closes the socket, but a page that polls has only this news of it.
            if (session) enqueue.sendTo(session, { type: 'session.check' });
          } else if (event.changes.messages.length > 0) {
            enqueue.sendTo(shop, { type: 'message.arrived' });
          }
        },
      ),
      tellInbox: sendTo(
        ({ context }) => context.inbox,
        (_, event: Extract<Event, { type: 'operator.identified' }>) => event,
      ),
      quote: sendTo(
        ({ context }) => context.inbox,
        (_, { text }: { text: string }) => ({ type: 'draft.insert', text }),
      ),
    },
  }).createMachine({
    id: 'app',
    context: ({ spawn, self }) => {
      const input = { parent: self };
      const connection = ports.extended ? spawn('connection', { id: 'connection', input }) : null;
      const guide = spawn('guide', { id: 'guide', input });
      const [app, live]: [AnyActorRef, AnyActorRef | null] = [self, connection];
      // Reading dated records takes Luxon, which is no part of the first load.
      const findQuickReplies: FindQuickReplies = async (...request) =>
        (await import('./quick-replies')).findQuickReplies(
          { guide, extended: required(ports.extended) },
          ...request,
        );
      return {
        route: offered(ports, ports.router.read()),
        connection,
        guide,
        customerPanel: null,
        imports: ports.extended ? spawn('imports', { id: 'importLoader' }) : null,
        inbox: spawn('inbox', { id: 'inbox', input: { app, live, findQuickReplies } }),
        analytics: spawn('analytics', { id: 'analytics' }),
        session: ports.extended ? spawn('session', { id: 'session', input }) : null,
        shop: ports.extended ? spawn('shop', { id: 'shop' }) : null,
        settings: ports.extended ? spawn('settings', { id: 'settingsLoader', input }) : null,
      };
    },
    invoke: { id: 'router', src: 'router' },
    on: {
      'live.*': { actions: withEvent('spreadNews') },
      'account.changed': { actions: 'checkSession' },
      // An open order form holds one account's draft, so it is begun anew for another.
      'operator.identified': [
        {
          guard: withEvent('isAnotherOperator'),
          actions: [withEvent('tellInbox'), 'stopPanel', 'startPanel'],
        },
        { actions: withEvent('tellInbox') },
      ],
      'record.quoted': { actions: withEvent('quote') },
      'order.quoted': { actions: withEvent('quote') },
    },
    initial: 'signedIn',
    states: {
      signedIn: {
        on: {
          'route.changed': [
            {
              guard: { type: 'isScreen', params: ({ event }) => event.route.screen },
              actions: [
                withEvent('takeRoute'),
                { type: 'announce', params: ({ event }) => event.route },
                'startPanel',
              ],
            },
            { target: '.routing', actions: withEvent('takeRoute') },
          ],
          'session.ended': 'signedOut',
        },
        initial: 'routing',
        states: {
          routing: {
            entry: [
              { type: 'announce', params: ({ context }) => context.route },
              'startPanel',
              'checkSteps',
            ],
            always: [
              { guard: { type: 'isScreen', params: 'chats' }, target: 'chats' },
              { guard: { type: 'isScreen', params: 'orders' }, target: 'orders' },
              { guard: { type: 'isScreen', params: 'products' }, target: 'products' },
              { guard: { type: 'isScreen', params: 'guide' }, target: 'guide' },
              { guard: { type: 'isScreen', params: 'analytics' }, target: 'analytics' },
              { guard: { type: 'isScreen', params: 'settings' }, target: 'settings' },
              { target: 'notFound' },
            ],
          },
          chats: {},
          orders: {
            invoke: {
              id: 'ordersLoader',
              src: 'orders',
              input: ({ context }) => ({ input: { live: context.connection as Live | null } }),
            },
            on: {
              'operator.identified': {
                guard: withEvent('isAnotherOperator'),
                target: 'orders',
                reenter: true,
                actions: [withEvent('tellInbox'), 'stopPanel'],
              },
            },
          },
          products: {
            invoke: {
              id: 'productsLoader',
              src: 'products',
              input: ({ context }) => ({ input: { live: context.connection as Live | null } }),
            },
          },
          guide: {},
          analytics: {
            entry: { type: 'tellAnalytics', params: 'analytics.show' },
            exit: { type: 'tellAnalytics', params: 'analytics.hide' },
          },
          settings: {
            entry: { type: 'tellSettings', params: 'settings.show' },
            exit: { type: 'tellSettings', params: 'settings.hide' },
            on: { 'route.changed': { target: 'routing', actions: withEvent('takeRoute') } },
          },
          notFound: {},
        },
      },
      signedOut: {
        entry: [
          { type: 'announce', params: null },
          { type: 'tellSettings', params: 'settings.close' },
          { type: 'tellConnection', params: { type: 'connection.suspend' } },
        ],
        exit: { type: 'tellConnection', params: { type: 'connection.resume' } },
        on: {
          'route.changed': {
            actions: [withEvent('takeRoute'), { type: 'announce', params: null }],
          },
          'session.opened': 'signedIn',
        },
      },
    },
  });

export type AppRef = ActorRefFrom<ReturnType<typeof createAppMachine>>;
