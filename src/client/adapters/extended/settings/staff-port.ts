import * as z from 'zod/mini';
import { wireOperator } from '../../../../contract/session';
import type { Account, StaffPort } from '../../../model/ports/staff';
import type { HttpRequest } from '../../http/http';
import type { Api } from '../api';

export function createStaffPort(api: Api): StaffPort {
  const write = (request: HttpRequest): Promise<Account> =>
    api.call(wireOperator, { ...request, changesAccounts: true });
  return {
    list: (signal) => api.call(z.array(wireOperator), { path: '/operators', signal }),
    add: (body) => write({ method: 'POST', path: '/operators', body }),
    change: (id, body) => write({ method: 'PATCH', path: `/operators/${id}`, body }),
    async remove(id) {
      await write({ method: 'DELETE', path: `/operators/${id}` });
    },
  };
}
