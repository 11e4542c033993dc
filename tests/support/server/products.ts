import type { WireProduct } from '../../../src/contract/product';
import { bodyOf, type TestServer } from './test-server';

export const aProduct = (server: TestServer, fields: object = {}) =>
  bodyOf<WireProduct>(server.post('/api/products', { name: 'Роза', price: 190, ...fields }));

export const productsOf = (server: TestServer, query: Record<string, string> = {}) =>
  bodyOf<WireProduct[]>(server.get('/api/products', { query }));
