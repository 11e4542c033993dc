import { sql } from 'kysely';
import type { WireAttachment } from '../../../../src/contract/attachment';
import { MAX_PRODUCTS } from '../../../../src/contract/limits';
import type { WireProduct } from '../../../../src/contract/product';
import type { WireShop } from '../../../../src/contract/shop';
import { aJpeg, anUpload, filesIn, postFile } from '../../../support/server/photos';
import { aProduct, productsOf } from '../../../support/server/products';
import {
  allPages,
  aServer,
  bodyOf,
  expectFailure,
  type TestServer,
} from '../../../support/server/test-server';

const remove = (server: TestServer, id: string) =>
  server.app.inject({ method: 'DELETE', url: `/api/products/${id}` });

test('keeps an exact price, a lowest one and none apart, and lets names repeat', async () => {
  const server = await aServer();
  await aProduct(server, { price: 19.99, sku: ' 007 ', unit: '' });
  await aProduct(server, { price: 1500, priceFrom: true });
  await aProduct(server, { price: null, priceFrom: true });

  expect(await productsOf(server)).toMatchObject([
    { name: 'Роза', price: 19.99, priceFrom: false, sku: '007', unit: null, inStock: true },
    { name: 'Роза', price: 1500, priceFrom: true },
    { name: 'Роза', price: null, priceFrom: false },
  ]);
  for (const bad of [
    { price: -1 },
    { price: 0.001 },
    { price: '5' },
    { price: 5, name: ' ' },
    {},
  ]) {
    expectFailure(
      await server.post('/api/products', { name: 'Роза', ...bad }),
      400,
      'invalid_request',
    );
  }
});

test('a repeated request makes one product, and a deleted id is not used again', async () => {
  const server = await aServer();
  const { id } = await aProduct(server, { clientId: 'c' });
  expect(await aProduct(server, { clientId: 'c', price: 200 })).toMatchObject({ id, price: 200 });

  await bodyOf(remove(server, id));
  expectFailure(await remove(server, id), 404, 'product_not_found');
  expectFailure(await remove(server, 'x'), 404, 'product_not_found');
  expect((await aProduct(server)).id).not.toBe(id);
});

test('two operators may change different fields, but not the same one', async () => {
  const server = await aServer();
  const url = `/api/products/${(await aProduct(server)).id}`;
  const reprice = { price: 200, was: { price: 190 } };
  await bodyOf(server.patch(url, reprice));

  expect(await bodyOf(server.patch(url, { unit: 'шт', was: { unit: null } }))).toMatchObject({
    price: 200,
    unit: 'шт',
  });
  expectFailure(await server.patch(url, { ...reprice, price: 210 }), 409, 'stale_version');
  expect((await server.patch(url, reprice)).statusCode).toBe(200);
});

test('finds by any word form, either layout and article, and follows a rename', async () => {
  const server = await aServer();
  const names = ['Роза красная 50 см', 'Тюльпан жёлтый', 'Чай', 'Подарок', 'Чехол iPhone 15'];
  for (const name of names) await aProduct(server, { name });
  const { id } = await aProduct(server, { name: 'Ваза', sku: 'AB-00123', category: 'Стекло' });
  const found = async (q: string) => (await productsOf(server, { q })).map(({ name }) => name);

  const queries: Record<string, string[]> = {
    'Роза красная 50 см': ['красных роз', 'крас роз', 'hjpe', 'розы 50', 'р'],
    'Тюльпан жёлтый': ['желтых тюльпанов', 'n.kmgfy', '"тюльпан" *'],
    Чай: ['чаю', 'чая'],
    Подарок: ['подарка'],
    'Чехол iPhone 15': ['шзрщту', 'чехлы iphone'],
    Ваза: ['ab-00123', 'AB00123', '123', 'стекла'],
  };
  for (const [name, asked] of Object.entries(queries)) {
    for (const q of asked) expect([q, await found(q)]).toEqual([q, [name]]);
  }
  expect([await found('розы 70'), await found('%')]).toEqual([[], []]);

  await server.patch(`/api/products/${id}`, { name: 'Кашпо' });
  expect([await found('ваза'), await found('кашпо')]).toEqual([[], ['Кашпо']]);
});

test('pages a search within a category, and counts the categories', async () => {
  const server = await aServer();
  for (const category of ['Цветы', null, 'Цветы', 'Букеты', 'Цветы']) {
    await aProduct(server, { category });
  }
  const url = encodeURI('/api/products?limit=2&q=розы&category=Цветы');
  const pages = await allPages<WireProduct>(server, url);

  expect(pages.map((page) => page.map(({ id }) => id))).toEqual([['1', '3'], ['5']]);
  expect(await productsOf(server, { category: '' })).toMatchObject([{ id: '2' }]);
  expect(await bodyOf(server.get('/api/products/categories'))).toEqual([
    { name: 'Цветы', count: 3 },
    { name: null, count: 1 },
    { name: 'Букеты', count: 1 },
  ]);
  await remove(server, '2');
  expect(await bodyOf(server.get('/api/products/categories'))).toHaveLength(2);
});

test('lists a full catalogue whole, and refuses one more', async () => {
  const server = await aServer();
  await sql`
    WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ${MAX_PRODUCTS})
    INSERT INTO products (name, is_price_from, in_stock, terms, version) SELECT i, 0, 1, '', 0 FROM n
  `.execute(server.db);
  await aProduct(server);

  expectFailure(await server.post('/api/products', { name: 'А', price: 1 }), 409, 'catalogue_full');
  expect(await productsOf(server)).toHaveLength(MAX_PRODUCTS);
});

test('only those who ask hear of products', async () => {
  const server = await aServer();
  const { seq } = await bodyOf<{ seq: number }>(server.get('/api/changes'));
  const kept = await aProduct(server);
  await remove(server, (await aProduct(server)).id);
  const heard = async (query: string) =>
    (await bodyOf<{ changes: object[] }>(server.get(`/api/changes?since=${seq}${query}`))).changes;

  expect(await heard('')).toMatchObject([{ kind: 'shop', shop: { firstSteps: { prices: true } } }]);
  expect(await heard('&kinds=product,product.deleted')).toEqual([
    { kind: 'product.deleted', id: '2' },
    { kind: 'product', product: kept },
  ]);
});

test('«Удалить примеры» spares a sample that was edited, but not one that was only switched', async () => {
  const server = await aServer({ sampleData: true });
  const samples = await productsOf(server);
  expect(samples.map(({ isSample }) => isSample)).toEqual(Array(12).fill(true));
  expect((await bodyOf<WireShop>(server.get('/api/shop'))).firstSteps?.prices).toBe(false);

  await server.patch('/api/products/1', { price: 195 });
  await server.patch('/api/products/2', { inStock: false });
  await server.removeSamples();
  expect(await productsOf(server)).toMatchObject([{ id: '1', isSample: false }]);
});

describe('a photo', () => {
  async function aShopWithPhoto() {
    const server = await aServer();
    const upload = postFile(server, '/api/products/photos', await aJpeg());
    const product = await aProduct(server, { photoId: (await bodyOf<WireAttachment>(upload)).id });
    const chat = await server.aChat();
    const sent = await bodyOf<WireAttachment>(
      server.post(`/api/chats/${chat.id}/product-photos`, { productId: product.id }),
    );
    await server.reply(chat.id, 'Вот она', { attachmentId: sent.id });
    /** A start sweeps unused uploads, and a stop waits for that. */
    async function monthPasses() {
      server.now += 30 * 86_400_000;
      await server.restart();
      await server.restart();
    }
    return { server, product, chat, sent, monthPasses };
  }

  test('outlives the chat that it was sent to', async () => {
    const { server, product, chat, monthPasses } = await aShopWithPhoto();
    await server.erase(chat.id);
    await monthPasses();
    expect((await server.get(product.photo!.thumbnailUrl)).statusCode).toBe(200);
  });

  test('stays in a chat when its product goes, and is removed after both', async () => {
    const { server, product, chat, sent, monthPasses } = await aShopWithPhoto();
    await remove(server, product.id);
    await monthPasses();
    expect((await server.get(sent.url!)).statusCode).toBe(200);

    await server.erase(chat.id);
    await monthPasses();
    expect(filesIn(server)).toEqual([]);
  });

  test('cannot be taken from a chat', async () => {
    const server = await aServer();
    const { id: photoId } = await anUpload(server, (await server.aChat()).id);
    const refusal = await server.post('/api/products', { name: 'Роза', price: 1, photoId });
    expectFailure(refusal, 400, 'invalid_request');
  });
});
