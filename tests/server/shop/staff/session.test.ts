import type { InjectOptions } from 'fastify';
import { hashPassword, verifyPassword } from '../../../../src/server/shop/staff/password';
import { openSession } from '../../../../src/server/shop/staff/sessions';
import { changePassword, findOperator } from '../../../../src/server/shop/staff/store';
import { anAccount, aSignedIn, PASSWORD, trySignIn } from '../../../support/server/accounts';
import { aServer, expectFailure } from '../../../support/server/test-server';

const DAY = 24 * 3_600_000;

test('an operator signs in from anywhere, in any case, and out again', async () => {
  const server = await aServer();
  expect((await server.get('/api/session')).json()).toEqual({ required: false, operator: null });
  await anAccount(server, 'Алёна');
  expect((await server.get('/api/session')).json()).toEqual({ required: true, operator: null });

  const remoteAddress = '192.0.2.7';
  const signedIn = await trySignIn(server, ' алена', PASSWORD.normalize('NFD'), { remoteAddress });
  const token = signedIn.cookies[0]!.value;
  const own = { remoteAddress, headers: { cookie: `theme=dark; prilavok_session=${token}` } };
  expect(signedIn.json()).toEqual({
    required: true,
    operator: { id: '1', name: 'Алёна', role: 'owner' },
  });
  expect(signedIn.headers['set-cookie']).toMatch(/; HttpOnly; SameSite=Strict$/);
  expect(JSON.stringify(await server.db.selectFrom('sessions').selectAll().execute())).not.toMatch(
    token,
  );

  await server.restart();
  expect((await server.get('/api/session', own)).json()).toEqual(signedIn.json());
  const live = await server.connect('/api/live', { headers: own.headers });

  const signedOut = await server.get('/api/session', { ...own, method: 'DELETE' });
  expect(signedOut.json()).toEqual({ required: true, operator: null });
  expect(signedOut.cookies).toMatchObject([{ value: '', maxAge: 0 }]);
  expectFailure(await server.get('/api/chats', own), 401, 'unauthorized');
  expect(await live.closeCode).toBe(4401);
});

test('a wrong password and an unknown name get the same refusal', async () => {
  const server = await aServer();
  await anAccount(server);
  const wrong = await trySignIn(server, 'Анна', 'не тот');

  expectFailure(wrong, 401, 'wrong_credentials');
  expect(wrong.cookies).toEqual([]);
  expect((await trySignIn(server, 'Никто')).body).toBe(wrong.body);
  expectFailure(await server.post('/api/session', { name: 'Анна' }), 400, 'invalid_request');
});

test('a session lasts thirty days from its last use', async () => {
  const server = await aServer();
  const own = await aSignedIn(server);

  for (const days of [29, 29]) {
    server.now += days * DAY;
    const { statusCode, cookies } = await server.get('/api/chats', own);
    expect([statusCode, cookies[0]?.maxAge]).toEqual([200, (30 * DAY) / 1000]);
  }
  server.now += 30 * DAY;
  expectFailure(await server.get('/api/chats', own), 401, 'unauthorized');
});

test('a password changed while the old one is being checked opens no session', async () => {
  const server = await aServer();
  await anAccount(server);
  const before = (await findOperator(server.db, 'Анна'))!;
  await server.write((tx) => changePassword(tx, before.id, 'another'));

  expect(await server.write((tx) => openSession(tx, before))).toBeNull();
});

test('a hash is salted and names its cost', async () => {
  const [first, second] = await Promise.all([hashPassword(PASSWORD), hashPassword(PASSWORD)]);

  expect(first).toMatch(/^scrypt\$32768\$8\$3\$/);
  expect(first).not.toBe(second);
  expect(await verifyPassword(PASSWORD, first)).toBe(true);
});

test.each<[object, InjectOptions['headers'], true | undefined]>([
  [{ publicUrl: 'https://shop.example' }, {}, true],
  [{ trustProxy: ['loopback'] }, { 'x-forwarded-proto': 'https' }, true],
  [{}, { host: 'shop.example', origin: 'https://shop.example' }, true],
  [{ publicUrl: 'http://shop.example' }, {}, undefined],
])('with %j and %j the cookie is Secure: %s', async (settings, headers, secure) => {
  const server = await aServer();
  await anAccount(server);
  await server.restart(settings);

  expect((await trySignIn(server, 'Анна', PASSWORD, { headers })).cookies[0]!.secure).toBe(secure);
});

test('a reply names its author to the shop, and not to the visitor', async () => {
  const server = await aServer();
  const chat = await server.aChat();
  const own = await aSignedIn(server);
  const page = await chat.connect();
  await server.post('/api/messages', { chatId: chat.id, content: 'Да', authorName: 'Я' }, own);

  const messages = (await server.get(`/api/chats/${chat.id}/messages`, own)).json();
  expect(messages[0]).not.toHaveProperty('authorName');
  expect(messages[1]).toMatchObject({ content: 'Да', authorId: '1', authorName: 'Анна' });
  for (const seen of [await page.next(), await chat.messages()]) {
    expect(JSON.stringify(seen)).toMatch(/^(?!.*(Анна|authorId)).*"Да"/);
  }
});
