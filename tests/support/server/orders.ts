import type { WireOrder } from '../../../src/contract/order';
import { bodyOf, type TestServer } from './test-server';

export const ROSES = { name: 'Роза', price: 190, quantity: 5 };

export const anOrder = (server: TestServer, fields: object = {}) =>
  bodyOf<WireOrder>(server.post('/api/orders', { items: [ROSES], ...fields }));

export const editOf = (server: TestServer, { id }: WireOrder, fields: object) =>
  bodyOf<WireOrder>(server.patch(`/api/orders/${id}`, fields));

export const ordersOf = (server: TestServer, query: Record<string, string> = {}) =>
  bodyOf<WireOrder[]>(server.get('/api/orders', { query }));
