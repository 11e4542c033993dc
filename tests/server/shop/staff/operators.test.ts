import type { InjectOptions } from 'fastify';
import { HashQueue } from '../../../../src/server/shop/staff/hash-queue';
import * as passwords from '../../../../src/server/shop/staff/password';
import { aSignedIn, PASSWORD, signIn, trySignIn } from '../../../support/server/accounts';
import { aServer, bodyOf, expectFailure } from '../../../support/server/test-server';

// A real hash takes a third of a second.
jest.mock('../../../../src/server/shop/staff/password', () => {
  const real = jest.requireActual('../../../../src/server/shop/staff/password');
  return {
    ...real,
    hashPassword: jest.fn((text) => real.hashPassword(text, { N: 16, r: 8, p: 1 })),
  };
});

const NEW_PASSWORD = 'белая сирень';

async function aShop(veraRole: 'owner' | 'operator' = 'operator') {
  const server = await aServer();
  const [anna, vera] = [await aSignedIn(server), await aSignedIn(server, 'Вера', veraRole)];
  return {
    server,
    anna,
    vera,
    patch: (by: InjectOptions, id: number | string, payload: object) =>
      server.get(`/api/operators/${id}`, { ...by, method: 'PATCH', payload }),
    remove: (by: InjectOptions, id: number | string) =>
      server.get(`/api/operators/${id}`, { ...by, method: 'DELETE' }),
    roles: async () =>
      (await server.db.selectFrom('operators').select('role').orderBy('id').execute()).map(
        ({ role }) => role,
      ),
  };
}

describe('the first account', () => {
  it.each([undefined, 'operator', 'owner'])(
    'asked for as %s, is a signed-in owner',
    async (role) => {
      const server = await aServer();
      const reply = await server.post('/api/operators', {
        name: ' Анна ',
        password: PASSWORD,
        role,
      });
      const headers = { cookie: `prilavok_session=${reply.cookies[0]?.value}` };

      const anna = { id: '1', name: 'Анна', role: 'owner' };
      expect(reply.json()).toEqual(anna);
      expect(await bodyOf(server.get('/api/session', { headers }))).toEqual({
        required: true,
        operator: anna,
      });
      expectFailure(await server.get('/api/chats'), 401, 'unauthorized');
    },
  );

  it('is made once when two are asked for together', async () => {
    const server = await aServer();
    const replies = await Promise.all(
      ['Анна', 'Вера'].map((name) => server.post('/api/operators', { name, password: PASSWORD })),
    );

    expect(replies.map(({ statusCode }) => statusCode).sort()).toEqual([200, 401]);
    expect(await server.db.selectFrom('operators').select('id').execute()).toHaveLength(1);
  });

  it('is refused where the app has no sign-in screen', async () => {
    const server = await aServer({ extendedApi: false });

    expectFailure(
      await server.post('/api/operators', { name: 'Анна', password: PASSWORD }),
      409,
      'setting_locked',
    );
    await bodyOf(server.get('/api/chats'));
  });
});

test('a later account is an operator unless told, and leaves its maker signed in as herself', async () => {
  const { server, anna, vera } = await aShop();
  const live = await server.connect('/api/live', vera);
  await live.next();
  const reply = await server.post('/api/operators', { name: 'Глеб', password: PASSWORD }, anna);

  expect(reply.cookies).toEqual([]);
  expect(await live.next()).toMatchObject({ changes: [{ kind: 'shop' }] });
  expect(await bodyOf(server.get('/api/operators', await signIn(server, 'глеб')))).toEqual([
    { id: '1', name: 'Анна', role: 'owner' },
    { id: '2', name: 'Вера', role: 'operator' },
    { id: '3', name: 'Глеб', role: 'operator' },
  ]);
});

test.each([
  [{ name: 'АННА' }, 409, 'name_taken'],
  [{ name: '  ' }, 400, 'invalid_request'],
  [{ name: 'Гл\u200Bеб' }, 400, 'invalid_request'],
  [{ name: 'я'.repeat(101) }, 400, 'invalid_request'],
  [{ password: 'семь зн' }, 400, 'invalid_request'],
  [{ password: '' }, 400, 'invalid_request'],
  [{ password: 'две\nстрочки' }, 400, 'invalid_request'],
  [{ password: 'я'.repeat(1_001) }, 400, 'invalid_request'],
  [{ role: 'admin' }, 400, 'invalid_request'],
])('bad input %# makes and changes nothing', async (fields, status, code) => {
  const { server, anna, vera, patch } = await aShop();
  const body = { name: 'Глеб', password: NEW_PASSWORD, role: 'owner', ...fields };
  const before = await bodyOf(server.get('/api/operators', vera));

  expectFailure(await server.post('/api/operators', body, anna), status, code);
  expectFailure(await patch(anna, 2, body), status, code);
  expect(await bodyOf(server.get('/api/operators', vera))).toEqual(before);
});

test.each(['9', '2.0', 'me'])('there is no account %s', async (id) => {
  const { anna, patch, remove } = await aShop();

  expectFailure(await patch(anna, id, { role: 'owner' }), 404, 'operator_not_found');
  expectFailure(await remove(anna, id), 404, 'operator_not_found');
});

test('an operator changes her own password, and stays signed in on that device alone', async () => {
  const { server, vera, patch } = await aShop();
  const phone = await signIn(server, 'Вера');
  const [here, there] = [
    await server.connect('/api/live', vera),
    await server.connect('/api/live', phone),
  ];

  expectFailure(await patch(vera, 2, { password: NEW_PASSWORD, role: 'owner' }), 403, 'forbidden');
  expectFailure(await patch(vera, 2, { name: 'Директор' }), 403, 'forbidden');
  await bodyOf(patch(vera, 2, { name: 'Вера', password: NEW_PASSWORD, role: 'operator' }));

  expect(await there.closeCode).toBe(4401);
  expectFailure(await server.get('/api/chats', phone), 401, 'unauthorized');
  await bodyOf(server.get('/api/chats', vera));
  expect(here.socket.readyState).toBe(here.socket.OPEN);
  expectFailure(await trySignIn(server, 'Вера'), 401, 'wrong_credentials');
  await signIn(server, 'Вера', NEW_PASSWORD);
});

test.each([
  ['removed', null, 4401, 401],
  ['given a new password', { password: NEW_PASSWORD }, 4401, 401],
  ['demoted', { role: 'operator' }, 4403, 403],
])('an owner who is %s hears nothing more on her socket', async (_, change, closeCode, status) => {
  const { server, anna, vera, patch, remove } = await aShop('owner');
  const visitor = await server.aVisitor();
  const live = await server.connect('/api/live', vera);
  let heard = '';
  live.socket.on('message', (data) => (heard += data));

  await bodyOf(change ? patch(anna, 2, change) : remove(anna, 2));
  await visitor.write('Тайна');

  expect([await live.closeCode, heard.includes('Тайна')]).toEqual([closeCode, false]);
  expect((await server.get('/api/data', vera)).statusCode).toBe(status);
});

describe('the last owner', () => {
  it('cannot go until there is another', async () => {
    const { anna, patch, remove, roles } = await aShop();

    expectFailure(await remove(anna, 1), 409, 'last_owner');
    expectFailure(await patch(anna, 1, { role: 'operator' }), 409, 'last_owner');
    await bodyOf(patch(anna, 2, { role: 'owner' }));
    await bodyOf(remove(anna, 1));
    expect(await roles()).toEqual(['owner']);
  });

  it.each([
    ['remove each other', 'remove', [2, 1]],
    ['leave', 'remove', [1, 2]],
    ['demote each other', 'patch', [2, 1]],
    ['step down', 'patch', [1, 2]],
  ] as const)('remains when two %s at once', async (_, verb, ids) => {
    const shop = await aShop('owner');
    const replies = await Promise.all(
      [shop.anna, shop.vera].map((by, turn) => shop[verb](by, ids[turn]!, { role: 'operator' })),
    );

    expect(replies.filter(({ statusCode }) => statusCode === 200)).toHaveLength(1);
    expect((await shop.roles()).filter((role) => role === 'owner')).toHaveLength(1);
  });
});

test('an owner who is demoted while her new colleague is hashed adds nobody', async () => {
  const { server, anna, vera, patch, roles } = await aShop('owner');
  jest.mocked(passwords.hashPassword).mockImplementationOnce(async () => {
    await patch(anna, 2, { role: 'operator' });
    return 'hash';
  });

  const reply = await server.post(
    '/api/operators',
    { name: 'Глеб', password: PASSWORD, role: 'owner' },
    vera,
  );

  expectFailure(reply, 403, 'forbidden');
  expect(await roles()).toEqual(['owner', 'operator']);
});

test("one account's flood of new passwords holds up neither sign-ins nor a colleague", async () => {
  const hashes = new HashQueue();
  jest.mocked(passwords.hashPassword).mockImplementationOnce(() => new Promise(() => undefined));
  const flood = Array.from({ length: 40 }, () =>
    hashes.hash(PASSWORD, 1).catch(({ code }) => code),
  );

  expect(await flood.at(-1)).toBe('rate_limited');
  expect(await hashes.hash(PASSWORD, 2)).toMatch(/^scrypt/);
  expect([hashes.isFull, await hashes.inTurn(() => 'checked')]).toEqual([false, 'checked']);
});
