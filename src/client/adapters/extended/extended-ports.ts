import { wireAnalytics } from '../../../contract/analytics';
import { wireAttachment } from '../../../contract/attachment';
import { wireShop } from '../../../contract/shop';
import type { ExtendedPorts, ServerPorts } from '../../model/ports/ports';
import { chatPath, createHttp } from '../http/http';
import { createApi, readRefusal } from './api';
import { createExtendedChats } from './extended-chats';
import { createInsights } from './insights';
import { createLiveSocket } from './live-socket';
import { createSessionGate } from './session-gate';
import { createStoredGuide } from './stored-guide';

export function createExtendedPorts(apiBase: string): ServerPorts {
  const { http, session, doubt } = createSessionGate(createHttp(apiBase, readRefusal));
  const api = createApi(http);
  const { chats, ...chatTools } = createExtendedChats(api);
  const extended: ExtendedPorts = {
    ...chatTools,
    photos: {
      upload: (chatId, file, watch) =>
        api.call(wireAttachment, { path: `${chatPath(chatId)}/uploads`, upload: { file, watch } }),
    },
    insights: createInsights(api),
    ...createLiveSocket(apiBase, doubt),
    session,
    analytics: {
      read: (days, signal) => api.call(wireAnalytics, { path: `/analytics?days=${days}`, signal }),
    },
    shop: {
      read: (signal) => api.call(wireShop, { path: '/shop', signal }),
      setAssistant: (assistantEnabled) =>
        api.call(wireShop, { method: 'PATCH', path: '/shop', body: { assistantEnabled } }),
      removeSamples: () => api.call(wireShop, { method: 'DELETE', path: '/samples' }),
    },
  };
  return { chats, guide: createStoredGuide(api), extended };
}
