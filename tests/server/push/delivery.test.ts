import { join } from 'node:path';
import type { WirePush } from '../../../src/contract/push';
import { createBackup } from '../../../src/server/admin/backup/create';
import { restoreBackup } from '../../../src/server/admin/backup/restore';
import { createTransport } from '../../../src/server/channels/transport/transport';
import { GIVE_UP_MS, REST_MS } from '../../../src/server/push/sender';
import { anAccount, signIn } from '../../support/server/accounts';
import { startPushService } from '../../support/server/push-service';
import { aPushShop } from '../../support/server/push-shop';
import { afterTest, aTempFolder } from '../../support/server/cleanup';
import { aServer, expectFailure } from '../../support/server/test-server';

type Shop = Awaited<ReturnType<typeof aPushShop>>;
type Phone = Shop['anna'];

describe('sending', () => {
  test('a service that hangs holds up no write and no other device', async () => {
    const { server, anna, aPerson, aCustomer } = await aPushShop();
    const olga = await aPerson('Ольга');
    anna.device.answers.push({ status: 201, after: new Promise(() => undefined) });
    const { id } = await aCustomer('Вера');
    while (olga.device.pushes.length + anna.device.requests < 2) await new Promise(setImmediate);
    await anna.call('PATCH', `/chats/${id}`, { note: 'Постоянная' });
    expect(anna.device.titles).toEqual([]);

    await server.restart();
    server.now += REST_MS;
    await server.app.running.push.flush();
    expect([anna, olga].map(({ device }) => device.titles)).toEqual([
      ['Вера: ждёт ответа'],
      ['Вера: ждёт ответа'],
    ]);
  });

  test('a write that is undone pushes nothing', async () => {
    const { server, anna, aCustomer, pass } = await aPushShop();
    await aCustomer('Вера');
    await pass();
    const failing = server.write(async (tx) => {
      const chat = await tx.db.selectFrom('chats').selectAll().executeTakeFirstOrThrow();
      await tx.raise({ type: 'chat.beganWaiting', chat });
      throw new Error('undone');
    });
    await expect(failing).rejects.toThrow('undone');
    await pass(REST_MS);

    expect(anna.device.requests).toBe(1);
  });

  test('waits as long as the service asks', async () => {
    const { anna, aCustomer, pass } = await aPushShop();
    anna.device.answers.push({ status: 429, headers: { 'retry-after': '120' } });
    await aCustomer('Вера');
    await pass(119_000);
    expect(anna.device.requests).toBe(1);

    await pass(1_000);
    expect(anna.device.titles).toEqual(['Вера: ждёт ответа']);
  });

  test('tries less and less often, gives up, and logs no secret or text', async () => {
    const { server, anna, aCustomer, pass } = await aPushShop({ logLevel: 'debug' });
    await anna.prefer({ overdueMinutes: null });
    anna.device.answers.push(...Array(50).fill({ status: 503 }));
    await aCustomer('Вера');
    for (let ms = 0; ms < GIVE_UP_MS + 600_000; ms += REST_MS) await pass(REST_MS);

    expect(anna.device.requests).toBe(11);
    expect(await server.db.selectFrom('push_queue').selectAll().execute()).toEqual([]);
    const keys = await server.db.selectFrom('push_keys').selectAll().executeTakeFirstOrThrow();
    const { endpoint, keys: own } = anna.device;
    const log = server.log.join('');
    expect(log).toContain('Push not taken');
    for (const secret of [keys.private_key, endpoint.slice(-24), own.auth, 'Вера', 'пионы']) {
      expect(log).not.toContain(secret);
    }
  });

  test.each([
    [404, false],
    [410, false],
    [403, true],
    [301, true],
  ])('a %i is not repeated; the subscription stays: %s', async (status, stays) => {
    const { anna, aCustomer, pass } = await aPushShop();
    anna.device.answers.push({ status, headers: { location: anna.device.endpoint } });
    await aCustomer('Вера');
    await pass(10 * REST_MS);

    expect(anna.device.requests).toBe(1);
    expect((await anna.call<WirePush>('GET', '/push')).endpoint !== null).toBe(stays);
  });

  test('a test says what the service said, in quiet hours too', async () => {
    const { anna, service } = await aPushShop();
    await anna.prefer({ quietHours: { from: '11:00', to: '13:00' } });
    anna.device.answers.push({ status: 201 }, { status: 403 }, { status: 502 });
    const sendTest = () => anna.call('POST', '/push/test');

    expect(await sendTest()).toEqual({ outcome: 'accepted', status: 201 });
    expect(await sendTest()).toEqual({ outcome: 'refused', status: 403 });
    expect(await sendTest()).toEqual({ outcome: 'unavailable', status: 502 });
    service.stop();
    expect(await sendTest()).toEqual({ outcome: 'unavailable', status: null });
    await anna.call('DELETE', '/push/device');
    expect(await sendTest()).toEqual({ outcome: 'gone', status: null });
    expect(anna.device.titles).toEqual(['Пробное уведомление']);
  });
});

describe('a subscription', () => {
  test.each<[string, (shop: Shop, olga: Phone) => unknown]>([
    ['turning push off', (_, olga) => olga.call('DELETE', '/push/device')],
    ['signing out', (_, olga) => olga.call('DELETE', '/session')],
    ['a removed account', ({ anna }, { id }) => anna.call('DELETE', `/operators/${id}`)],
    [
      'a changed password',
      ({ anna }, { id }) => anna.call('PATCH', `/operators/${id}`, { password: 'совсем другой' }),
    ],
    [
      'an expired session',
      async ({ server, anna }) => {
        server.now += 30 * 24 * 3_600_000 - 1;
        await anna.call('GET', '/push');
        server.now += 1;
      },
    ],
  ])('ends with %s', async (_, end) => {
    const shop = await aPushShop();
    const olga = await shop.aPerson('Ольга');
    await end(shop, olga);
    await shop.aCustomer('Вера');
    await shop.pass();

    expect([shop.anna.device.requests, olga.device.requests]).toEqual([1, 0]);
  });

  test('is not in a restored backup, though her choices are', async () => {
    const { server, anna, aPhoneOf, pass } = await aPushShop();
    await anna.prefer({ order: false });
    const backup = { file: join(aTempFolder(), 'shop.tar.gz'), now: server.now };
    await createBackup({ ...backup, dataDir: server.settings.dataDir });
    const dataDir = aTempFolder();
    await restoreBackup({ ...backup, dataDir, force: false });
    await server.restart({ dataDir });
    const again = await aPhoneOf('Анна');
    await (await server.aVisitor('Вера')).write('Есть пионы?');
    await pass();

    expect([anna.device.requests, again.device.requests]).toEqual([0, 1]);
    expect(await again.call('GET', '/push')).toMatchObject({ preferences: { order: false } });
  });

  test('moves to whoever subscribes in the same browser', async () => {
    const { anna, aPerson, aCustomer, pass } = await aPushShop();
    const olga = await aPerson('Ольга');
    const { endpoint, keys } = anna.device;
    await olga.call('PUT', '/push/device', { endpoint, keys });
    await aCustomer('Вера');
    await pass();

    expect([anna.device.requests, olga.device.requests]).toEqual([1, 0]);
    expect(await anna.call('GET', '/push')).toMatchObject({ endpoint: null });
  });

  test('needs an account, and names the shop’s https address to the service', async () => {
    expectFailure(await (await aServer()).get('/api/push'), 409, 'account_needed');

    const { server, aPhoneOf } = await aPushShop();
    await server.restart({ publicUrl: 'https://chat.example.ru', trustProxy: ['loopback'] });
    const phone = await aPhoneOf('Анна');
    await phone.call('POST', '/push/test');
    expect(phone.device.pushes[0]!.contact).toBe('https://chat.example.ru');
  });

  test('is refused at a private address that the settings do not name', async () => {
    const [server, service] = [await aServer(), await startPushService()];
    afterTest(service.stop);
    await anAccount(server);
    const { endpoint, keys } = service.subscribe('');
    const request = { method: 'PUT', url: '/api/push/device', ...(await signIn(server)) } as const;

    const reply = await server.app.inject({ ...request, payload: { endpoint, keys } });
    expectFailure(reply, 400, 'invalid_request', /endpoint/);
  });

  test('is not sent to once its address is no longer allowed', async () => {
    const { server, anna } = await aPushShop();
    await server.restart({ pushApiRoot: undefined });

    expect(await anna.call('POST', '/push/test')).toEqual({ outcome: 'refused', status: null });
    expect(anna.device.requests).toBe(0);
  });

  test.each([
    ['https://push.example.com/send/1', true],
    ['http://push.example.com/send/1', false],
    ['https://localhost/1', false],
    ['https://127.0.0.1/1', false],
    ['https://[::1]/1', false],
    ['https://192.168.0.5/1', false],
    ['push', false],
  ])('at %s is allowed: %s', (endpoint, isAllowed) => {
    expect(createTransport({}).allows(endpoint)).toBe(isAllowed);
  });
});

test('bad keys and preferences are refused by name, and change nothing', async () => {
  const { anna } = await aPushShop();
  const before = await anna.prefer({ order: false });
  const { endpoint, keys } = anna.device;

  for (const [field, bad] of [
    ['auth', { auth: 'abc' }],
    ['p256dh', { p256dh: `B${'A'.repeat(86)}` }],
  ] as const) {
    const reply = await anna.ask('PUT', '/push/device', { endpoint, keys: { ...keys, ...bad } });
    expectFailure(reply, 400, 'invalid_request', new RegExp(field));
  }
  for (const bad of [
    { wait: 'да' },
    { overdueMinutes: 0 },
    { overdueMinutes: 1.5 },
    { quietHours: { from: '24:00', to: '08:00' } },
    { quietHours: { from: '08:00', to: '08:00' } },
  ]) {
    expectFailure(await anna.ask('PATCH', '/push/preferences', bad), 400, 'invalid_request');
  }
  expect(await anna.call('GET', '/push')).toEqual(before);
});
