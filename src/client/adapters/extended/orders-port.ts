import * as z from 'zod/mini';
import {
  wireCustomer,
  wireOrder,
  wireOrderDraft,
  wireOrderEdit,
  wireOrdersOverview,
} from '../../../contract/order';
import type { OrdersPort } from '../../model/ports/orders';
import { chatPath } from '../http/http';
import { download, type Api } from './api';

const path = '/orders';

export const createOrdersPort = (api: Api, apiBase: string): OrdersPort => ({
  list: ({ limit, ...filter }, page, signal) =>
    api.page(wireOrder, { path, query: { ...filter, limit: String(limit) }, page, signal }),
  overview: (day, signal) =>
    api.call(wireOrdersOverview, { path: `${path}/overview?day=${day}`, signal }),
  read: (id) => api.call(wireOrder, { path: `${path}/${id}` }),
  history: (id, page, signal) =>
    api.page(wireOrderEdit, { path: `${path}/${id}/history`, page, signal }),
  add: (body) => api.call(wireOrder, { method: 'POST', path, body }),
  change: (id, body) => api.call(wireOrder, { method: 'PATCH', path: `${path}/${id}`, body }),
  async eraseCustomer(id) {
    await api.call(z.unknown(), { method: 'DELETE', path: `${path}/${id}/customer` });
  },
  customer: (chatId, signal) =>
    api.call(wireCustomer, { path: `${chatPath(chatId)}/customer`, signal }),
  readFromChat: (chatId, signal) =>
    api.call(wireOrderDraft, { path: `${chatPath(chatId)}/order-draft`, signal }),
  download: (filter) =>
    download(`${apiBase}${path}/export?${new URLSearchParams({ ...filter }).toString()}`),
  print: () => window.print(),
});
