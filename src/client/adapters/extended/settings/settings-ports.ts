import { wireWholeShop } from '../../../../contract/shop-settings';
import { refusalCodeOf } from '../../../model/failure';
import type { SettingsPorts } from '../../../model/ports/settings';
import type { Api } from '../api';
import { createConnectionsPort } from './connections-port';
import { createDataPort } from './data-port';
import { createStaffPort } from './staff-port';
import { createSitePort } from './site-port';

export const createSettingsPorts = (api: Api, apiBase: string): SettingsPorts => ({
  connections: createConnectionsPort(api),
  staff: createStaffPort(api),
  data: createDataPort(api, apiBase),
  shop: {
    read: (signal) => api.call(wireWholeShop, { path: '/shop', signal }),
    change: (changes, version) =>
      api
        .call(wireWholeShop, {
          method: 'PATCH',
          path: '/shop',
          body: { ...changes, version: version ?? undefined },
        })
        .catch((error: unknown) => {
          if (refusalCodeOf(error) === 'stale_version') return null;
          throw error;
        }),
  },
  site: createSitePort(),
});
