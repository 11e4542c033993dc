import { findQuickReplies } from '../../../../src/client/app/quick-replies';
import {
  changeOf,
  USUAL_REPRICING,
  withAmount,
} from '../../../../src/client/features/products/bulk/bulk-form';
import type { CellName } from '../../../../src/client/features/products/form/product-form';
import { readPrice } from '../../../../src/client/model/price';
import { createProductsMachine } from '../../../../src/client/features/products/products.machine';
import { RequestError } from '../../../../src/client/model/failure';
import { listOf } from '../../../../src/client/model/paging.machine';
import type { Product } from '../../../../src/client/model/ports/products';
import { fakePorts } from '../../../support/client/fake-ports';
import { settled } from '../../../support/client/fake-requests';
import { start } from '../../../support/client/start';
import { startApp } from '../../../support/client/start-app';

const aProduct = (id: number, fields: Partial<Product> = {}): Product => ({
  id: String(id),
  name: `Роза ${id}`,
  price: 190,
  priceFrom: false,
  sku: null,
  unit: null,
  category: null,
  inStock: true,
  description: null,
  photo: null,
  isSample: false,
  position: -id,
  version: 1,
  ...fields,
});

const refusal = (code: string) =>
  new RequestError({ kind: 'http', status: 409, statusText: '', body: 'Нет.', code });
const outage = new RequestError({ kind: 'network', wasOffline: false });

async function openProducts() {
  const fakes = fakePorts('extended');
  const page = start(() => createProductsMachine(fakes.ports), { live: null }, fakes);
  await settled();
  await page.server.listProducts.resolve({ items: [aProduct(1), aProduct(2)], next: 'after=2' });
  const rows = () => listOf(page.context().paging).items;
  const { form } = page.context();
  const editor = () => form.getSnapshot().children.editor!;
  return {
    ...page,
    rows,
    form,
    editor,
    bulk: () => page.actor.getSnapshot().children.bulk!,
    type(index: number, cell: CellName, typed: string) {
      form.send({ type: 'form.open', product: rows()[index], cell });
      editor().send({ type: 'draft.change', fields: { [cell]: typed } });
    },
    push(changes: object) {
      page.actor.send({ type: 'live.changed', changes: { products: [], ...changes } } as never);
      return settled();
    },
  };
}

test.each([
  ['1 500,50 ₽', { price: 1500.5, priceFrom: false }],
  ['От 1500 руб.', { price: 1500, priceFrom: true }],
  ['по запросу', { price: null, priceFrom: false }],
  ...['', 'от', '1.500', '100-200', '-5', 'до 300'].map((typed) => [typed, null] as [string, null]),
])('reads the price «%s»', (typed, price) => expect(readPrice(typed)).toEqual(price));

test.each([
  ['+10%', { type: 'percent', percent: 10, roundTo: 1 }],
  ['−50 ₽', { type: 'add', sum: -50 }],
  ['-100%', null],
])('reads the change «%s»', (typed, change) => {
  expect(changeOf('price', withAmount(USUAL_REPRICING, typed))).toEqual(change);
});

test('searches once typing pauses, and drops the selection', async () => {
  const { actor, server, clock, context, rows } = await openProducts();
  actor.send({ type: 'selection.all' });
  for (const query of ['п', 'пион ']) actor.send({ type: 'query.change', query });
  clock.increment(200);
  await settled();
  await server.listProducts.resolve({ items: [aProduct(9)], next: null });

  expect(server.listProducts.args().slice(1)).toEqual([[{ q: 'пион', limit: 50 }, null]]);
  expect([rows(), context().selection.isAll]).toEqual([[aProduct(9)], false]);
});

test('shows a colleague’s edits, and fetches anew after a bulk change', async () => {
  const { server, rows, push } = await openProducts();
  await push({
    products: [{ put: aProduct(1, { price: 5 }) }, { remove: '2' }, { put: aProduct(70) }],
  });
  expect(rows()).toEqual([aProduct(1, { price: 5 })]);

  await push({ isCatalogueChanged: true });
  await server.listProducts.resolve({ items: [aProduct(3)], next: null });
  expect(rows()).toEqual([aProduct(3)]);
});

test('a new product stands on top, and stays there', async () => {
  const { form, editor, server, rows, push } = await openProducts();
  form.send({ type: 'form.open' });
  editor().send({ type: 'draft.change', fields: { name: 'Пион', price: 'от 500' } });
  editor().send({ type: 'draft.save' });
  expect(server.addProduct.args()).toMatchObject([[{ name: 'Пион', price: 500, priceFrom: true }]]);

  await server.addProduct.resolve(aProduct(70));
  await push({ products: [{ put: aProduct(70, { version: 2 }) }] });
  expect(rows().map(({ id }) => id)).toEqual(['70', '1', '2']);
});

test('pressing another cell saves the first, and then opens', async () => {
  const { form, type, server, rows, editor } = await openProducts();
  type(0, 'price', '200');
  form.send({ type: 'form.open', product: rows()[0], cell: 'unit' });
  await server.changeProduct.resolve(aProduct(1, { price: 200, version: 2 }));

  expect(server.changeProduct.args()).toMatchObject([['1', { price: 200, was: { price: 190 } }]]);
  expect(form.getSnapshot().context.target.cell).toBe('unit');
  expect(editor().getSnapshot().context.fields.price).toBe('200');
});

test('a cell keeps its text through an outage, and takes a clash to the dialog', async () => {
  const { form, type, server, editor } = await openProducts();
  type(0, 'price', '200');
  form.send({ type: 'cell.commit' });
  await server.changeProduct.reject(outage);
  form.send({ type: 'cell.commit' });
  await server.changeProduct.reject(refusal('stale_version'));
  await server.readProduct.resolve(aProduct(1, { price: 210, version: 2 }));

  expect(form.getSnapshot().matches({ open: 'inDialog' })).toBe(true);
  expect(editor().getSnapshot().context.clashes).toEqual([
    { name: 'price', mine: '200', theirs: '210' },
  ]);
});

test('a cell whose row is deleted goes on in the dialog', async () => {
  const { form, type, push, editor } = await openProducts();
  type(0, 'name', 'Пион');
  await push({ products: [{ remove: '1' }] });
  expect(form.getSnapshot().matches({ open: 'inDialog' })).toBe(true);
  expect(editor().getSnapshot().context.fields.name).toBe('Пион');
});

test('a stock switch moves at once, and back if the server refuses', async () => {
  const { server, context, toasts } = await openProducts();
  const { stock } = context();
  stock.send({ type: 'stock.switch', id: '1', inStock: false });
  expect(stock.getSnapshot().context.switching).toEqual({ 1: false });
  await server.changeProduct.reject(outage);
  expect([stock.getSnapshot().context.switching, toasts]).toEqual([
    {},
    [expect.objectContaining({ tone: 'negative' })],
  ]);
});

test('a bulk change whose reply was lost is shown anew, not made again', async () => {
  const { actor, bulk, server, clock } = await openProducts();
  const preview = { revision: 7, selected: 60, changed: 60, skipped: 0, examples: [] };
  actor.send({ type: 'selection.all' });
  actor.send({ type: 'selection.toggle', id: '2' });
  actor.send({ type: 'bulk.open', action: 'price' });
  bulk().send({ type: 'amount.change', amount: '10' });
  expect(bulk().getSnapshot().can({ type: 'bulk.apply' })).toBe(false);
  clock.increment(250);
  await server.previewBulk.resolve(preview);

  for (const error of [outage, refusal('catalogue_changed')]) {
    bulk().send({ type: 'bulk.apply' });
    await server.applyBulk.reject(error);
  }
  await server.previewBulk.resolve({ ...preview, revision: 8 });
  expect(server.applyBulk.args()).toMatchObject(
    Array(2).fill([{ selection: { except: ['2'] } }, 7]),
  );
  expect(bulk().getSnapshot().context.wasOutdated).toBe(true);
});

test('`/` offers products with the Guide, and the Guide alone when they fail', async () => {
  const { context, extended, server } = startApp('extended');
  const find = (query: string) =>
    findQuickReplies({ guide: context().guide, extended }, query, new AbortController().signal);

  const roses = find('розы');
  await settled();
  const items = [
    aProduct(1, { isSample: true, price: null }),
    aProduct(2, { priceFrom: true, unit: 'шт', inStock: false }),
  ];
  await server.listProducts.resolve({ items, next: null });
  expect((await roses).map(({ text }) => text)).toEqual([
    'Роза 2 — от 190 ₽/шт, сейчас нет в наличии',
    'Роза 1 — цена по запросу',
  ]);

  const delivery = find('ljcnfdre');
  await settled();
  await server.listProducts.reject(outage);
  expect((await delivery)[0]?.title).toMatch(/достав/i);
});
