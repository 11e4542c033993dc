import type { WireBulkPreview } from '../../../../src/contract/product';
import { aProduct, productsOf } from '../../../support/server/products';
import {
  aServer,
  bodyOf,
  expectFailure,
  type TestServer,
} from '../../../support/server/test-server';

async function aShop() {
  const server = await aServer();
  await aProduct(server, { name: 'Роза', price: 195 });
  await aProduct(server, { name: 'Букет из роз', price: 1500, priceFrom: true });
  await aProduct(server, { name: 'Арка из роз', price: null });
  await aProduct(server, { name: 'Лента', price: 0.05 });
  return server;
}

async function previewed(server: TestServer, selection: object, change: object) {
  const body = { selection, change };
  const preview = await bodyOf<WireBulkPreview>(server.post('/api/products/bulk/preview', body));
  const apply = () => server.post('/api/products/bulk', { ...body, revision: preview.revision });
  return { preview, apply };
}

const pricesOf = async (server: TestServer) => (await productsOf(server)).map(({ price }) => price);

test.each([
  [{ type: 'percent', percent: 10 }, [214.5, 1650, null, 0.06], 1],
  [{ type: 'percent', percent: 10, roundTo: 1 }, [215, 1650, null, 0.05], 2],
  [{ type: 'percent', percent: -12.5, roundTo: 10 }, [170, 1310, null, 0.05], 2],
  [{ type: 'add', sum: -195 }, [195, 1305, null, 0.05], 3],
  [{ type: 'set', price: 195 }, [195, 195, 195, 195], 0],
])('%j does what its preview showed', async (change, prices, skipped) => {
  const server = await aShop();
  const { preview, apply } = await previewed(server, {}, change);
  expect(preview).toMatchObject({ selected: 4, skipped, changed: preview.examples.length });
  expect(await pricesOf(server)).toEqual([195, 1500, null, 0.05]);

  expect(await bodyOf(apply())).toEqual({ changed: preview.changed });
  expect(await pricesOf(server)).toEqual(prices);
  const products = await productsOf(server);
  for (const { after } of preview.examples) {
    expect(products).toContainEqual({ ...after, version: expect.any(Number) });
  }
});

test('a repeat does not raise prices twice', async () => {
  const server = await aShop();
  const { apply } = await previewed(server, { ids: ['1'] }, { type: 'percent', percent: 100 });
  await bodyOf(apply());
  expectFailure(await apply(), 409, 'catalogue_changed');
  expect(await pricesOf(server)).toEqual([390, 1500, null, 0.05]);
});

test('deletes all that match but the exceptions, and tells a page once', async () => {
  const server = await aShop();
  const page = await server.connect('/api/live?kinds=product,product.deleted,catalogue');
  await page.next();
  await (await previewed(server, { q: 'розы', except: ['2'] }, { type: 'delete' })).apply();

  expect(await pricesOf(server)).toEqual([1500, 0.05]);
  expect(await productsOf(server, { q: 'розы' })).toMatchObject([{ id: '2' }]);
  expect(await page.next()).toMatchObject({ changes: [{ kind: 'catalogue' }] });
});

test('samples stay samples', async () => {
  const server = await aServer({ sampleData: true });
  await (await previewed(server, {}, { type: 'stock', inStock: false })).apply();
  expect(await productsOf(server)).toMatchObject(
    Array(12).fill({ isSample: true, inStock: false }),
  );
});
