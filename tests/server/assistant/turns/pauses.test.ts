import { STOCK_PHRASES } from '../../../../src/contract/phrases';
import { SWEEP_MS } from '../../../../src/server/assistant/turns/turns';
import { PAUSE_MS } from '../../../../src/server/shop/chats/chat-life.rules';
import {
  ABOUT_DELIVERY,
  anAssistantShop,
  aStagedEngine,
  DELIVERY,
} from '../../../support/server/assistant-shop';
import { afterTest } from '../../../support/server/cleanup';
import { bodyOf, expectFailure } from '../../../support/server/test-server';

test('an operator’s reply ends the wait and pauses the assistant, with the switch still on', async () => {
  const { server, asks } = await anAssistantShop();
  const customer = await asks('Хочу человека');
  await customer.say(ABOUT_DELIVERY);
  await server.reply(customer.id, 'Слушаю вас');

  expect(await customer.state()).toMatchObject({
    ai_enabled: true,
    assistant_pause: 'operator',
    waiting_since: null,
    handoff_reason: null,
    suggested_sources: [],
  });
  await customer.say('Сколько стоят пионы?');
  expect(await customer.heard()).toEqual([STOCK_PHRASES.person]);
  expect(await customer.state()).toMatchObject({
    waiting_since: expect.any(String),
    suggested_sources: ['peonies'],
  });
});

test('a repeated reply does not pause an assistant that was resumed since', async () => {
  const { server, asks } = await anAssistantShop();
  const customer = await asks(ABOUT_DELIVERY);
  await server.reply(customer.id, 'Да', { clientId: 'a' });
  await customer.resume();
  await server.reply(customer.id, 'Да', { clientId: 'a' });

  expect(await customer.state()).toMatchObject({ assistant_pause: null });
});

test.each(['the button', 'the switch'])(
  'resumed by %s, it answers only new questions',
  async (way) => {
    const { asks } = await anAssistantShop();
    const customer = await asks('Хочу человека');
    await customer.say('Сколько стоят пионы?');
    if (way === 'the switch') await customer.setAi(false);
    const resumed = await (way === 'the switch' ? customer.setAi(true) : customer.resume());
    const waiting = { waiting_since: customer.first.timestamp };
    expect(resumed).toMatchObject({ ...waiting, assistant_pause: null, handoff_reason: null });

    await customer.say('Здравствуйте');
    expect(await customer.state()).toMatchObject({ ...waiting, unread_count: 3 });
    await customer.say(ABOUT_DELIVERY);
    expect(await customer.heard()).toEqual([STOCK_PHRASES.person, expect.any(String), DELIVERY]);
    expect(await customer.state()).toMatchObject({ waiting_since: null, suggested_sources: [] });
  },
);

test('a pause ends, live, after 30 quiet minutes, unless the customer waits', async () => {
  const intervals = jest.spyOn(globalThis, 'setInterval');
  afterTest(() => intervals.mockRestore());
  const { server, asks } = await anAssistantShop();
  const [sweep] = intervals.mock.calls.find(([, ms]) => ms === SWEEP_MS)!;
  const [waiting, answered, recent] = [
    await asks('Хочу человека'),
    await asks('Привет'),
    await asks('Привет'),
  ];
  await server.reply(answered.id, 'Добрый день');
  server.now += 1;
  await server.reply(recent.id, 'Добрый день');
  const live = await server.connect('/api/live');
  await live.next();
  server.now += PAUSE_MS - 1;
  sweep();

  expect(await live.next()).toMatchObject({
    changes: [{ chat: { id: answered.id, assistant_pause: null } }],
  });
  expect(await waiting.state()).toMatchObject({ assistant_pause: 'handoff' });
});

test('a question just after a pause has lapsed is answered', async () => {
  const { server, asks } = await anAssistantShop();
  const customer = await asks('Хочу человека');
  await server.reply(customer.id, 'Слушаю вас');
  server.now += PAUSE_MS;
  await customer.say(ABOUT_DELIVERY);

  expect((await customer.heard()).at(-1)).toBe(DELIVERY);
});

test('with the switch off the customer waits, and the draft costs no model call', async () => {
  const { engine, asked } = aStagedEngine();
  const { asks } = await anAssistantShop({ engine, newChatAi: false });
  const customer = await asks(ABOUT_DELIVERY);

  expect([await customer.heard(), asked]).toEqual([[], []]);
  expect(await customer.state()).toMatchObject({
    waiting_since: customer.first.timestamp,
    handoff_reason: null,
    suggested_sources: ['delivery'],
  });
});

test('the shop-wide stop lasts through a restart, and lifting it answers nothing old', async () => {
  const { server, asks } = await anAssistantShop();
  const live = await server.connect('/api/live');
  await live.next();
  await bodyOf(server.patch('/api/shop', { assistantEnabled: false }));
  expect(await live.next()).toMatchObject({ changes: [{ shop: { assistantEnabled: false } }] });
  await server.restart();
  const customer = await asks('Сколько стоят пионы?');
  expect(await customer.state()).toMatchObject({
    ai_enabled: true,
    waiting_since: expect.any(String),
  });

  await bodyOf(server.patch('/api/shop', { assistantEnabled: true }));
  await customer.say(ABOUT_DELIVERY);
  expect(await customer.heard()).toEqual([DELIVERY]);
});

test('bad requests are refused', async () => {
  const { server } = await anAssistantShop();

  expectFailure(await server.post('/api/chats/none/resume'), 404, 'chat_not_found');
  expectFailure(await server.patch('/api/shop', { assistantEnabled: 0 }), 400, 'invalid_request');
});
