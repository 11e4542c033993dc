import { read } from '@e965/xlsx';
import fc from 'fast-check';
import { sql } from 'kysely';
import type { WireAttachment } from '../../../../src/contract/attachment';
import { deleteUnusedUploads } from '../../../../src/server/shop/files/store';
import { aJpeg, filesIn, postFile } from '../../../support/server/photos';
import { anImport, imported } from '../../../support/server/price-lists';
import { aProduct, productsOf } from '../../../support/server/products';
import {
  aServer,
  bodyOf,
  expectFailure,
  type TestServer,
} from '../../../support/server/test-server';

const list = (...rows: string[]) => ['Артикул;Товар;Цена', ...rows].join('\n');
const many = (count: number, price = 100) =>
  list(...Array.from({ length: count }, (_, at) => `A${at};Товар ${at};${price}`));

const catalogueOf = async (server: TestServer) =>
  (await productsOf(server))
    .sort((a, b) => a.position - b.position)
    .map((one) => ({ ...one, version: 0 }));
const pricesOf = async (server: TestServer) =>
  (await catalogueOf(server)).map(({ name, price }) => `${name} = ${price}`);
const lastOf = async (server: TestServer) =>
  (await server.get('/api/products/imports/last')).json().last;

async function withPhoto(server: TestServer, fields: object) {
  const photo = await bodyOf<WireAttachment>(
    postFile(server, '/api/products/photos', await aJpeg()),
  );
  return aProduct(server, { ...fields, photoId: photo.id });
}

test('a preview changes nothing, and applying it twice applies it once', async () => {
  const server = await aServer();
  const page = await server.connect('/api/live?kinds=catalogue');
  await page.next();
  const file = await anImport(server, list('1;Роза;от 150', '2;Пион;по запросу', '3;Ирис;'));
  expect(file.needs).toBeNull();
  expect(await productsOf(server)).toEqual([]);

  const results = await Promise.all([bodyOf(file.apply()), bodyOf(file.apply())]);

  expect(results).toEqual(Array(2).fill({ added: 2, changed: 0, unchanged: 0, skipped: 1 }));
  expect(await catalogueOf(server)).toMatchObject([
    { name: 'Роза', price: 150, priceFrom: true, sku: '1', inStock: true },
    { name: 'Пион', price: null },
  ]);
  expect(await productsOf(server, { q: 'розы' })).toHaveLength(1);
  expect(await bodyOf(server.get(`${file.path}/progress`))).toEqual({ done: 2, total: 2 });
  expect(await page.next()).toMatchObject({ changes: [{ kind: 'catalogue' }] });
});

test('every skipped row can be paged to', async () => {
  const server = await aServer();
  const rows = Array.from({ length: 120 }, (_, at) => `;Пион ${at};дорого`);
  const skipped = await (await anImport(server, list('1;Роза;150', ...rows))).rows('skipped');

  expect(skipped.map(({ row }) => row)).toEqual(rows.map((_, at) => at + 3));
  expect(skipped[119]!.skipped).toEqual({
    text: 'Пион 119 · дорого',
    reason: 'Не удалось прочитать цену «дорого»',
  });
});

test('an open choice stops the import, and its answer is remembered', async () => {
  const server = await aServer();
  const file = await anImport(server, 'Товар;Опт;Розница\nРоза;100;150');
  expectFailure(await file.apply(), 409, 'choice_needed', /Выберите столбец с ценой/);
  expectFailure(await file.apply({ tables: [] }), 409, 'choice_needed', /ни одного товара/);
  expectFailure(await file.apply({ tables: [{ index: 4 }] }), 400, 'invalid_request');

  await file.choose({ tables: [{ index: 0, fields: { name: 0, price: 1 } }] });
  await bodyOf(file.apply());
  await server.restart();
  const next = await imported(server, 'Товар;Опт;Розница\nРоза;110;160');

  expect(next.notes).toEqual([expect.stringMatching(/как в прошлый раз/)]);
  expect(await pricesOf(server)).toEqual(['Роза = 110']);
  expect((await anImport(server, 'Товар;Розница;Опт\nРоза;160;110')).needs).not.toBeNull();
});

describe('importing again', () => {
  test('matches by article, else by name, and keeps what the file does not say', async () => {
    const server = await aServer();
    const rose = await withPhoto(server, { sku: 'r-1', description: 'Красная', inStock: false });
    await aProduct(server, { name: 'Ёлка', price: 900, sku: 'E-1' });
    await aProduct(server, { name: 'Пион', price: 90 });
    await aProduct(server, { name: 'Ирис', price: 80, sku: 'I-1' });

    const file = await imported(
      server,
      list('R-1;Роза 50 см;210', ';елка;950', 'P-1;Пион;90', 'I-2;Ирис;70'),
    );

    expect(file.result).toEqual({ added: 1, changed: 3, unchanged: 0, skipped: 0 });
    expect((await file.rows('changed'))[0]).toMatchObject({
      row: 2,
      before: { price: 190 },
      product: { price: 210 },
      changes: ['name', 'price', 'sku'],
    });
    expect(await catalogueOf(server)).toMatchObject([
      { id: rose.id, price: 210, photo: rose.photo, description: 'Красная', inStock: false },
      { price: 950, sku: 'E-1' },
      { sku: 'P-1' },
      { price: 80, sku: 'I-1' },
      { price: 70, sku: 'I-2' },
    ]);
  });

  test.each([
    ['all repriced', [';Роза;120', ';Роза;140'], ['Роза = 120', 'Роза = 140']],
    ['sorted otherwise', [';Роза;120', ';Роза;100'], ['Роза = 100', 'Роза = 120']],
    ['one left out', [';Роза;120'], ['Роза = 100', 'Роза = 120']],
  ])('keeps products of one name apart: %s', async (_how, rows, prices) => {
    const server = await aServer();
    await imported(server, list(';Роза;100', ';Роза;120'));
    await imported(server, list(...rows));

    expect(await pricesOf(server)).toEqual(prices);
  });

  test('an article that products share identifies none of them', async () => {
    const server = await aServer();
    await imported(server, list('S;Футболка;100', 'S;Худи;200'));
    await imported(server, list('S;Худи;250', 'S;Кепка;50'));

    expect(await pricesOf(server)).toEqual(['Футболка = 100', 'Худи = 250', 'Кепка = 50']);
  });

  test.each([
    [undefined, [true, true, true]],
    ['outOfStock', [true, true, false]],
    ['delete', [true, true]],
  ])('with missing: %s, spares a product whose row was skipped', async (missing, stock) => {
    const server = await aServer();
    await imported(server, list('1;Роза;150', '2;Пион;90', '3;Ирис;80'));
    const file = await imported(server, list('1;Роза;150', '2;Пион;#ЗНАЧ!'), { missing });

    expect((await file.rows('missing')).map(({ before }) => before?.name)).toEqual(['Ирис']);
    expect((await catalogueOf(server)).map(({ inStock }) => inStock)).toEqual(stock);
  });

  test('neither matches nor deletes the samples', async () => {
    const server = await aServer({ sampleData: true });
    const samples = await catalogueOf(server);
    const { result } = await imported(server, list(`;${samples[0]!.name};5`), {
      missing: 'delete',
    });

    expect(result).toMatchObject({ added: 1, changed: 0 });
    expect((await catalogueOf(server)).slice(0, -1)).toEqual(samples);
  });
});

test.each<[string, (server: TestServer, id: string) => Promise<unknown>]>([
  ['repriced', (server, id) => server.patch(`/api/products/${id}`, { price: 175 })],
  ['deleted', (server, id) => server.app.inject({ method: 'DELETE', url: `/api/products/${id}` })],
  ['added, and would be deleted', (server) => aProduct(server, { name: 'Мак' })],
])('a product that was %s after the preview must be seen first', async (_how, meddle) => {
  const server = await aServer();
  const { id } = await aProduct(server);
  const file = await anImport(server, list(';Роза;200'));
  await meddle(server, id);
  const before = await catalogueOf(server);

  expectFailure(await file.apply({ missing: 'delete' }), 409, 'preview_stale');
  expect(await catalogueOf(server)).toEqual(before);
  await file.choose();
  await bodyOf(file.apply());
  expect(await pricesOf(server)).toEqual(['Роза = 200']);
});

test('a write that fails in a later batch leaves nothing, and can be repeated', async () => {
  const server = await aServer();
  const file = await anImport(server, many(1_100));
  await sql`CREATE TRIGGER fail BEFORE INSERT ON products WHEN new.sku = 'A1050'
    BEGIN SELECT raise(ABORT, 'no'); END`.execute(server.db);

  expectFailure(await file.apply(), 500, 'internal');
  expect([await productsOf(server), await lastOf(server)]).toEqual([[], null]);
  await sql`DROP TRIGGER fail`.execute(server.db);
  expect(await bodyOf(file.apply())).toMatchObject({ added: 1_100 });
});

describe('undo', () => {
  test('brings all back after a restart, with a deleted product’s photo, and works once', async () => {
    const server = await aServer();
    await aProduct(server, { sku: '1' });
    const { photo } = await withPhoto(server, { name: 'Пион' });
    const before = await catalogueOf(server);
    const file = await imported(server, list('1;Роза 50 см;от 210', '3;Ирис;80'), {
      missing: 'delete',
    });
    server.now += 30 * 86_400_000;
    await server.write(deleteUnusedUploads);
    await server.restart();
    expect(await lastOf(server)).toMatchObject({ id: file.id, added: 1, changed: 1, deleted: 1 });

    expect(await bodyOf(file.undo())).toEqual({ removed: 1, restored: 2, kept: 0 });
    expect(await catalogueOf(server)).toEqual(before);
    expect((await server.get(photo!.url)).statusCode).toBe(200);
    expectFailure(await file.undo(), 409, 'nothing_to_undo');
  });

  test('leaves what was edited since', async () => {
    const server = await aServer();
    await imported(server, list('1;Роза;150', '2;Пион;90'));
    const file = await imported(server, list('1;Роза алая;200', '2;Пион;100', '3;Ирис;80'));
    const [rose, peony, iris] = await catalogueOf(server);
    await server.patch(`/api/products/${rose!.id}`, { price: 175 });
    await server.patch(`/api/products/${peony!.id}`, { inStock: false });
    await server.patch(`/api/products/${iris!.id}`, { description: 'Синий' });

    expect(await bodyOf(file.undo())).toEqual({ removed: 0, restored: 1, kept: 2 });
    expect(await catalogueOf(server)).toMatchObject([
      { name: 'Роза', price: 175 },
      { price: 90, inStock: false },
      { name: 'Ирис' },
    ]);
  });

  test('is for the last import that changed something', async () => {
    const server = await aServer();
    const first = await imported(server, list('1;Роза;150'));
    const second = await imported(server, list('1;Роза;200'));
    await imported(server, list('1;Роза;200'));

    expectFailure(await first.undo(), 409, 'nothing_to_undo');
    await bodyOf(second.undo());
    expect(await pricesOf(server)).toEqual(['Роза = 150']);
  });
});

describe('an export', () => {
  const exportOf = async (server: TestServer) =>
    (await server.get('/api/products/export')).rawPayload;
  const AWKWARD = [
    { name: '=1+1', sku: '007', description: '<b>Жирно</b>\r\n  вторая строка' },
    { name: 'Итого', price: 0 },
    { name: 'Наименование', price: null, category: 'Цена' },
    { name: '8', price: 1.9, priceFrom: true, unit: '1,900' },
    { name: 'Роза  _x0041_', inStock: false },
    { name: 'Роза', price: 190 },
    { name: 'Роза', price: 190 },
    { name: 'роза', price: 1_000_000_000, sku: '7' },
  ];

  test('imports back unchanged, here and in an empty shop', async () => {
    const [server, other] = [await aServer({ sampleData: true }), await aServer()];
    for (const fields of AWKWARD) await aProduct(server, fields);
    const file = await exportOf(server);
    const unchanged = AWKWARD.length;

    expect(read(file).Sheets['Товары']!.A2).toMatchObject({ t: 's', v: '=1+1' });
    expect((await imported(server, file)).result).toEqual({
      added: 0,
      changed: 0,
      unchanged,
      skipped: 0,
    });
    await imported(other, file);
    expect(await catalogueOf(other)).toMatchObject([
      { name: '=1+1', sku: '007' },
      ...AWKWARD.slice(1).map((one) => ({ ...one, name: one.name.replace('  ', ' ') })),
    ]);
  });

  test('of any text imports back unchanged', async () => {
    const server = await aServer();
    const words = fc.constantFrom(
      'Роза',
      'Цена',
      'итого',
      ' ',
      '\n',
      '"',
      '<br>',
      '&amp;',
      '0',
      '7',
      '😀',
      '*',
      ':',
    );
    const text = fc
      .array(words, { minLength: 1, maxLength: 3 })
      .map((all) => all.join(''))
      .filter((one) => one.trim() !== '');
    const label = fc.option(text);
    const product = fc.record({
      ...{ name: text, sku: label, unit: label, category: label, description: label },
      price: fc.option(fc.nat(300_000).map((kopecks) => kopecks / 100)),
      inStock: fc.boolean(),
    });
    for (const fields of fc.sample(product, { seed: 13, numRuns: 150 }))
      await aProduct(server, fields);

    const file = await anImport(server, await exportOf(server));

    expect([file.needs, await file.rows('changed'), await file.rows('skipped')]).toEqual([
      null,
      [],
      [],
    ]);
    expect(file.counts).toMatchObject({ unchanged: 150, missing: 0 });
  });

  test('the template imports as it is', async () => {
    const server = await aServer();
    const { rawPayload, headers } = await server.get('/api/products/template');

    expect(headers['content-disposition']).toMatch(/^attachment.*\.xlsx"$/);
    expect((await imported(server, rawPayload)).result).toMatchObject({ added: 3, skipped: 0 });
  });
});

test('only the latest uploads are kept', async () => {
  const server = await aServer();
  const first = await anImport(server, many(1));
  for (let count = 0; count < 8; count++) await anImport(server, many(1));

  expectFailure(await first.apply(), 404, 'import_not_found');
  expect(filesIn(server, 'incoming')).toHaveLength(8);
});
