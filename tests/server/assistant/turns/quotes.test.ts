import { receiveMessage, type InboundMessage } from '../../../../src/server/shop/messages/store';
import { anAssistantShop, DELIVERY } from '../../../support/server/assistant-shop';
import { aProduct } from '../../../support/server/products';

async function aCustomer() {
  const { server, idle } = await anAssistantShop();
  await aProduct(server, { name: 'Роза белая', price: 240 });
  await aProduct(server, { name: 'Тюльпан красный', price: 95 });
  const from = { channel: 'site', customerId: '1', name: 'Анна', aiEnabled: true };
  /** Resolves to the chat and its last message. */
  return async (content: string, more: Partial<InboundMessage> = {}) => {
    const { chatId } = await server.write((tx) => receiveMessage(tx, { from, content, ...more }));
    await idle();
    return { chat: await server.chat(chatId), reply: (await server.messages(chatId)).at(-1)! };
  };
}

test('a quoted answer is the subject, whatever was said since', async () => {
  const say = await aCustomer();
  const { reply: roses } = await say('почём розы?');
  await say('а тюльпаны?');
  const quote = { messageId: roses.id, content: roses.content };

  expect((await say('беру 5', { quote })).reply.content).toContain('Роза белая × 5');
});

test('so are the goods that a quoted text names, and its question is not answered', async () => {
  const say = await aCustomer();
  const quote = { content: 'Привезли красные тюльпаны! Сколько стоит доставка?' };
  const { reply } = await say('почём?', { quote });

  expect(reply.content).toContain('95 ₽');
  expect(reply.content).not.toContain(DELIVERY);
});

test.each<[string, Partial<InboundMessage>]>([
  ['сколько стоит?', { quote: { content: 'Фото', thumbnailUrl: '/api/attachments/1/thumbnail' } }],
  ['Сколько стоит доставка?', { forwarded: { from: 'Другой магазин' } }],
  ['да', { forwarded: {} }],
])('«%s» with %j is for a person', async (text, more) => {
  const say = await aCustomer();
  await say('Хочу 15 белых роз, заберу завтра в 15:00, 89005551122');

  expect((await say(text, more)).chat.handoff_reason).toBe('attachment');
});

test('a «да» that was deleted before the assistant read it places no order', async () => {
  const say = await aCustomer();
  await say('Хочу 15 белых роз, заберу завтра в 15:00, 89005551122');

  expect((await say('да', { isDeleted: true })).chat.handoff_reason).toBeNull();
});
