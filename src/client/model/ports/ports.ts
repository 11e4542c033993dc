import type { AlertsPort } from './alerts';
import type { AnalyticsPort } from './analytics';
import type { DraftsPort, Notify, PagePort, UnsentPort, WithLock } from './browser';
import type { ChatsPort, DemoPort, DeskPort, ReadingPort, SearchPort } from './chats';
import type { GuidePort } from './guide';
import type { InsightsPort } from './insights';
import type { LivePort, PresencePort } from './live';
import type { PhotosPort } from './photos';
import type { SessionPort } from './session';
import type { ShopPort } from './shop';

/** What depends on the setting. Where an optional port is absent, so is its feature. */
export interface ServerPorts {
  chats: ChatsPort;
  guide: GuidePort;
  demo?: DemoPort;
  search?: SearchPort;
  reading?: ReadingPort;
  desk?: DeskPort;
  insights?: InsightsPort;
  photos?: PhotosPort;
  live?: LivePort;
  presence?: PresencePort;
  session?: SessionPort;
  shop?: ShopPort;
  analytics?: AnalyticsPort;
}

export interface BrowserPorts {
  drafts: DraftsPort;
  unsent: UnsentPort;
  withLock: WithLock;
  page: PagePort;
  alerts: AlertsPort;
  notify: Notify;
  now: () => number;
  newId: () => string;
}

/** Everything the machines know of the outside world. */
export type Ports = ServerPorts & BrowserPorts;

/** For an actor that is started only where its port exists. */
export function required<Port>(port: Port | undefined): Port {
  if (port === undefined) throw new Error('An actor was started without its port');
  return port;
}
