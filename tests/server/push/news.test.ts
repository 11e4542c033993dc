import type { WireChat } from '../../../src/contract/chat';
import type { WireOrder } from '../../../src/contract/order';
import { REST_MS } from '../../../src/server/push/sender';
import { aPushShop } from '../../support/server/push-shop';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const ROSES = { items: [{ name: 'Роза', price: 150.5, quantity: 15 }] };

test('a wait is pushed once, signed and encrypted, with the page that it is on', async () => {
  const { server, anna, aCustomer, pass } = await aPushShop();
  const vera = await aCustomer('Вера');
  const since = server.now;
  await pass();
  await vera.write('Алло');
  await pass(MINUTE);

  expect(anna.device.pushes).toEqual([
    {
      message: {
        title: 'Вера: ждёт ответа',
        body: 'Есть пионы?',
        path: `/?chat=${vera.id}`,
        tag: `wait.${vera.id}`,
        alertKey: `${vera.id}.${since}`,
      },
      headers: expect.objectContaining({ ttl: '3600', urgency: 'high' }),
      contact: expect.stringMatching(/^mailto:/),
    },
  ]);
});

test('a burst shares one push, less what was answered, erased or marked as spam', async () => {
  const { anna, aCustomer, pass } = await aPushShop();
  await aCustomer('Вера');
  await pass();
  const ids = [];
  for (const name of ['Глеб', 'Дина', 'Егор', 'Жанна', 'Зоя']) ids.push((await aCustomer(name)).id);
  await anna.call('POST', '/messages', { chatId: ids[0], content: 'Да' });
  await anna.call('DELETE', `/chats/${ids[1]}`);
  await anna.call('PATCH', `/chats/${ids[2]}`, { status: 'spam' });
  await pass(REST_MS);

  const [first, second, ...more] = anna.device.pushes;
  expect(second!.message).toMatchObject({
    title: 'Ждут ответа: ещё 2',
    body: 'Жанна, Зоя\nВсего ждут ответа: 3',
    path: '/',
  });
  expect(second!.headers.topic).toBe(first!.headers.topic);
  expect(more).toEqual([]);
});

test('spam and samples are silent, however long they wait', async () => {
  const { anna, aPerson, aCustomer, pass } = await aPushShop({ sampleData: true });
  const olga = await aPerson('Ольга');
  const [sample] = await anna.call<WireChat[]>('GET', '/chats?waiting=true');
  await olga.call('PATCH', `/chats/${sample!.id}`, { assigneeId: anna.id });
  await olga.call('POST', '/orders', { ...ROSES, chatId: sample!.id });
  const spammer = await aCustomer('Казино');
  await pass();
  await anna.call('PATCH', `/chats/${spammer.id}`, { status: 'spam' });
  await spammer.write('Выигрыш!');
  await pass(HOUR);

  expect(anna.device.titles).toEqual(['Казино: ждёт ответа']);
});

test('an order is pushed to all but its maker', async () => {
  const { anna, aPerson, pass } = await aPushShop();
  const olga = await aPerson('Ольга');
  const fields = { ...ROSES, name: 'Вера', day: '2026-03-08', from: '15:00' };
  const { id } = await olga.call<WireOrder>('POST', '/orders', fields);
  await pass();

  expect(anna.device.pushes.map(({ message }) => message)).toEqual([
    {
      title: 'Новый заказ № 1 на 2\u00a0257,50 ₽',
      body: 'Вера, 8 марта, 15:00',
      path: '/orders?number=1',
      tag: `order.${id}`,
    },
  ]);
  expect(olga.device.titles).toEqual([]);
});

test('a hand-over is pushed to the one who gets the chat, unless she took it herself', async () => {
  const { anna, aPerson, aCustomer, pass } = await aPushShop();
  const olga = await aPerson('Ольга');
  for (const one of [anna, olga]) await one.prefer({ wait: false });
  const { id } = await aCustomer('Вера');
  await anna.call('PATCH', `/chats/${id}`, { assigneeId: anna.id });
  await pass();
  await anna.call('PATCH', `/chats/${id}`, { assigneeId: olga.id });
  await pass(MINUTE);

  expect([anna.device.titles, olga.device.titles]).toEqual([[], ['Вам передали чат: Вера']]);
});

test('a chat’s wait goes to its assignee, and to everybody while she would not hear it', async () => {
  const { anna, aPerson, aCustomer, pass } = await aPushShop();
  const vera = await aCustomer('Вера');
  const olga = await aPerson('Ольга');
  async function writeAgain() {
    await pass(MINUTE);
    await olga.call('POST', '/messages', { chatId: vera.id, content: 'Да' });
    await vera.write('А белые?');
    await pass();
    return [anna, olga].map(({ device }) => device.pushes.length);
  }

  expect(await writeAgain()).toEqual([1, 1]);
  await olga.prefer({ quietHours: { from: '11:00', to: '13:00' } });
  expect(await writeAgain()).toEqual([2, 1]);
});

test('the end of a snooze is one push, though the chat’s wait comes back with it', async () => {
  const { server, anna, aCustomer, pass } = await aPushShop();
  await anna.prefer({ overdueMinutes: null });
  const { id } = await aCustomer('Вера');
  await pass();
  const snoozedUntil = new Date(server.now + HOUR).toISOString();
  await anna.call('PATCH', `/chats/${id}`, { status: 'snoozed', snoozedUntil });
  server.now += HOUR;
  await server.restart();
  await pass(MINUTE);

  expect(anna.device.titles).toEqual(['Вера: ждёт ответа', 'Пора вернуться к чату: Вера']);
});

test('an owner is told after her own number of minutes, once a wait, across restarts', async () => {
  const { server, anna, aPerson, aPhoneOf, aCustomer, pass } = await aPushShop();
  const [tablet, olga] = [await aPhoneOf('Анна'), await aPerson('Ольга')];
  await anna.prefer({ wait: false, overdueMinutes: 10 });
  await olga.prefer({ wait: false, overdueMinutes: 1 });
  const vera = await aCustomer('Вера');
  await pass(10 * MINUTE - 1);
  expect(anna.device.titles).toEqual([]);

  await server.restart();
  await pass(1);
  await vera.write('Алло');
  await server.restart();
  await pass(HOUR);
  expect(anna.device.pushes.map(({ message }) => message)).toMatchObject([
    { title: 'Вера: до сих пор без ответа', body: 'Ждёт 10 мин. Есть пионы?' },
  ]);

  await olga.call('POST', '/messages', { chatId: vera.id, content: 'Да' });
  await vera.write('А белые?');
  await pass(10 * MINUTE);
  expect([anna, tablet, olga].map(({ device }) => device.pushes.length)).toEqual([2, 2, 0]);
});

test.each([
  ['past midnight', 'Europe/Moscow', { from: '11:00', to: '08:00' }, 20 * HOUR],
  ['within a day', 'Asia/Vladivostok', { from: '19:00', to: '21:30' }, 2.5 * HOUR],
])('quiet hours %s hold what still matters until they end', async (_, zone, quietHours, left) => {
  const { anna, aCustomer, pass } = await aPushShop({ shopTimezone: zone });
  await anna.prefer({ quietHours, overdueMinutes: null });
  await aCustomer('Вера');
  await anna.call('POST', '/messages', { chatId: (await aCustomer('Глеб')).id, content: 'Да' });
  await pass(left - 1);
  expect(anna.device.requests).toBe(0);

  await pass(1);
  expect(anna.device.titles).toEqual(['Вера: ждёт ответа']);
});

test('the longest name and message still fit a push', async () => {
  const { anna, aCustomer, pass } = await aPushShop();
  await aCustomer('🌹'.repeat(50), `я${'\u0001🌹'.repeat(1_000)}`);
  await pass();

  expect([...anna.device.pushes[0]!.message.body].length).toBeLessThanOrEqual(200);
});
