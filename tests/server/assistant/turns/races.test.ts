import { STOCK_PHRASES } from '../../../../src/contract/phrases';
import { MAX_BURST_MS } from '../../../../src/server/assistant/turns/scheduler';
import {
  ABOUT_DELIVERY,
  anAnswer,
  anAssistantShop,
  aStagedEngine,
} from '../../../support/server/assistant-shop';
import { aConnectedServer, aMessage, eventually } from '../../../support/server/memory-messenger';
import { bodyOf } from '../../../support/server/test-server';

/** A shop in which one answer is being prepared. */
async function midAnswer() {
  const staged = aStagedEngine();
  const shop = await anAssistantShop({ engine: staged.engine });
  const customer = await shop.aCustomer(ABOUT_DELIVERY);
  return { ...shop, next: staged.next, customer, first: await staged.next() };
}
type Scene = Awaited<ReturnType<typeof midAnswer>>;

test('an operator’s reply drops the answer', async () => {
  const { server, customer, first, idle } = await midAnswer();
  await server.reply(customer.id, '350 рублей');
  first.settle(anAnswer());
  await idle();

  expect([await customer.heard(), first.signal.aborted]).toEqual([[], true]);
});

test.each<[string, (scene: Scene) => Promise<unknown>]>([
  ['turning AI off', ({ customer }) => customer.setAi(false)],
  [
    'turning it off and on',
    ({ customer }) => customer.setAi(false).then(() => customer.setAi(true)),
  ],
  ['the shop-wide stop', ({ server }) => server.patch('/api/shop', { assistantEnabled: false })],
])('%s drops the answer and leaves the customer to a person', async (_what, interrupt) => {
  const scene = await midAnswer();
  const { server, customer, first, idle } = scene;
  server.now += 1_000;
  await interrupt(scene);
  first.settle(anAnswer());
  await idle();

  expect(await customer.heard()).toEqual([]);
  expect(await customer.state()).toMatchObject({
    waiting_since: customer.first.timestamp,
    suggested_sources: ['delivery'],
  });
});

test('another message makes it start over', async () => {
  const { customer, first, next, idle } = await midAnswer();
  await customer.write('За город');
  first.settle(anAnswer('По городу'));
  const second = await next();
  second.settle(anAnswer('За город'));
  await idle();

  expect(second.question).toMatchObject({
    text: `${ABOUT_DELIVERY}\nЗа город`,
    turns: [],
    today: '2026-03-07',
  });
  expect(await customer.heard()).toEqual(['За город']);
});

test('past the cap the answer goes out, and what came meanwhile gets its own', async () => {
  const { server, customer, first, next, idle } = await midAnswer();
  server.now += MAX_BURST_MS;
  await customer.write('А за город?');
  first.settle(anAnswer('По городу'));
  const second = await next();
  expect(await customer.state()).toMatchObject({ unread_count: 1 });
  second.settle(anAnswer('За город'));
  await idle();

  expect(second.question).toMatchObject({
    text: 'А за город?',
    turns: [{ author: 'customer', content: ABOUT_DELIVERY }],
  });
  expect(await customer.heard()).toEqual(['По городу', 'За город']);
});

test('a hanging engine holds up neither another chat nor a restart, which answers once', async () => {
  const { server, customer, aCustomer, first, next, idle } = await midAnswer();
  const other = await aCustomer('Есть пионы?');
  const page = await other.connect();
  (await next()).settle(anAnswer('Есть'));
  expect(await page.next()).toMatchObject({ message: { content: 'Есть' } });

  await server.restart();
  first.settle(anAnswer('До перезапуска'));
  (await next()).settle(anAnswer('После'));
  await idle();
  expect([await customer.heard(), server.log]).toEqual([['После'], []]);
});

test('a preview asks the configured engine, and does not hold up a restart', async () => {
  const { server, next } = await midAnswer();
  const preview = () => bodyOf(server.post('/api/assistant/preview', { text: 'Есть пионы?' }));
  const answered = preview();
  (await next()).settle(anAnswer('Есть'));
  expect(await answered).toMatchObject({ text: 'Есть', engine: 'model' });

  const hanging = preview();
  await next();
  await server.restart();
  expect(await hanging).toMatchObject({ decision: 'handoff' });
});

test('an engine that throws hands off, and the log holds no message text', async () => {
  const engine = { decide: () => Promise.reject(new Error('Broken')) };
  const { server, asks } = await anAssistantShop({ engine });
  const customer = await asks(ABOUT_DELIVERY);

  expect(await customer.heard()).toEqual([STOCK_PHRASES.unknown]);
  expect(server.log).toEqual([expect.stringContaining('Broken')]);
  expect(server.log.join()).not.toContain('доставка');
});

test('a read receipt for an operator’s reply does not disturb the answer that is owed', async () => {
  const { engine, next } = aStagedEngine();
  const settings = { engine, assistantDelayMs: 0 };
  const { server, messenger, chat, messages } = await aConnectedServer(undefined, settings);
  await messenger.deliver(aMessage('1', 'Есть розы?'));
  await next();
  const { id } = await chat();
  await server.reply(id, 'Есть');
  await eventually(async () => expect((await messages()).at(-1)?.status).toBe('sent'));
  await bodyOf(server.post(`/api/chats/${id}/resume`));
  await messenger.deliver(aMessage('2', ABOUT_DELIVERY));
  const owed = await next();
  await messenger.deliver({ kind: 'status', externalId: 'out-1', status: 'read' });

  expect([(await messages())[1]?.status, owed.signal.aborted]).toEqual(['read', false]);
  owed.settle(anAnswer());
  await eventually(() => expect(messenger.sent).toEqual(['Есть', 'Ответ']));
});
