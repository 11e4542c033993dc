import type { WireShop } from '../../../src/contract/shop';
import { MessengerFault } from '../../../src/server/channels/messenger';
import {
  aConnectedServer,
  aMessage,
  eventually,
  MemoryMessenger,
} from '../../support/server/memory-messenger';
import { aServer, bodyOf, type TestServer } from '../../support/server/test-server';

const channelsOf = async (server: TestServer) =>
  (await bodyOf<WireShop>(server.get('/api/shop'))).channels;

test('a message is stored once, and its reply is queued for the messenger', async () => {
  const { server, messenger, chat, messages } = await aConnectedServer();
  const from = { customerId: '42', name: 'Вера', phone: '+79000000042' };
  const question = aMessage('1', 'Есть пионы?', { from });
  await messenger.deliver(question, question);

  expect(await server.reply((await chat()).id, 'Есть')).toMatchObject({ status: 'queued' });
  await eventually(() => expect(messenger.sent).toEqual(['Есть']));
  expect(await messages()).toMatchObject([{ content: 'Есть пионы?' }, { content: 'Есть' }]);
  expect(await chat()).toMatchObject({ name: 'Вера', phone_number: '+79000000042' });
});

test('a reply in a sample chat reaches no messenger', async () => {
  const { server } = await aConnectedServer(undefined, { sampleData: true });
  const sample = (await server.chats()).find(({ channel }) => channel === 'telegram')!;
  await server.reply(sample.id, 'Раз');

  expect(await server.reply(sample.id, 'Два')).toMatchObject({ status: 'sent' });
  expect(await server.db.selectFrom('outbound_parts').selectAll().execute()).toEqual([]);
});

describe('while the server runs', () => {
  test('a messenger that is connected starts receiving, and shows in the shop', async () => {
    const server = await aServer();
    const messenger = new MemoryMessenger();
    await server.app.running.hub.connect([messenger]);
    await messenger.deliver(aMessage('1', 'Алло'));

    expect(await server.chats()).toMatchObject([{ last_message: 'Алло' }]);
    expect(await channelsOf(server)).toEqual([{ name: 'telegram', trouble: null }]);
  });

  test('one that is dropped keeps its chats, fails its queue and takes no more', async () => {
    const { server, messenger, chat, messages } = await aConnectedServer();
    await messenger.deliver(aMessage('1', 'Алло'));
    const { id } = await chat();
    messenger.fault = new MessengerFault('unreachable', 'Нет связи.');
    await server.reply(id, 'Слушаем');
    await server.app.running.hub.connect([]);

    await expect(server.reply(id, 'Есть')).rejects.toThrow(/409.+channel_unavailable/);
    expect(await messages()).toMatchObject([{ content: 'Алло' }, { status: 'failed' }]);
    expect(await channelsOf(server)).toEqual([]);
    const signed = { headers: { signature: 'ours' } };
    expect((await server.post('/webhooks/telegram', [], signed)).statusCode).toBe(404);
  });

  test('one that is replaced hands its queue to its successor', async () => {
    const { server, messenger, chat } = await aConnectedServer();
    await messenger.deliver(aMessage('1', 'Алло'));
    messenger.fault = new MessengerFault('unauthorized', 'Не тот токен.');
    await server.reply((await chat()).id, 'Слушаем');
    const successor = new MemoryMessenger();
    await server.app.running.hub.connect([successor]);
    server.now += 60_000;

    await eventually(() => expect(successor.sent).toEqual(['Слушаем']));
    expect(messenger.sent).toEqual([]);
  });

  test('one that stays is not restarted', async () => {
    const { server, messenger } = await aConnectedServer();
    await messenger.deliver(aMessage('1', 'Алло'));
    const check = jest.spyOn(messenger, 'check');
    const other = Object.assign(new MemoryMessenger(), { name: 'vk' });
    await server.app.running.hub.connect([messenger, other]);
    await other.deliver(aMessage('1', 'Привет'));

    expect(check).not.toHaveBeenCalled();
    expect(await server.chats()).toHaveLength(2);
  });
});
