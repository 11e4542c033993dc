import { once } from 'node:events';
import type { WireShop } from '../../../src/contract/shop';
import { supervise } from '../../../src/server/messengers/inbound/supervisor';
import { MessengerFault, type FaultKind } from '../../../src/server/messengers/messenger';
import { afterTest } from '../../support/server/cleanup';
import {
  aConnectedServer,
  aMessage,
  eventually,
  MemoryMessenger,
} from '../../support/server/memory-messenger';
import { bodyOf, type TestServer } from '../../support/server/test-server';

const aFault = (kind: FaultKind, wait?: number) => new MessengerFault(kind, 'Не вышло.', wait);

const channelsOf = async (server: TestServer) =>
  (await bodyOf<WireShop>(server.get('/api/shop'))).channels;

const expectTrouble = (server: TestServer, words: string | null) =>
  eventually(async () =>
    expect(await channelsOf(server)).toEqual([
      { name: 'telegram', trouble: words && expect.stringContaining(words) },
    ]),
  );

test.each([
  ['unauthorized', 'TELEGRAM_BOT_TOKEN'],
  ['conflict', 'другая программа'],
  ['unreachable', 'не отвечает'],
] as const)('says why a messenger is %s, and announces its return', async (kind, words) => {
  const messenger = new MemoryMessenger();
  messenger.fault = aFault(kind);
  const { server } = await aConnectedServer(messenger);
  await expectTrouble(server, words);
  const live = await server.connect('/api/live');
  await live.next();

  messenger.fault = null;

  expect(await live.next()).toMatchObject({
    changes: [{ shop: { channels: [{ trouble: null }] } }],
  });
});

test('one failed poll is not reported', async () => {
  const messenger = new MemoryMessenger();
  messenger.poll = jest.fn(messenger.poll).mockRejectedValueOnce(aFault('uncertain'));
  const { server } = await aConnectedServer(messenger, { logLevel: 'warn' });

  await messenger.deliver(aMessage('1', 'Алло'));

  expect(server.log).toEqual([]);
});

test('a send shows that a webhook messenger is down, and a check that it is back', async () => {
  const messenger = Object.assign(new MemoryMessenger(), { poll: undefined });
  const { server, chat } = await aConnectedServer(messenger);
  await server.post('/webhooks/telegram', [aMessage('1', 'Алло')], {
    headers: { signature: 'ours' },
  });

  messenger.fault = aFault('unauthorized');
  await server.reply((await chat()).id, 'Слушаю');
  await expectTrouble(server, 'Токен');

  messenger.fault = null;
  await expectTrouble(server, null);
});

test('a silent messenger delays neither start nor stop, and is unlisted once removed', async () => {
  const messenger = new MemoryMessenger();
  messenger.open = (signal) =>
    once(signal, 'abort').then(() => Promise.reject(aFault('uncertain')));
  const { server } = await aConnectedServer(messenger);
  await expectTrouble(server, null);

  server.messengers = [];
  await server.restart();

  expect(await channelsOf(server)).toEqual([]);
});

test.each([
  ['ever more rarely', aFault('unreachable'), [0, 1, 3, 7, 15, 31, 61, 91]],
  ['no sooner than asked', aFault('throttled', 40_000), [0, 40, 80]],
])('tries again %s', async (_, fault, seconds) => {
  jest.useFakeTimers({ now: 0 });
  afterTest(() => jest.useRealTimers());
  const times: number[] = [];
  const supervisor = supervise({
    messenger: Object.assign(new MemoryMessenger(), { fault }),
    cursors: { read: jest.fn(), write: jest.fn() },
    intake: jest.fn(),
    health: { worked: jest.fn(), failed: async () => void times.push(Date.now() / 1000) },
  });

  await jest.advanceTimersByTimeAsync(100_000);
  await supervisor.stop();

  expect([times, jest.getTimerCount()]).toEqual([seconds, 0]);
});
