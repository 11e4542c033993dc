import type {
  AlertsPort,
  DraftsPort,
  Notify,
  PagePort,
  RouterPort,
  UnsentPort,
  WithLock,
  WritersPort,
} from './browser';
import type { ChatsPort, DemoPort, PhotosPort, SearchPort, TeamPort } from './chats';
import type { GuidePort, InsightsPort } from './guide';
import type { ImportsPort } from './imports';
import type { OrdersPort } from './orders';
import type { ProductsPort } from './products';
import type { PushPort } from './push';
import type { SettingsPorts } from './settings';
import type { AnalyticsPort, LivePort, PresencePort, SessionPort, ShopPort } from './shop';
import type { TeamworkPort } from './teamwork';

/** What only our own server offers: all of it, or none. */
export interface ExtendedPorts {
  search: SearchPort;
  team: TeamPort;
  photos: PhotosPort;
  insights: InsightsPort;
  imports: ImportsPort;
  session: SessionPort;
  live: LivePort;
  presence: PresencePort;
  shop: ShopPort;
  analytics: AnalyticsPort;
  loadOrders(): Promise<OrdersPort>;
  loadTeamwork(): Promise<TeamworkPort>;
  loadProducts(): Promise<ProductsPort>;
  loadPush(): Promise<PushPort>;
  loadSettings(): Promise<SettingsPorts>;
}

/** What depends on the setting. */
export interface ServerPorts {
  chats: ChatsPort;
  guide: GuidePort;
  demo?: DemoPort;
  extended?: ExtendedPorts;
}

export interface BrowserPorts {
  drafts: DraftsPort;
  unsent: UnsentPort;
  writers: WritersPort;
  withLock: WithLock;
  page: PagePort;
  router: RouterPort;
  alerts: AlertsPort;
  notify: Notify;
  now: () => number;
  newId: () => string;
}

/** Everything the machines know of the outside world. */
export type Ports = ServerPorts & BrowserPorts;

/** The ports of a machine that exists only in Extended. */
export type InExtended<Also extends keyof Ports = never> = Pick<Ports, Also> & {
  extended: ExtendedPorts;
};

/**
 * A parent's `setup` builds its children in every setting. It hands this to those that it spawns
 * only where `ports.extended` exists.
 */
export const inExtended = <Given extends Pick<Ports, 'extended'>>(ports: Given) =>
  ports as Given & InExtended;

/** For a request that a guard lets a machine make only in Extended. */
export function required<Port>(port: Port | undefined): Port {
  if (port === undefined) throw new Error('An actor was started without its port');
  return port;
}
