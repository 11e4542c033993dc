import { join } from 'node:path';
import { createBackup } from '../../../../src/server/admin/backup/create';
import { restoreBackup } from '../../../../src/server/admin/backup/restore';
import { startFakeMax } from '../../../support/messengers/fake-max';
import type { FakeMessenger } from '../../../support/messengers/fake-messenger';
import { startFakeTelegram } from '../../../support/messengers/fake-telegram';
import { startFakeVk } from '../../../support/messengers/fake-vk';
import { startFakeWhatsApp } from '../../../support/messengers/fake-whatsapp';
import { aTempFolder } from '../../../support/server/cleanup';
import { bodyOf, expectFailure } from '../../../support/server/test-server';
import { eventually } from '../../channels/conformance/operator';
import { aModel, aProxyTo, aShop, expectRefusal, fieldsFor, started } from './shop';

jest.setTimeout(60_000);

const vera = { id: 1, name: 'Вера' };
const PUBLIC_URL = 'https://shop.example';
const PUBLIC = { PUBLIC_URL, TRUST_PROXY: '127.0.0.1' };

async function hears(shop: Awaited<ReturnType<typeof aShop>>, fake: FakeMessenger, text: string) {
  fake.deliverTo(await shop.server.address());
  fake.write(vera, { kind: 'text', text });
  await eventually(async () => expect(await shop.chats()).toMatchObject([{ last_message: text }]));
}

describe.each<[string, () => Promise<FakeMessenger>, string, string]>([
  ['telegram', startFakeTelegram, 'Цветы', 'https://t.me/a_bot'],
  ['max', startFakeMax, 'Лавка', 'https://max.ru/lavka_bot'],
  ['vk', startFakeVk, 'Цветочная', 'https://vk.me/flowers'],
  ['whatsapp', startFakeWhatsApp, 'Букеты', 'https://wa.me/70000000001'],
])('%s', (name, start, title, link) => {
  test('receives at once and after a restart, and disconnecting keeps the chats', async () => {
    const fake = await started(start());
    const shop = await aShop([fake]);
    expect(await shop.find(name)).toMatchObject({ state: 'off', source: null, link: null });
    expect(fake.requestCount()).toBe(0);

    const connected = { name, state: 'connected', title, link, source: 'page' };
    expect(await shop.connect(name, fieldsFor(fake))).toMatchObject(connected);
    expect(await shop.widgetLinks()).toEqual([{ name, link }]);
    await hears(shop, fake, 'Есть пионы?');
    expect((await shop.find(name)).lastMessageAt).toBe(new Date(shop.server.now).toISOString());
    await shop.restart();
    await hears(shop, fake, 'А розы?');

    const off = await bodyOf(shop.call('DELETE', `/connections/${name}`));
    expect(off).toMatchObject({ state: 'off', title: null });
    expect((await shop.facts()).channels).toEqual([]);
    expect(await shop.widgetLinks()).toEqual([]);
    expect(await shop.chats()).toHaveLength(1);
    expectRefusal(await shop.put(name, {}), 'token', 'Вставьте токен');
  });

  test('a wrong token or an outage gets its own cure, and changes nothing', async () => {
    const fake = await started(start());
    const shop = await aShop([fake]);
    const fields = fieldsFor(fake);
    fake.setOutage('closed');
    expectRefusal(await shop.put(name, fields), 'unreachable', 'Проверьте интернет');
    fake.setOutage('serverError');
    expectRefusal(await shop.put(name, fields), 'unreachable', '502');
    expect((await shop.find(name)).state).toBe('off');

    fake.setOutage(null);
    await eventually(() => shop.connect(name, fields));
    for (const token of ['1:wrong', 'не токен']) {
      expectRefusal(await shop.put(name, { ...fields, token }), 'token', 'не прин');
    }
    await hears(shop, fake, 'Всё ещё работает?');
  });

  test('a token that stops working says where to get and paste another', async () => {
    const fake = await started(start());
    const shop = await aShop([fake]);
    await shop.connect(name, fieldsFor(fake));
    fake.setOutage('badToken');
    await shop.restart();

    const trouble = expect.stringMatching(/^[^_]+(новый|постоянный)[^_]+«Изменить»[^_]+$/);
    await eventually(async () =>
      expect((await shop.facts()).channels).toEqual([{ name, trouble }]),
    );
    expect(await shop.find(name)).toMatchObject({ state: 'trouble', trouble, title });
    fake.setOutage(null);
    expect(await shop.connect(name, {})).toMatchObject({ state: 'connected', trouble: null });
  });

  test('the environment outranks the page, and is locked', async () => {
    const fake = await started(start());
    const shop = await aShop([fake], fake.env);

    await eventually(async () =>
      expect(await shop.find(name)).toMatchObject({ source: 'environment', title, link }),
    );
    expect(await shop.widgetLinks()).toEqual([{ name, link }]);
    expectFailure(await shop.put(name, fieldsFor(fake)), 409, 'setting_locked');
    expectFailure(await shop.call('DELETE', `/connections/${name}`), 409, 'setting_locked');
  });
});

test('Telegram takes the whole of BotFather’s message, and a webhook only when told to', async () => {
  const fake = await started(startFakeTelegram());
  const shop = await aShop([fake]);
  const token = `Use this token to access the HTTP API:\n${fake.token}\nKeep your token secure`;
  fake.setWebhook();

  const refusal = await shop.put('telegram', { token });
  expectRefusal(refusal, 'webhook', '(crm.example)');
  expect(refusal.body).not.toContain('their-key');
  expect(fake.hasWebhook()).toBe(true);

  await shop.connect('telegram', { token, takeOver: true });
  await hears(shop, fake, 'Есть пионы?');
  fake.setWebhook();
  expectRefusal(await shop.put('telegram', {}), 'webhook', 'другой сервис');
});

test('MAX leaves another copy’s webhook until told, and removes its own when disconnected', async () => {
  const fake = await started(startFakeMax());
  const shop = await aShop([fake], PUBLIC);
  fake.subscriptions.set('https://other.example/webhooks/max', 'theirs');

  expectRefusal(await shop.put('max', fieldsFor(fake)), 'webhook', 'other.example');
  expect([...fake.subscriptions.keys()]).toEqual(['https://other.example/webhooks/max']);
  const calls = fake.requestCount();
  await shop.connect('max', { token: fake.token, takeOver: true });
  expect([...fake.subscriptions.keys()]).toEqual([`${PUBLIC_URL}/webhooks/max`]);
  // Four calls set it up. The running connection then checks, lists, and renews its own.
  await eventually(() => expect(fake.requestCount()).toBeGreaterThanOrEqual(calls + 7));
  await shop.call('DELETE', '/connections/max');
  expect(fake.subscriptions.size).toBe(0);
});

test('VK names a missing right, and otherwise turns on messages and the long poll', async () => {
  const fake = await started(startFakeVk());
  const shop = await aShop([fake]);
  fake.rights.delete('manage');
  expectRefusal(await shop.put('vk', fieldsFor(fake)), 'rights', '«управление сообществом»');
  fake.rights.add('manage');
  fake.failMethod('groups.setSettings', 15);
  expectRefusal(await shop.put('vk', fieldsFor(fake)), 'rights', 'Создайте новый ключ');
  fake.failMethod('groups.setSettings', null);

  await shop.connect('vk', fieldsFor(fake));
  expect(fake.settings).toMatchObject({ messages: '1', enabled: '1', message_new: '1' });
});

test('WhatsApp checks each field, subscribes, and says what to give Meta', async () => {
  const fake = await started(startFakeWhatsApp());
  const shop = await aShop([fake], PUBLIC);
  const put = (wrong: object) => shop.put('whatsapp', { ...fieldsFor(fake), ...wrong });
  expectRefusal(await put({ phoneNumberId: '79990001122' }), 'field', 'не сам телефон');
  expectRefusal(await put({ phoneNumberId: '../me' }), 'field', 'из одних цифр');
  expectRefusal(await put({ appSecret: 'other' }), 'field', 'Секрет приложения не подходит');
  expectRefusal(await put({ wabaId: '1' }), 'rights', 'whatsapp_business_management');
  expect(fake.isSubscribed()).toBe(false);

  const { options } = await shop.connect('whatsapp', fieldsFor(fake));
  expect(fake.isSubscribed()).toBe(true);
  expect(options?.webhookUrl).toBe(`${PUBLIC_URL}/webhooks/whatsapp`);
  const query = {
    'hub.mode': 'subscribe',
    'hub.verify_token': options!.verifyToken!,
    'hub.challenge': '42',
  };
  expect((await shop.server.get('/webhooks/whatsapp', { query })).body).toBe('42');
  expect((await shop.connect('whatsapp', {})).options).toEqual(options);

  const own = await shop.connect('whatsapp', { verifyToken: fake.env.WHATSAPP_VERIFY_TOKEN });
  expect(own.options).not.toHaveProperty('verifyToken');
});

test('a proxy is set and removed without the token, unless the environment gives one', async () => {
  const fake = await started(startFakeTelegram());
  const proxy = await aProxyTo(fake.env.TELEGRAM_API_ROOT!);
  const shop = await aShop([fake]);
  await shop.connect('telegram', fieldsFor(fake));

  expectRefusal(await shop.put('telegram', { proxy: proxy.bare }), 'unreachable', 'пароль верны');
  for (const wrong of ['127.0.0.1:1', proxy.url.replace('@', '%@')]) {
    expectRefusal(await shop.put('telegram', { proxy: wrong }), 'field', 'Адрес прокси');
  }
  const { options } = await shop.connect('telegram', { proxy: proxy.url });
  expect(options).toEqual({ proxy: proxy.bare });
  proxy.tunnels.length = 0;
  await hears(shop, fake, 'Через прокси');
  expect(proxy.tunnels).not.toEqual([]);
  expect((await shop.connect('telegram', { proxy: null })).options).toEqual({});

  await shop.restart({ TELEGRAM_PROXY: proxy.url });
  proxy.tunnels.length = 0;
  await hears(shop, fake, 'Снова через прокси');
  expect(proxy.tunnels).not.toEqual([]);
  expect(await shop.find('telegram')).toMatchObject({ source: 'page', locked: ['proxy'] });
  expectFailure(await shop.put('telegram', { proxy: proxy.bare }), 409, 'setting_locked');
});

test('an operator sees the connections, but not their options, and changes none', async () => {
  const fake = await started(startFakeWhatsApp());
  const shop = await aShop([fake]);
  await shop.connect('whatsapp', fieldsFor(fake));
  expectFailure(await shop.put('icq', {}), 404, 'not_found');
  await shop.server.db.updateTable('operators').set({ role: 'operator' }).execute();

  expect((await shop.list()).filter(({ options }) => options)).toEqual([]);
  expect(await shop.find('whatsapp')).toMatchObject({ title: 'Букеты' });
  expectFailure(await shop.put('whatsapp', {}), 403, 'forbidden');
  expectFailure(await shop.call('DELETE', '/connections/whatsapp'), 403, 'forbidden');
  expectFailure(await shop.call('POST', '/connections/model/check'), 403, 'forbidden');
});

test('a restored shop calls nobody until the owner turns each connection on', async () => {
  const [fake, model] = await Promise.all([started(startFakeMax()), aModel()]);
  const shop = await aShop([fake]);
  await shop.connect('max', fieldsFor(fake));
  await shop.connect('model', model.fields);
  await shop.call('POST', '/knowledge', { title: 'Доставка', content: 'Доставка стоит 350 ₽.' });
  const { settings, now } = shop.server;
  const backup = { dataDir: settings.dataDir, file: join(aTempFolder(), 'copy.tar.gz'), now };
  await createBackup(backup);

  let calls = 0;
  const callsNow = () => fake.requestCount() + model.requestCount();
  await shop.restart({}, async () => {
    await restoreBackup({ ...backup, force: true });
    calls = callsNow();
  });
  await shop.restart();
  await shop.call('POST', '/assistant/preview', { text: 'Сколько стоит доставка?' });
  expectRefusal(await shop.call('POST', '/connections/model/check'), 'other', 'включите');
  expect(await shop.find('max')).toMatchObject({ state: 'paused', title: 'Лавка' });
  expect(await shop.facts()).toMatchObject({ channels: [], pausedConnections: ['max', 'model'] });
  expect(await shop.widgetLinks()).toEqual([]);
  expect(callsNow()).toBe(calls);

  await shop.restart(fake.env);
  expect((await shop.facts()).pausedConnections).toEqual(['model']);
  await shop.restart();
  await shop.connect('max', {});
  await hears(shop, fake, 'Вы снова на связи?');
  await shop.connect('model', {});
  expect(await shop.facts()).not.toHaveProperty('pausedConnections');
});
