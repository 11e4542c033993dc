import type { WireOrder } from '../../../../src/contract/order';
import { addOrder } from '../../../../src/server/shop/orders/edit';
import { aSignedIn } from '../../../support/server/accounts';
import { anOrder, editOf, ordersOf, ROSES } from '../../../support/server/orders';
import { aProduct } from '../../../support/server/products';
import { aServer, bodyOf, expectFailure } from '../../../support/server/test-server';

describe('making an order', () => {
  it("needs only its items, and takes a chat's name and phone", async () => {
    const server = await aServer();
    const chat = await server.aChat({ name: 'Вера' });
    await server.patch(`/api/chats/${chat.id}`, { phone: '8 (900) 123-45-67' });

    expect(await anOrder(server, { total: 1 })).toMatchObject({
      number: 1,
      chatId: null,
      status: 'new',
      paid: false,
      items: [ROSES],
      deliveryPrice: 0,
      total: 950,
      day: null,
      createdBy: 'operator',
    });
    expect(await anOrder(server, { chatId: chat.id })).toMatchObject({
      number: 2,
      name: 'Вера',
      phone: '+79001234567',
    });
  });

  it.each([
    [[[0.1, 3]], 0.3],
    [[[349.9, 0.5]], 174.95],
    [[[1.15, 0.5]], 0.58],
    [Array(3).fill([33.33, 0.333]), 33.3],
  ])('sums %j in whole kopecks', async (lines, total) => {
    const items = lines.map(([price, quantity]) => ({ name: 'Чай', price, quantity }));
    expect(await anOrder(await aServer(), { items })).toMatchObject({ items, total });
  });

  it('asks for a figure where the catalogue has no exact price', async () => {
    const server = await aServer();
    for (const fields of [{ price: null }, { price: 4500, priceFrom: true }]) {
      const line = { productId: (await aProduct(server, fields)).id, quantity: 1 };
      expectFailure(await server.post('/api/orders', { items: [line] }), 400, 'price_needed');
      const order = await anOrder(server, { items: [{ ...line, price: 5000 }] });
      expect(order).toMatchObject({ items: [{ name: 'Роза' }], total: 5000 });
    }
  });

  it('refuses what is wrong, and uses up no number', async () => {
    const server = await aServer();
    const line = (fields: object) => ({ items: [{ ...ROSES, ...fields }] });
    for (const wrong of [
      { items: [] },
      { items: Array(101).fill(ROSES) },
      { items: [{ quantity: 1 }] },
      ...[0, -1, 0.0001, 1e6, '2'].map((quantity) => line({ quantity })),
      ...[-1, 0.001].map((price) => line({ price })),
      line({ price: 1e9, quantity: 1e5 }),
      ...['2026-02-30', '1999-01-01', 'завтра'].map((day) => ({ day })),
      { from: '25:00' },
      { from: '15:00', to: '14:00' },
      { phone: '12345' },
      { status: 'lost' },
    ]) {
      const response = await server.post('/api/orders', { items: [ROSES], ...wrong });
      expectFailure(response, 400, 'invalid_request');
    }
    const unknown = { items: [{ productId: '9', quantity: 1 }] };
    expectFailure(await server.post('/api/orders', unknown), 404, 'product_not_found');
    expectFailure(
      await server.post('/api/orders', { ...line({}), chatId: 'x' }),
      404,
      'chat_not_found',
    );
    expectFailure(await server.patch('/api/orders/x', { paid: true }), 404, 'order_not_found');
    expect((await anOrder(server)).number).toBe(1);
  });

  it('makes one order of a repeat, which undoes no later edit', async () => {
    const server = await aServer();
    const request = { clientId: 'a', address: 'Лесная, 8' };
    const [first, twin] = await Promise.all([anOrder(server, request), anOrder(server, request)]);
    const edited = await editOf(server, first, { address: 'Лесная, 9' });

    expect(twin).toEqual(first);
    expect(await anOrder(server, request)).toEqual(edited);
    expect(await ordersOf(server)).toEqual([edited]);
  });

  it("is part of its caller's write, and tells subscribers", async () => {
    const server = await aServer();
    const heard: string[] = [];
    server.app.running.journal.subscribe({
      'order.created': (_tx, { order }) => heard.push(order.created_by),
      'order.changed': (_tx, { order, before }) => heard.push(`${before.status} ${order.status}`),
    });
    await server.write((tx) => addOrder(tx, { items: [ROSES] }, { author: 'assistant' }));
    await editOf(server, (await ordersOf(server))[0]!, { status: 'confirmed' });
    expect(heard).toEqual(['assistant', 'new confirmed']);
  });
});

describe('prices', () => {
  it('stay through repricing, deletion and later edits', async () => {
    const server = await aServer();
    const [rose, tulip] = [await aProduct(server, { unit: 'шт' }), await aProduct(server)];
    const order = await anOrder(server, { items: [{ productId: rose.id, quantity: 3 }] });
    const kept = { productId: rose.id, name: 'Роза', price: 190, unit: 'шт' };
    await server.patch(`/api/products/${rose.id}`, { name: 'Роза 2', price: 300 });
    await server.patch(`/api/products/${tulip.id}`, { price: 100 });

    const items = [rose, tulip].map(({ id }) => ({ productId: id, quantity: 2 }));
    expect(await editOf(server, order, { items })).toMatchObject({ items: [kept, {}], total: 580 });
    await server.app.inject({ method: 'DELETE', url: `/api/products/${rose.id}` });
    expect((await editOf(server, order, { items: [items[0]] })).items).toEqual([
      { ...kept, quantity: 2 },
    ]);
  });

  it('of delivery follow the tariff that the order was made under, unless one is named', async () => {
    const server = await aServer();
    const unpriced = await anOrder(server, { method: 'delivery' });
    await bodyOf(server.patch('/api/shop', { delivery: { price: 350.5, freeFrom: 1900 } }));
    const order = await anOrder(server, { method: 'delivery' });
    await bodyOf(server.patch('/api/shop', { delivery: { price: 999 } }));
    const after = async (one: WireOrder, fields: object) => {
      const { deliveryPrice, total } = await editOf(server, one, fields);
      return [deliveryPrice, total];
    };

    expect(await after(unpriced, { paid: true })).toEqual([null, 950]);
    expect(await after(order, { paid: true })).toEqual([350.5, 1300.5]);
    expect(await after(order, { items: [{ ...ROSES, quantity: 10 }] })).toEqual([0, 1900]);
    expect(await after(order, { deliveryPrice: 500 })).toEqual([500, 2400]);
    expect(await after(order, { items: [ROSES] })).toEqual([500, 1450]);
    expect(await after(order, { method: 'pickup' })).toEqual([0, 950]);
    expect(await after(order, { method: 'delivery' })).toEqual([350.5, 1300.5]);
    expect(await after(order, { deliveryPrice: 0 })).toEqual([0, 950]);
  });
});

test('edits of different fields both stand, a clash is refused, and each is signed', async () => {
  const server = await aServer();
  const [anna, boris] = [await aSignedIn(server), await aSignedIn(server, 'Борис', 'operator')];
  const order = await bodyOf<WireOrder>(server.post('/api/orders', { items: [ROSES] }, anna));
  const url = `/api/orders/${order.id}`;
  const edit = (who: object, fields: object) =>
    server.app.inject({
      method: 'PATCH',
      url,
      payload: { ...fields, version: order.version },
      ...who,
    });

  await bodyOf(edit(anna, { address: 'Лесная, 8', deliveryPrice: 99.9 }));
  expect(await bodyOf(edit(boris, { paid: true }))).toMatchObject({
    address: 'Лесная, 8',
    paid: true,
    creatorName: 'Анна',
  });
  expectFailure(await edit(boris, { address: 'Садовая, 1' }), 409, 'stale_version');
  await bodyOf(edit(anna, { address: 'Лесная, 8' }));

  expect(await bodyOf(server.get(`${url}/history`, boris))).toMatchObject([
    { authorName: 'Борис', before: { paid: false }, after: { paid: true } },
    { authorName: 'Анна', before: { address: null }, after: { deliveryPrice: 99.9 } },
  ]);
});

test('only a socket that asks hears of orders', async () => {
  const server = await aServer();
  const released = await server.connect('/api/live');
  const asking = await server.connect('/api/live?kinds=order');
  await Promise.all([released.next(), asking.next()]);
  const { id } = await anOrder(server);

  expect(await released.next()).toMatchObject({ changes: [] });
  expect(await asking.next()).toMatchObject({ changes: [{ kind: 'order', id }] });
});

test('samples are labelled and removed, but for an edited one, and their numbers stay used', async () => {
  const server = await aServer({ sampleData: true });
  const samples = await ordersOf(server);
  expect(samples.map(({ isSample }) => isSample)).toEqual([true, true, true]);
  await editOf(server, samples[0]!, { status: 'done', paid: false });
  const own = await editOf(server, samples[1]!, { comment: 'Наш' });

  expect(await server.removeSamples()).toMatchObject({ hasSamples: false });
  expect(await ordersOf(server)).toEqual([{ ...own, isSample: false }]);
  expect(await ordersOf(server, { q: samples[0]!.name! })).toEqual([]);
  expect((await anOrder(server)).number).toBe(4);
});

test("a customer's other chats are found by the number that their phones dial", async () => {
  const server = await aServer();
  const ids = [];
  for (const phone of ['8 (900) 123-45-67', '+79001234567', '+79001234568', '', '']) {
    ids.push((await server.aChat()).id);
    await server.patch(`/api/chats/${ids.at(-1)}`, { phone });
  }
  const othersOf = (id?: string) => bodyOf(server.get(`/api/chats/${id}/customer`));

  expect(await othersOf(ids[0])).toMatchObject({ otherChats: [{ id: ids[1], channel: 'site' }] });
  expect(await othersOf(ids[3])).toEqual({ username: null, otherChats: [] });
  await server.patch(`/api/chats/${ids[1]}`, { phone: '' });
  expect(await othersOf(ids[0])).toMatchObject({ otherChats: [] });
});
