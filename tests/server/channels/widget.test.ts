import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { textColorOn } from '../../../src/contract/widget';
import { readLook } from '../../../src/server/channels/site/widget';
import { anAccount } from '../../support/server/accounts';
import { anAssistantShop } from '../../support/server/assistant-shop';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

const PLAIN = { color: '#0265dc', greeting: '', privacyUrl: '', asksConsent: false, sites: [] };
const ELSEWHERE = { origin: 'https://flowers.example' };

async function aShop(widget: object = {}) {
  const server = await aServer();
  mkdirSync(server.clientDir);
  writeFileSync(join(server.clientDir, 'chat.html'), 'chat');
  writeFileSync(join(server.clientDir, 'widget.js'), 'return CONFIG');
  const set = (changes: object) => server.patch('/api/shop', { widget: { ...PLAIN, ...changes } });
  await bodyOf(set(widget));
  return {
    server,
    set,
    launcher: async () => runInNewContext((await server.get('/widget.js')).body),
  };
}

describe('the script', () => {
  test('goes to any site, and is fetched anew once the settings change', async () => {
    const { server, set } = await aShop();
    const { statusCode, headers } = await server.get('/widget.js', {
      remoteAddress: '192.0.2.7',
      headers: ELSEWHERE,
    });
    expect(statusCode).toBe(200);
    expect(headers).toMatchObject({
      'content-type': 'text/javascript; charset=utf-8',
      'cross-origin-resource-policy': 'cross-origin',
      'access-control-allow-origin': '*',
      'cache-control': 'no-cache',
    });

    const again = () => server.get('/widget.js', { headers: { 'if-none-match': headers.etag } });
    expect((await again()).statusCode).toBe(304);
    await set({ color: '#ffffff' });
    expect(runInNewContext((await again()).body)).toEqual({
      color: '#ffffff',
      textColor: '#000',
      sites: [],
    });
  });

  test.each([
    ['мойсайт.рф', 'xn--80arbjktj.xn--p1ai', ''],
    [' www.Shop.ru/ ', 'shop.ru', ''],
    ['HTTPS://shop.ru/catalog?x=1#top', 'shop.ru', ''],
    ['https://shop.ru:443', 'shop.ru', ''],
    ['*.shop.ru', 'shop.ru', ''],
    ['shop.ru:8080', 'shop.ru', '8080'],
    ['http://localhost:3000/', 'localhost', '3000'],
    ['www.ru', 'www.ru', ''],
  ])('and the frame are kept to «%s»', async (typed, hostname, port) => {
    const { server, launcher } = await aShop({ sites: [typed] });
    const source = `${hostname}:${port || '*'}`;

    expect((await launcher()).sites).toEqual([[hostname, port]]);
    expect((await server.get('/chat')).headers['content-security-policy']).toContain(
      `frame-ancestors 'self' http://${source} https://${source} http://*.${source} https://*.${source};`,
    );
  });
});

describe('the look', () => {
  test.each([
    { color: 'red' },
    { color: '#000000;}' },
    { greeting: 'я'.repeat(301) },
    ...['javascript:alert(1)', 'data:text/html,1', 'shop.ru', '//shop.ru'].map((privacyUrl) => ({
      privacyUrl,
    })),
    ...['', 'мойсайт', '*', 'a.ru b.ru', 'a.ru;script-src', 'info@shop.ru', 'ftp://shop.ru'].map(
      (site) => ({ sites: [site] }),
    ),
    { sites: Array(11).fill('shop.ru') },
  ])('refuses %j', async (changes) => {
    const { server, set } = await aShop();

    expectFailure(await set(changes), 400, 'invalid_request');
    expect((await server.get('/api/shop')).json().widget).toEqual(PLAIN);
  });

  test('is all that a stranger learns of the shop', async () => {
    const shown = { greeting: 'Привет', privacyUrl: 'https://shop.ru/privacy', asksConsent: true };
    const { server } = await aShop({ ...shown, sites: ['shop.ru'] });
    await server.patch('/api/shop', { name: 'Пион' });
    await anAccount(server);
    const window = {};
    runInNewContext((await server.get('/chat-config.js', { remoteAddress: '192.0.2.7' })).body, {
      window,
    });

    expect(window).toEqual({
      CHAT_LOOK: { name: 'Пион', color: PLAIN.color, messengers: [], ...shown },
    });
  });

  test('links to messengers over the web only', async () => {
    const { db } = await aServer();
    const telegram = { name: 'telegram', link: 'https://t.me/peony_bot' };
    for (const { name, link } of [telegram, { name: 'vk', link: 'javascript:1' }]) {
      await db.insertInto('messenger_profiles').values({ name, link }).execute();
      await db.insertInto('messenger_health').values({ name }).execute();
    }

    expect((await readLook(db)).messengers).toEqual([telegram]);
  });

  test.each([
    ['#000000', '#fff'],
    ['#0265dc', '#fff'],
    ['#757575', '#fff'],
    ['#777777', '#000'],
    ['#ff0000', '#000'],
    ['#FFEE00', '#000'],
  ])('writes on %s in %s', (color, text) => expect(textColorOn(color)).toBe(text));
});

test('the badge counts the shop’s later messages, for a page of any site', async () => {
  const server = await aServer();
  const [chat, other, silent] = [
    await server.aChat(),
    await server.aChat(),
    await server.aVisitor(),
  ];
  const first = await server.reply(chat.id, 'Один');
  await chat.write('Да');
  await server.reply(chat.id, 'Два');
  await server.reply(other.id, 'Чужое');
  const ask = (query: string, headers: object = chat.headers) =>
    server.get(`/api/site/unread${query}`, { headers: { ...headers, ...ELSEWHERE } });

  expect((await ask('')).json()).toEqual({ count: 2 });
  expect((await ask(`?after=${first.id}`)).json()).toEqual({ count: 1 });
  expect((await ask('', silent.headers)).json()).toEqual({ count: 0 });
  expectFailure(await ask('', {}), 401, 'unknown_visitor');
  const headers = { ...chat.headers, ...ELSEWHERE };
  expectFailure(await server.get('/api/site/messages', { headers }), 403, 'foreign_origin');
});

describe('a phone', () => {
  test('is wanted from a hand-off until it is on the card', async () => {
    const { server, aCustomer, idle } = await anAssistantShop();
    const { headers, say, state } = await aCustomer('Сколько стоит доставка?');
    const isWanted = async () => (await server.get('/api/site/phone', { headers })).json().isWanted;
    await idle();
    expect(await isWanted()).toBe(false);
    await say('Позовите человека');
    expect(await isWanted()).toBe(true);

    const operator = await server.connect('/api/live');
    await operator.next();
    await server.post('/api/site/phone', { phone: '89001234567' }, { headers });
    expect(await operator.next()).toMatchObject({
      changes: [{ chat: { phone_number: '+79001234567' } }],
    });
    expect(await state()).toMatchObject({ handoff_reason: 'person' });
    expect(await isWanted()).toBe(false);
  });

  test.each([
    ['8 (900) 123-45-67', '+79001234567'],
    ['7 900 123–45–67', '+79001234567'],
    ['\u202a+7\u00a0900 123‑45‑67\u202c', '+79001234567'],
    ['900.123.45.67', '+79001234567'],
    ['812 123 45 67', '+78121234567'],
    ['+375 29 123-45-67', '+375291234567'],
    ...[
      '',
      '123-45-67',
      '8 900 123-45-6',
      '+7 900 123-45-678',
      '+8 900 123-45-67',
      'позвоните',
    ].map((typed) => [typed, null]),
  ])('typed as «%s» is stored as %s', async (typed, phone) => {
    const server = await aServer();
    const { id, headers } = await server.aChat();
    const reply = await server.post('/api/site/phone', { phone: typed }, { headers });

    expect(reply.statusCode).toBe(phone ? 200 : 400);
    expect((await server.chat(id)).phone_number ?? null).toBe(phone);
  });

  test('opens no chat', async () => {
    const server = await aServer();
    const { headers } = await server.aVisitor();
    const reply = await server.post('/api/site/phone', { phone: '89001234567' }, { headers });

    expectFailure(reply, 404, 'chat_not_found');
  });
});
