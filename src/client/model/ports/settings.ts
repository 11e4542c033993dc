import type { ShopSettings, WireWholeShop } from '../../../contract/shop-settings';
import type { ConnectionsPort } from './connections';
import type { DataPort } from './data';
import type { StaffPort } from './staff';
import type { SitePort } from './site';

export type WholeShop = WireWholeShop;

export interface ShopSettingsPort {
  read(signal: AbortSignal): Promise<WholeShop>;
  /** Resolves to null if someone has changed the settings since that version. */
  change(changes: Partial<ShopSettings>, version: number | null): Promise<WholeShop | null>;
}

/** What Settings needs of our server. It is loaded with that screen. */
export interface SettingsPorts {
  shop: ShopSettingsPort;
  connections: ConnectionsPort;
  staff: StaffPort;
  data: DataPort;
  site: SitePort;
}
