import { once } from 'node:events';
import { sql } from 'kysely';
import type { WireShop } from '../../../src/contract/shop';
import { supervise } from '../../../src/server/channels/inbound/supervisor';
import { MessengerFault, type FaultKind } from '../../../src/server/channels/messenger';
import { afterTest } from '../../support/server/cleanup';
import { useFakeTimers } from '../../support/server/fake-timers';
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

const expectTrouble = (server: TestServer, words: string | null, canSend?: true) =>
  eventually(async () =>
    expect(await channelsOf(server)).toEqual([
      { name: 'telegram', trouble: words && expect.stringContaining(words), canSend },
    ]),
  );

test.each([
  ['unauthorized', 'TELEGRAM_BOT_TOKEN'],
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

test.each([
  ['conflict', 'другая программа', 25],
  ['uncertain', 'не отвечает', 1],
] as const)('where only polls fail as %s, replies go', async (kind, words, seconds) => {
  const messenger = new MemoryMessenger();
  const working = messenger.poll!;
  const poll = (messenger.poll = jest.fn(working));
  const { server, chat } = await aConnectedServer(messenger);
  await messenger.deliver(aMessage('1', 'Алло'));
  poll.mockRejectedValue(aFault(kind));
  messenger.push();

  await expectTrouble(server, words, true);
  expect(poll.mock.lastCall?.[2]).toBe(seconds);
  await server.reply((await chat()).id, 'Слушаю');
  await eventually(() => expect(messenger.sent).toEqual(['Слушаю']));

  poll.mockImplementation(working);
  await messenger.deliver(aMessage('2', 'Алло'));
  await expectTrouble(server, null);
});

test('a poll that hangs from before an outage is dropped when it ends', async () => {
  const { server, messenger, chat } = await aConnectedServer();
  await messenger.deliver(aMessage('1', 'Алло'));
  messenger.fault = aFault('unauthorized');
  await server.reply((await chat()).id, 'Слушаю');
  await expectTrouble(server, 'Токен');

  messenger.fault = null;
  await eventually(() => expect(messenger.cursors).toEqual([null, '1', '1']));
});

test('a notice that the disk refused is stored later', async () => {
  const { server, messenger, chat } = await aConnectedServer();
  await messenger.deliver(aMessage('1', 'Алло'));
  await sql`CREATE TRIGGER broken BEFORE UPDATE ON messenger_health
    BEGIN SELECT RAISE(ABORT, 'broken'); END`.execute(server.db);
  messenger.fault = aFault('unauthorized');
  await server.reply((await chat()).id, 'Слушаю');
  await eventually(() => expect(server.log.join()).toContain('Health was not recorded'));

  await sql`DROP TRIGGER broken`.execute(server.db);
  await expectTrouble(server, 'Токен');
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
  messenger.check = (signal) =>
    once(signal, 'abort').then(() => Promise.reject(aFault('uncertain')));
  const { server } = await aConnectedServer(messenger);
  await expectTrouble(server, null);

  server.messengers = [];
  await server.restart();

  expect(await channelsOf(server)).toEqual([]);
});

test.each([
  ['queued', 'failed', 'отключён'],
  ['sending', 'unknown', 'могло дойти'],
] as const)(
  'a %s reply of a removed messenger is %s, and can be retried',
  async (state, status, words) => {
    const { server, messenger, chat, messages } = await aConnectedServer();
    await messenger.deliver(aMessage('1', 'Алло'));
    messenger.fault = aFault('unreachable');
    const { id } = await server.reply((await chat()).id, 'Слушаю');
    const parts = () => server.db.selectFrom('outbound_parts').selectAll().execute();
    await eventually(async () =>
      expect(await parts()).toMatchObject([{ state: 'queued', attempts: 0 }]),
    );
    await server.db.updateTable('outbound_parts').set({ state }).execute();

    server.messengers = [];
    await server.restart();

    expect((await messages())[1]).toMatchObject({ status });
    expect(await parts()).toMatchObject([{ reason: expect.stringContaining(words) }]);
    expect(await chat()).toMatchObject({ waiting_since: expect.any(String) });

    messenger.fault = null;
    server.messengers = [messenger];
    server.now += 60_000;
    await server.restart();
    await server.post(`/api/messages/${id}/retry`);
    await eventually(() => expect(messenger.sent).toEqual(['Слушаю']));
  },
);

test('bad signatures are reported until one passes, and never after', async () => {
  const { server, messenger } = await aConnectedServer(undefined, { logLevel: 'warn' });
  async function hook(...signatures: string[]) {
    for (const signature of signatures) {
      await server.post('/webhooks/telegram', [], { headers: { signature } });
    }
  }

  await hook('bad', 'bad');
  await expectTrouble(server, null);
  await hook('bad');
  await messenger.deliver(aMessage('1', 'Удачный опрос ничего не говорит о подписи'));
  await expectTrouble(server, 'неверной подписью', true);
  expect(server.log).toContainEqual(expect.stringContaining('неверной подписью'));

  await hook('ours', 'bad', 'bad', 'bad');
  await expectTrouble(server, null);
});

test.each([
  ['ever more rarely', aFault('unreachable'), [0, 1, 3, 7, 15, 25, 35]],
  ['no sooner than asked', aFault('throttled', 20_000), [0, 20, 40]],
])('tries again %s', async (_, fault, seconds) => {
  useFakeTimers({ now: 0 });
  afterTest(() => jest.useRealTimers());
  const times: number[] = [];
  const supervisor = supervise({
    messenger: Object.assign(new MemoryMessenger(), { open: () => Promise.reject(fault) }),
    account: 'bot',
    firstRetryMs: 1_000,
    cursors: { read: jest.fn(), write: jest.fn() },
    intake: jest.fn(),
    health: {
      received: jest.fn(),
      failedToReceive: async () => void times.push(Date.now() / 1000),
    },
  });

  await jest.advanceTimersByTimeAsync(41_000);
  await supervisor.stop();

  expect([times, jest.getTimerCount()]).toEqual([seconds, 0]);
});
