import type { WirePreview } from '../../../../src/contract/assistant';
import type { WireAttachment } from '../../../../src/contract/attachment';
import type { WireOrder } from '../../../../src/contract/order';
import { PATIENCE_MS } from '../../../../src/server/assistant/dialogue/store';
import { anAssistantShop, DELIVERY } from '../../../support/server/assistant-shop';
import { aJpeg, postFile } from '../../../support/server/photos';
import { aProduct } from '../../../support/server/products';
import { bodyOf } from '../../../support/server/test-server';

const ORDER = 'Хочу 15 белых роз, заберу завтра в 15:00, 89005551122';

async function aFlorist(settings?: Parameters<typeof anAssistantShop>[0]) {
  const shop = await anAssistantShop(settings);
  const { server } = shop;
  const white = await aProduct(server, { name: 'Роза белая', price: 240 });
  await aProduct(server, { name: 'Роза красная', price: 230 });
  const orders = () => bodyOf<WireOrder[]>(server.get('/api/orders'));
  const notes = async (chatId: string) =>
    (
      await bodyOf<{ content: string }[]>(server.get(`/api/chats/${chatId}/messages?notes=true`))
    ).map(({ content }) => content);
  return { ...shop, white, orders, notes };
}

test('«да» stores the order once, across restarts, and the chat waits', async () => {
  const { server, asks, orders, white } = await aFlorist();
  const customer = await asks('почём розы?');
  for (const text of [
    'а белые?',
    'давайте 15 на завтра к трём',
    'Самовывоз',
    '89005551122',
    'да',
    'да',
  ]) {
    await server.restart();
    await customer.say(text);
  }

  expect(await orders()).toMatchObject([
    {
      status: 'new',
      chatId: customer.id,
      total: 3600,
      day: '2026-03-08',
      items: [{ productId: white.id }],
    },
  ]);
  expect(await customer.state()).toMatchObject({
    handoff_reason: 'order',
    waiting_since: expect.any(String),
  });
  expect((await server.messages(customer.id)).flatMap(({ asks }) => asks ?? [])).toEqual([
    'method',
    'phone',
    'confirm',
  ]);
});

test.each([
  [{ price: 260 }, 'confirm', 'цены обновились'],
  [{ inStock: false }, 'item', 'нет в наличии'],
])(
  'a product changed to %j after the read-back is not sold as it was',
  async (change, asked, remark) => {
    const { server, asks, orders, white } = await aFlorist();
    const customer = await asks(ORDER);
    await bodyOf(server.patch(`/api/products/${white.id}`, change));
    await customer.say('да');

    expect(await orders()).toEqual([]);
    expect((await server.messages(customer.id)).at(-1)).toMatchObject({
      asks: asked,
      content: expect.stringContaining(remark),
    });
  },
);

test('a chat that waits for its order previews the goods, also after a further question', async () => {
  const { server, asks } = await aFlorist();
  const customer = await asks(ORDER);
  for (const text of ['да', 'почём красные розы?', 'спасибо', 'спасибо']) {
    server.now += 60_000;
    await customer.say(text);
    expect(await customer.state()).toMatchObject({ waiting_preview: 'Роза белая × 15' });
  }
});

test('an answer from the catalogue counts as coping alone, and a greeting or half an order does not', async () => {
  const { server, asks } = await aFlorist();
  for (const text of ['почём розы?', 'Привет', 'Хочу 15 белых роз']) await asks(text);

  expect(await bodyOf(server.get('/api/analytics?days=1'))).toMatchObject({
    assistant: { answeredAlone: 1 },
  });
});

test('an order that its customer has left goes to a person, as a note', async () => {
  const { server, asks, notes } = await aFlorist();
  const customer = await asks('Хочу 15 белых роз');
  expect((await customer.state()).waiting_since).toBeNull();
  server.now += PATIENCE_MS;
  await server.restart();

  expect(await customer.state()).toMatchObject({
    handoff_reason: 'order',
    waiting_since: expect.any(String),
  });
  expect((await notes(customer.id)).at(-1)).toContain('Роза белая × 15');
  expect(await customer.heard()).toHaveLength(1);
});

test('an operator’s reply ends the assistant’s order', async () => {
  const { server, asks, orders } = await aFlorist();
  const customer = await asks(ORDER);
  await server.reply(customer.id, 'Белых только 10, возьмёте?');
  await customer.resume();
  await customer.say('да');

  expect(await orders()).toEqual([]);
});

test.each([
  ['Вы чините велосипеды?', true],
  ['Где мой заказ?', true],
  ['Позовите человека', false],
  ['Это ужас, верните деньги', false],
])('after the hand-off for «%s», answering goes on: %s', async (text, goesOn) => {
  const { asks } = await aFlorist();
  const customer = await asks(text);
  const { waiting_since } = await customer.state();
  await customer.say('сколько доставка?');

  expect((await customer.heard()).includes(DELIVERY)).toBe(goesOn);
  expect(await customer.state()).toMatchObject({ waiting_since, assistant_pause: 'handoff' });
});

test('the conversation prefills an operator’s order', async () => {
  const { server, aCustomer, white } = await aFlorist();
  const customer = await aCustomer('Здравствуйте');
  await customer.setAi(false);
  await customer.say('почём белые розы?');
  await server.reply(customer.id, 'По 240');
  await customer.say('давайте 7 на завтра к 14:00');
  await server.reply(customer.id, 'Какой адрес?');
  await customer.say('Мира 10, кв 3');

  expect(await bodyOf(server.get(`/api/chats/${customer.id}/order-draft`))).toMatchObject({
    items: [{ productId: white.id, quantity: 7, price: 240 }],
    ...{ method: 'delivery', day: '2026-03-08', from: '14:00', address: 'Мира 10, кв 3' },
  });
});

test('a trial is a conversation that stores nothing', async () => {
  const { server, orders } = await aFlorist();
  const say = (text: string, conversationId?: string) =>
    bodyOf<WirePreview>(server.post('/api/assistant/preview', { text, conversationId }));

  expect(await say(ORDER, 'one')).toMatchObject({
    decision: 'answer',
    asks: 'confirm',
    tookOrder: false,
  });
  expect((await say('да', 'other')).text).not.toContain('записан');
  expect(await say('да', 'one')).toMatchObject({
    reason: 'order',
    tookOrder: true,
    text: expect.stringContaining('записан'),
  });
  expect([await orders(), await server.chats()]).toEqual([[], []]);
  expect(await server.db.selectFrom('dialogues').selectAll().execute()).toEqual([]);
});

test('erasing a chat erases its dialogue', async () => {
  const { server, asks } = await aFlorist();
  const customer = await asks(ORDER);
  const stored = () => server.db.selectFrom('dialogues').selectAll().execute();
  expect(await stored()).toHaveLength(1);
  await server.erase(customer.id);

  expect(await stored()).toEqual([]);
});

test('an answer from the catalogue counts as coping alone, and a question about an order does not', async () => {
  const { server, asks } = await aFlorist();
  for (const text of ['почём розы?', 'Хочу белые розы', 'Здравствуйте']) await asks(text);

  expect(await bodyOf(server.get('/api/analytics'))).toMatchObject({
    assistant: { answeredAlone: 1 },
  });
});

test('an operator gets no draft from the Guide where the catalogue has the answer', async () => {
  const { server, asks } = await aFlorist({ newChatAi: false });
  await bodyOf(server.post('/api/knowledge', { title: 'Розы', content: 'Розы стоят 150 рублей.' }));

  expect((await (await asks('почём розы?')).state()).suggested_sources).toEqual([]);
});

test('an answer about one product brings its photo, once', async () => {
  const { server, asks, white } = await aFlorist();
  const photo = await bodyOf<WireAttachment>(
    postFile(server, '/api/products/photos', await aJpeg()),
  );
  await bodyOf(server.patch(`/api/products/${white.id}`, { photoId: photo.id }));
  const customer = await asks('почём розы?');
  for (const text of ['а белые?', 'сколько будет 7 белых роз?']) await customer.say(text);

  const replies = (await customer.messages()).filter(({ author }) => author === 'assistant');
  expect(replies.map(({ attachments = [] }) => attachments.length)).toEqual([0, 1, 0]);
});
