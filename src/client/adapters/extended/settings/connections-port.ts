import * as z from 'zod/mini';
import { LLM_TIMEOUT_MS, wireConnection, wireModelCheck } from '../../../../contract/connections';
import type { ConnectionsPort } from '../../../model/ports/connections';
import type { Api } from '../api';

/** The server waits this long for a model at most, and then says what went wrong. */
const MODEL_WAIT_MS = LLM_TIMEOUT_MS.max + 10_000;

export const createConnectionsPort = (api: Api): ConnectionsPort => ({
  list: (signal) => api.call(z.array(wireConnection), { path: '/connections', signal }),
  connect: (name, body) =>
    api.call(wireConnection, {
      method: 'PUT',
      path: `/connections/${name}`,
      body,
      timeoutMs: name === 'model' ? MODEL_WAIT_MS : 60_000,
    }),
  disconnect: (name) =>
    api.call(wireConnection, { method: 'DELETE', path: `/connections/${name}` }),
  changeAccount: ({ id, ...body }) =>
    api.call(wireConnection, {
      method: 'PATCH',
      path: `/connections/telegram/accounts/${encodeURIComponent(id)}`,
      body,
    }),
  checkModel: (signal) =>
    api.call(wireModelCheck, {
      method: 'POST',
      path: '/connections/model/check',
      body: {},
      signal,
      timeoutMs: MODEL_WAIT_MS,
    }),
});
