import { join } from 'node:path';
import { askCatalogue } from '../../../../src/server/assistant/catalogue/ask-catalogue';
import { createCatalogueReader } from '../../../../src/server/assistant/catalogue/reader';
import { DATABASE_FILE } from '../../../../src/server/platform/database/open';
import { catalogueRevision } from '../../../../src/server/shop/products/store';
import { aServer } from '../../../support/server/test-server';

async function aShop(sampleData: boolean) {
  const server = await aServer({ sampleData });
  const readAt = createCatalogueReader(join(server.settings.dataDir, DATABASE_FILE));
  return { server, read: async () => readAt(await catalogueRevision(server.db)) };
}

test('indexes anew only when the products change', async () => {
  const { server, read } = await aShop(false);
  const empty = await read();
  expect(await read()).toBe(empty);

  await server.post('/api/products', { name: 'Багет', price: 89.9 });
  const { own, all } = await read();
  expect(askCatalogue(own, 'почём багет', null, [])?.text).toBe('Багет — 89,90 ₽.');
  expect(all).toBe(own);
});

test('keeps the samples out of the shop’s own catalogue', async () => {
  const { server, read } = await aShop(true);
  await server.post('/api/products', { name: 'Багет', price: 90 });
  const { own, all } = await read();
  expect(own.items.map(({ product }) => product.name)).toEqual(['Багет']);
  expect(all.items.length).toBeGreaterThan(1);
});
