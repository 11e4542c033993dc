import { wireBackup, wireData } from '../../../../contract/data';
import type { DataPort } from '../../../model/ports/data';
import { download, type Api } from '../api';

export const createDataPort = (api: Api, apiBase: string): DataPort => ({
  read: (signal) => api.call(wireData, { path: '/data', signal }),
  prepareBackup: () => api.call(wireBackup, { method: 'POST', path: '/backups', body: {} }),
  checkBackup: (id, signal) => api.call(wireBackup, { path: `/backups/${id}`, signal }),
  saveBackup: (id) => download(`${apiBase}/backups/${id}/file`),
});
