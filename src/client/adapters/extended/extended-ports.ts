import * as z from 'zod/mini';
import {
  wireConflict,
  wirePreview,
  wireStatement,
  wireUnanswered,
} from '../../../contract/assistant';
import { wireAttachment } from '../../../contract/attachment';
import { wireHealth, wireShop } from '../../../contract/shop';
import type { InsightsPort } from '../../model/ports/guide';
import type { ExtendedPorts, ServerPorts } from '../../model/ports/ports';
import { chatPath, createHttp } from '../http/http';
import { createApi, download, readRefusal, type Api } from './api';
import { createExtendedChats } from './extended-chats';
import { createLiveSocket } from './live-socket';
import { createSessionGate } from './session-gate';
import { createStoredGuide } from './stored-guide';

const createInsights = (api: Api): InsightsPort => ({
  preview: (body, signal) =>
    api.call(wirePreview, { method: 'POST', path: '/assistant/preview', body, signal }),
  async read(signal) {
    const [unanswered, conflicts] = await Promise.all([
      api.call(z.array(wireUnanswered), { path: '/assistant/unanswered', signal }),
      api.call(z.array(wireConflict), { path: '/assistant/conflicts/all', signal }),
    ]);
    return { unanswered, conflicts };
  },
  async dismiss(id) {
    await api.call(z.unknown(), {
      method: 'DELETE',
      path: `/assistant/unanswered/${encodeURIComponent(id)}`,
    });
  },
  async dismissConflict(id) {
    await api.call(z.unknown(), { method: 'DELETE', path: `/assistant/conflicts/${id}` });
  },
  suggestReplaced: (body, signal) =>
    api.call(z.array(z.string()), {
      method: 'POST',
      path: '/assistant/replacements',
      body,
      signal,
    }),
  findOldFigures: (body, signal) =>
    api.call(z.array(wireStatement), {
      method: 'POST',
      path: '/assistant/old-figures',
      body,
      signal,
    }),
});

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
    imports: {
      load: async (subject) => (await import('./import-ports')).createImportPort(api, subject),
      download: (spreadsheet) => download(`${apiBase}/${spreadsheet}`),
    },
    ...createLiveSocket(apiBase, api, doubt),
    session,
    analytics: {
      async read(days, signal) {
        const { wireAnalytics } = await import('../../../contract/analytics');
        return api.call(wireAnalytics, { path: `/analytics?days=${days}`, signal });
      },
    },
    shop: {
      read: (signal) => api.call(wireShop, { path: '/shop', signal }),
      setAssistant: (assistantEnabled) =>
        api.call(wireShop, { method: 'PATCH', path: '/shop', body: { assistantEnabled } }),
      removeSamples: () => api.call(wireShop, { method: 'DELETE', path: '/samples' }),
      hideChecklist: () =>
        api.call(wireShop, { method: 'PATCH', path: '/shop', body: { isChecklistHidden: true } }),
      dismissGap: (body) =>
        api.call(wireShop, { method: 'POST', path: '/shop/gaps/dismiss', body }),
      checkHealth: (signal) => api.call(wireHealth, { path: '/health', signal }),
    },
    loadOrders: async () => (await import('./orders-port')).createOrdersPort(api, apiBase),
    loadTeamwork: async () => (await import('./teamwork-port')).createTeamworkPort(api),
    loadProducts: async () => (await import('./products-port')).createProductsPort(api),
    loadPush: async () => (await import('./push-port')).createPushPort(api),
    loadSettings: async () =>
      (await import('./settings/settings-ports')).createSettingsPorts(api, apiBase),
  };
  return { chats, guide: createStoredGuide(api), extended };
}
