import { once } from 'node:events';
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
      expect(await parts()).toMatchObject([{ state: 'queued', attempts: 1 }]),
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
  await expectTrouble(server, 'неверной подписью');
  expect(server.log).toContainEqual(expect.stringContaining('неверной подписью'));

  await hook('ours', 'bad', 'bad', 'bad');
  await expectTrouble(server, null);
});

test('lost history is logged', async () => {
  const messenger = new MemoryMessenger();
  messenger.poll = jest
    .fn(messenger.poll)
    .mockResolvedValueOnce({ updates: [], cursor: '0', hasGap: true });
  const { server } = await aConnectedServer(messenger, { logLevel: 'warn' });

  await messenger.deliver(aMessage('1', 'Алло'));

  expect(server.log).toEqual([expect.stringContaining("community's own inbox")]);
});

test.each([
  ['ever more rarely', aFault('unreachable'), [0, 1, 3, 7, 15, 31, 61, 91]],
  ['no sooner than asked', aFault('throttled', 40_000), [0, 40, 80]],
])('tries again %s', async (_, fault, seconds) => {
  useFakeTimers({ now: 0 });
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
