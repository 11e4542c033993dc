import { STOCK_PHRASES } from '../../../../src/contract/phrases';
import { ABOUT_DELIVERY, anAssistantShop, DELIVERY } from '../../../support/server/assistant-shop';
import { bodyOf } from '../../../support/server/test-server';

const COMPLAINT = 'Пионы завяли, верните деньги';

test.each([
  ['never given back', [], true],
  ['given back before the complaint', ['before'], true],
  ['given back after it', ['after'], false],
])('a complaint made during a stop, in a chat %s', async (_name, resumed: string[], waits) => {
  const { server, asks } = await anAssistantShop();
  const customer = await asks('Привет');
  await server.reply(customer.id, 'Добрый день');
  if (resumed.includes('before')) await customer.resume();
  else server.now += 3_600_000;
  await bodyOf(server.patch('/api/shop', { assistantEnabled: false }));
  await customer.say(COMPLAINT);
  const { waiting_since } = await customer.state();
  await bodyOf(server.patch('/api/shop', { assistantEnabled: true }));
  if (resumed.includes('after')) await customer.resume();
  server.now += 60_000;
  await customer.say(ABOUT_DELIVERY);

  expect(waiting_since).not.toBeNull();
  expect((await customer.heard()).at(-1)).toBe(DELIVERY);
  expect(await customer.state()).toMatchObject(
    waits ? { waiting_since, unread_count: 2 } : { waiting_since: null, unread_count: 0 },
  );
});

test.each([
  [['???'], [DELIVERY]],
  [
    [ABOUT_DELIVERY, ABOUT_DELIVERY],
    [DELIVERY, DELIVERY],
  ],
])('an answer followed by %j did not help', async (messages, answers) => {
  const { server, asks } = await anAssistantShop();
  const customer = await asks(ABOUT_DELIVERY);
  for (const text of messages) await customer.say(text);

  expect(await customer.heard()).toEqual([...answers, STOCK_PHRASES.unknown]);
  expect(await customer.state()).toMatchObject({ waiting_since: expect.any(String) });
  expect(await server.db.selectFrom('handoffs').select('question').execute()).toEqual([
    { question: ABOUT_DELIVERY },
  ]);
});

test('an answer is given again after another, or after half an hour', async () => {
  const { server, asks } = await anAssistantShop();
  const customer = await asks('???');
  for (const text of [ABOUT_DELIVERY, 'Сколько стоят пионы?', ABOUT_DELIVERY, ABOUT_DELIVERY]) {
    await customer.say(text);
  }
  server.now += 30 * 60_000;
  await customer.say(ABOUT_DELIVERY);

  expect((await customer.heard()).filter((text) => text === DELIVERY)).toHaveLength(4);
});

test('a waiting chat previews its customer only while a notice hides their message', async () => {
  const { server, asks } = await anAssistantShop();
  const customer = await asks(`Хочу человека ${'🌷'.repeat(300)}`);
  expect(await customer.state()).toMatchObject({
    last_message: STOCK_PHRASES.person,
    waiting_preview: `Хочу человека ${'🌷'.repeat(186)}`,
  });

  await customer.say('Ау');
  expect(await customer.state()).not.toHaveProperty('waiting_preview');
  await server.reply(customer.id, 'Слушаю вас');
  expect(await customer.state()).not.toHaveProperty('waiting_preview');
});

test('a waiting chat previews the question that waits, not those that were answered since', async () => {
  const { server, asks } = await anAssistantShop();
  const customer = await asks('Есть ли у вас кактусы?');
  async function previewAfter(text: string) {
    server.now += 60_000;
    await customer.say(text);
    return (await customer.state()).waiting_preview;
  }

  for (const text of [ABOUT_DELIVERY, 'Сколько стоят пионы?', 'Спасибо']) {
    expect(await previewAfter(text)).toBe('Есть ли у вас кактусы?');
  }
  expect(await customer.heard()).toContain(DELIVERY);
  await previewAfter('А бонсай бывает?');
  expect(await previewAfter(ABOUT_DELIVERY)).toBe('А бонсай бывает?');
});
