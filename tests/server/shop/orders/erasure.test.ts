import { sql } from 'kysely';
import { Failure } from '../../../../src/server/platform/http/failure';
import { tracesIn } from '../../../support/server/folder-contents';
import { anOrder, editOf, ordersOf } from '../../../support/server/orders';
import { aServer, bodyOf, expectFailure } from '../../../support/server/test-server';

const DETAILS = {
  name: 'Аделаида',
  phone: '+79005550123',
  address: 'Дирижабельная, 3',
  recipient: 'Евлампия',
  comment: 'Домофон сломан',
};
const WORDS = ['делаида', '5550123', 'ирижабел', 'влампия', 'омофон', 'ерепахов'];
const NOBODY = { name: null, phone: null, address: null, recipient: null, comment: null };

test('erasing a chat takes its customer out of every order, and keeps the sums', async () => {
  const server = await aServer();
  const { id: chatId } = await server.aChat();
  const request = { ...DETAILS, chatId, day: '2026-03-07', deliveryPrice: 50, clientId: 'a' };
  const order = await anOrder(server, request);
  await editOf(server, order, { address: 'Черепаховая, 1', paid: true });
  await anOrder(server, { ...DETAILS, chatId });
  const other = await anOrder(server, { name: 'Вера' });
  const overview = await bodyOf(server.get('/api/orders/overview'));
  expect(tracesIn(server, WORDS)).toEqual(WORDS);

  await server.erase(chatId);

  expect(tracesIn(server, WORDS)).toEqual([]);
  const erased = { ...NOBODY, chatId: null, isErased: true };
  expect(await ordersOf(server)).toMatchObject([other, erased, { ...erased, total: 1000 }]);
  expect(await ordersOf(server, { q: 'роза' })).toHaveLength(3);
  expect(await bodyOf(server.get('/api/orders/overview'))).toEqual(overview);
  expect(await bodyOf(server.get(`/api/orders/${order.id}/history`))).toMatchObject([
    { after: NOBODY },
    { before: { address: null, paid: false }, after: { address: null, paid: true } },
  ]);

  // Neither a late repeat nor a form that was open brings the details back.
  expect(await anOrder(server, request)).toMatchObject(erased);
  const late = { name: 'Аделаида П.', version: order.version };
  expectFailure(await server.patch(`/api/orders/${order.id}`, late), 409, 'stale_version');
});

test('an order with no chat is erased by itself, from the reserve if the disk is full', async () => {
  const server = await aServer();
  const { id } = await anOrder(server, DETAILS);
  const { journal } = server.app.running;
  jest.spyOn(journal, 'write').mockRejectedValueOnce(new Failure('storage_full'));

  const erased = server.app.inject({ method: 'DELETE', url: `/api/orders/${id}/customer` });

  expect(await bodyOf(erased)).toMatchObject({ ...NOBODY, total: 950 });
  expect(tracesIn(server, WORDS)).toEqual([]);
  const { rows } = await sql`SELECT erased_at FROM shop`.execute(server.db);
  expect(rows).toEqual([{ erased_at: server.now }]);
});
