import type { Channel } from '../../src/server/channels/channel';
import { Journal } from '../../src/server/live/journal';
import { createExchange } from '../../src/server/messages/exchange';
import { aServer } from '../support/server/test-server';

async function aShopWithMessenger() {
  const server = await aServer({ sampleData: true });
  const onStored = jest.fn();
  const messenger: Channel = { name: 'telegram', replyStatus: 'queued', onStored };
  const journal = new Journal(server.db, () => server.now);
  const exchange = createExchange({ journal, channels: [messenger], newChatAi: true });
  const from = { channel: 'telegram', customerId: '42', name: 'Вера', phone: '+79000000042' };
  return { server, exchange, onStored, from };
}

test('a channel is told of each stored message once, with its own status on replies', async () => {
  const { server, exchange, onStored, from } = await aShopWithMessenger();
  const { chatId } = await exchange.receive({ from, content: 'Есть пионы?', senderKey: '1' });
  await exchange.receive({ from, content: 'Есть пионы?', senderKey: '1' });
  await exchange.reply({ chatId, content: 'Есть' });

  expect(onStored.mock.calls).toMatchObject([
    ['42', { content: 'Есть пионы?' }],
    ['42', { content: 'Есть', status: 'queued' }],
  ]);
  expect(await server.chat(chatId)).toMatchObject({ name: 'Вера', phone_number: '+79000000042' });
});

test('a reply in a sample chat reaches no channel', async () => {
  const { server, exchange, onStored } = await aShopWithMessenger();
  const sample = (await server.chats()).find(({ channel }) => channel === 'telegram')!;
  await exchange.reply({ chatId: sample.id, content: 'Раз' });
  const second = await exchange.reply({ chatId: sample.id, content: 'Два' });

  expect(second.status).toBe('sent');
  expect(onStored).not.toHaveBeenCalled();
});

test('a reply that no channel could carry is refused', async () => {
  const { server, exchange, from } = await aShopWithMessenger();
  const { chatId } = await exchange.receive({ from, content: 'Есть пионы?' });

  await expect(server.reply(chatId, 'Есть')).rejects.toThrow(/409.+channel_unavailable/);
  expect(await server.messages(chatId)).toHaveLength(1);
});
