import { read, utils } from '@e965/xlsx';
import type { WireOrder } from '../../../../src/contract/order';
import { anOrder, editOf, ordersOf, ROSES } from '../../../support/server/orders';
import { allPages, aServer, bodyOf } from '../../../support/server/test-server';

const DAY = '2026-03-08';

test('a day or a status is listed in time order, anything else newest first', async () => {
  const server = await aServer();
  for (const fields of [
    {},
    { day: DAY },
    { day: DAY, from: '15:00' },
    { day: DAY, to: '09:30', status: 'ready' },
    { day: DAY, from: '15:00' },
    { day: '2099-12-31', from: '23:59' },
    { day: '2000-01-01', from: '00:00' },
    {},
  ]) {
    await anOrder(server, fields);
  }

  for (const [query, numbers] of Object.entries({
    [`day=${DAY}`]: [4, 3, 5, 2],
    'day=tomorrow&status=new': [3, 5, 2],
    'day=tomorrow&q=розы': [4, 3, 5, 2],
    'status=new': [7, 3, 5, 2, 6, 8, 1],
    'day=none': [8, 1],
    'q=розы': [8, 7, 6, 5, 4, 3, 2, 1],
    '': [8, 7, 6, 5, 4, 3, 2, 1],
  })) {
    for (const limit of ['', '&limit=1']) {
      const pages = await allPages<WireOrder>(server, encodeURI(`/api/orders?${query}${limit}`));
      expect([query, pages.flat().map(({ number }) => number)]).toEqual([query, numbers]);
    }
  }
});

test('a search finds a number, a name, part of a phone, a street and goods', async () => {
  const server = await aServer();
  const { id: chatId } = await server.aChat({ name: 'Вера' });
  await anOrder(server, { address: 'Мира, 2' });
  const order = await anOrder(server, { chatId, phone: '8 900 555-01-23', address: 'Садовая' });
  await editOf(server, order, { address: 'Лесная', items: [{ ...ROSES, name: 'Тюльпан' }] });
  const found = async (query: Record<string, string>) =>
    (await ordersOf(server, query)).map(({ number }) => number);

  for (const q of ['2', '№ 2', 'вер', '01-23', '+7 900 555', 'лесной', 'тюльпаны']) {
    expect([q, await found({ q })]).toEqual([q, [2]]);
  }
  for (const q of ['Садовая', '"*', '%']) expect(await found({ q })).toEqual([]);
  expect(await found({ chatId })).toEqual([2]);
  expect(await found({ chatId, q: 'роза' })).toEqual([]);
});

test("the day's sum leaves out the cancelled, and the day turns at the shop's midnight", async () => {
  const server = await aServer();
  await bodyOf(server.patch('/api/shop', { timezone: 'Asia/Vladivostok' }));
  for (const fields of [{ paid: true }, { status: 'done' }, { status: 'cancelled' }]) {
    await anOrder(server, { day: DAY, ...fields });
  }
  await anOrder(server, { status: 'confirmed' });
  const sum = { day: DAY, count: 2, total: 1900, unpaid: 950 };

  server.now = Date.parse('2026-03-07T13:59:59Z');
  expect(await bodyOf(server.get('/api/orders/overview?day=tomorrow'))).toMatchObject({
    msToMidnight: 1000,
    counts: { new: 1, today: 0, tomorrow: 2, undated: 1 },
    sum,
  });
  server.now += 1000;
  expect(await bodyOf(server.get('/api/orders/overview'))).toMatchObject({ today: DAY, sum });
  expect(await ordersOf(server, { day: 'today' })).toHaveLength(3);
});

test('the export has the filtered orders, with sums as numbers, dates as dates and text as text', async () => {
  const server = await aServer();
  await anOrder(server);
  await anOrder(server, { day: DAY, name: '=1+1', phone: '+79001234567', comment: '@_x0041_' });

  const { rawPayload } = await server.get('/api/orders/export?day=tomorrow');
  const sheet = read(rawPayload).Sheets['Заказы']!;
  expect(utils.sheet_to_json(sheet)).toMatchObject([
    {
      '№': 2,
      Состав: 'Роза × 5',
      Сумма: 950,
      Имя: '=1+1',
      Телефон: '+79001234567',
      Комментарий: '@_x0041_',
    },
  ]);
  expect([sheet.B2, sheet.P2]).toMatchObject([
    { t: 'n', v: 46_089, w: '08.03.2026' },
    { t: 'n', w: '07.03.2026 12:00' },
  ]);
  expect(Object.values(sheet).filter((cell) => cell.f)).toEqual([]);
});

test('a search finds the same orders within a day as among all', async () => {
  const server = await aServer();
  for (const fields of [
    { name: 'Вера', address: 'Лесная, 5' },
    { name: 'Вероника', phone: '+79161234567' },
    { name: 'Алёна', comment: 'Открытка для Веры, iPhone' },
  ]) {
    await anOrder(server, { day: DAY, ...fields });
  }
  const found = async (query: string) =>
    (await bodyOf<WireOrder[]>(server.get(`/api/orders?${query}`))).map(({ number }) => number);

  for (const [q, numbers] of Object.entries({
    вер: [1, 2, 3],
    'вера лесной': [1],
    'вера открытки': [3],
    ероника: [],
    '123-45': [2],
    fktyf: [3],
    IPHONE: [3],
    '%': [],
    [Array.from({ length: 60 }, (_, at) => `я${at % 10}`).join(' ')]: [],
  })) {
    const search = `q=${encodeURIComponent(q)}`;
    expect([q, await found(`day=${DAY}&${search}`)]).toEqual([q, numbers]);
    expect([q, (await found(search)).reverse()]).toEqual([q, numbers]);
  }
});
