import { requireSettingsFitAccounts } from '../../../../src/server/admin/start-check';
import { anAccount, aSignedIn } from '../../../support/server/accounts';
import { aServer, expectFailure } from '../../../support/server/test-server';

test('the live stream needs a session', async () => {
  const server = await aServer();
  await anAccount(server);

  await expect(server.connect('/api/live')).rejects.toThrow('401');
});

test("a visitor cannot name another's chat", async () => {
  const server = await aServer();
  const other = await server.aChat({ content: 'Чужое' });
  await anAccount(server);
  const visitor = await server.aVisitor();
  await visitor.post({ content: 'Своё', chatId: other.id });

  const own = await server.get(`/api/site/messages?chatId=${other.id}`, {
    headers: visitor.headers,
  });
  expect(own.json()).toMatchObject([{ content: 'Своё' }]);
  expect(await other.messages()).toMatchObject([{ content: 'Чужое' }]);
  const cookie = `prilavok_session=${visitor.token}`;
  expectFailure(await server.get('/api/chats', { headers: { cookie } }), 401, 'unauthorized');
});

test.each([
  ['https://shop.example', true],
  ['https://inner.example', true],
  ['http://inner.example', false],
  ['http://shop.example', false],
  ['https://blog.shop.example', false],
  ['http://localhost:1234', false],
  ['null', false],
])('with a session, a page at %s may write and listen: %s', async (origin, isAllowed) => {
  const server = await aServer();
  const own = await aSignedIn(server);
  await server.restart({ publicUrl: 'https://shop.example', trustProxy: ['127.0.0.1'] });
  const proxied = { 'x-forwarded-host': 'inner.example', 'x-forwarded-proto': 'https' };
  const headers = { ...own.headers, ...proxied, origin };

  const write = await server.get('/api/samples', { method: 'DELETE', headers });
  const preflight = await server.get('/api/samples', { method: 'OPTIONS', headers });
  const socket = await server.connect('/api/live', { headers }).then(() => 'open', String);
  expect([write.statusCode, socket]).toEqual(
    isAllowed ? [200, 'open'] : [403, expect.stringContaining('403')],
  );
  for (const reply of [write, preflight]) {
    expect(reply.headers).not.toHaveProperty('access-control-allow-origin');
  }
});

test.each([
  [{}, 1],
  [{ publicUrl: 'https://shop.example' }, 0],
  [{ trustProxy: ['127.0.0.1'] }, 0],
])('with %j, a loopback visitor without proxy headers is local: %d', async (settings, isLocal) => {
  const server = await aServer();
  await anAccount(server);
  await server.restart(settings);
  await (await server.aVisitor()).write('Здравствуйте');

  expect(await server.db.selectFrom('chats').select('is_local').execute()).toEqual([
    { is_local: isLocal },
  ]);
});

test.each([
  ['HOST', { host: '0.0.0.0' }],
  ['HOST', { host: '::' }],
  ['HOST', { host: 'shop.example' }],
  ['PUBLIC_URL', { publicUrl: 'https://shop.example', trustProxy: ['127.0.0.1'] }],
  ['TRUST_PROXY', { trustProxy: ['127.0.0.1'] }],
])('%s as in %j needs an account', async (name, given) => {
  const server = await aServer();
  const check = () => requireSettingsFitAccounts(server.db, { ...server.settings, ...given });

  await expect(check()).rejects.toThrow(
    new RegExp(`^Неверная настройка ${name}: .*operator add.*$`),
  );
  await anAccount(server);
  await expect(check()).resolves.toBeUndefined();
});

test('the Basic app, which cannot sign in, is not started over accounts', async () => {
  const server = await aServer();
  await anAccount(server);

  await expect(server.restart({ extendedApi: false })).rejects.toThrow(
    /^Неверная настройка EXTENDED_API: .*$/,
  );
});
