import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { operatorCommand } from '../../../src/server/admin/operator-command';
import { anAccount, aSignedIn, PASSWORD, signIn, trySignIn } from '../../support/server/accounts';
import { aTempFolder } from '../../support/server/cleanup';
import { aServer, expectFailure } from '../../support/server/test-server';

async function run(dataDir: string, args: string, input = '', isTTY = false) {
  const stdout = new PassThrough();
  const stdin = Object.assign(new PassThrough().end(input), { isTTY });
  const terminal = { stdin, stdout, stderr: stdout };
  await operatorCommand(args.split(' '), { dataDir, extendedApi: true }, terminal);
  return String(stdout.read());
}

test('the first account closes a running server, and removing the last leaves it closed', async () => {
  const server = await aServer();
  const { dataDir } = server.settings;
  const nameless = await server.connect('/api/live');

  await run(dataDir, 'add Анна --password-stdin', `${PASSWORD}\r\n`);
  expect(await nameless.closeCode).toBe(4401);
  expect(await run(dataDir, 'list')).toBe('Анна\n');
  const own = await signIn(server);
  const live = await server.connect('/api/live', own);

  expect(await run(dataDir, 'remove анна')).toMatch('последней');
  expect(await live.closeCode).toBe(4401);
  await server.restart();
  expectFailure(await server.get('/api/chats'), 401, 'unauthorized');
  await anAccount(server);
  expectFailure(await server.get('/api/chats', own), 401, 'unauthorized');
});

test("a password typed at a terminal is not shown, and ends only its owner's sessions", async () => {
  const server = await aServer();
  const [anna, vera] = [await aSignedIn(server), await aSignedIn(server, 'Вера')];
  const live = await server.connect('/api/live', anna);

  const typed = 'белая сирень\rбелая сирень\r';
  expect(await run(server.settings.dataDir, 'password Анна', typed, true)).not.toMatch('сирень');
  expect(await live.closeCode).toBe(4401);
  expectFailure(await trySignIn(server, 'Анна'), 401, 'wrong_credentials');
  expect((await trySignIn(server, 'Анна', 'белая сирень')).statusCode).toBe(200);
  expect((await server.get('/api/chats', vera)).statusCode).toBe(200);
});

test('an account is an owner unless given a role, and a shop left without one is told', async () => {
  const server = await aServer();
  const { dataDir } = server.settings;
  await run(dataDir, 'add Анна --password-stdin', PASSWORD);

  expect(await run(dataDir, 'add --role operator Вера --password-stdin', PASSWORD)).not.toMatch(
    'владельца',
  );
  expect(await server.db.selectFrom('operators').select(['name', 'role']).execute()).toEqual([
    { name: 'Анна', role: 'owner' },
    { name: 'Вера', role: 'operator' },
  ]);
  expect(await run(dataDir, 'remove Анна')).toMatch('нет владельца');
});

test.each([
  ['add АННА --password-stdin', PASSWORD, false, 'занято'],
  ['add Вера --password-stdin', 'мало', false, 'от 8'],
  ['add Вера --password-stdin', `${PASSWORD}\n${PASSWORD}`, false, 'одной строкой'],
  ['add Ве\u200Bра --password-stdin', PASSWORD, false, 'невидимых'],
  ['add Вера', PASSWORD, false, '--password-stdin'],
  ['add Вера', `${PASSWORD}\rдругой\r`, true, 'не совпадают'],
  ['add Вера', '\u0003', true, 'прерван'],
  ['add Вера Петрова', '', false, 'кавычки'],
  ['add --password=secret', '', false, 'Ожидается'],
  ['add Вера --role admin', '', false, 'Ожидается'],
  ['add Вера --role', '', false, 'Ожидается'],
  ['remove Анна --role operator', '', false, 'Ожидается'],
  ['rename Анна', '', false, 'Ожидается'],
  ['remove Вера', '', false, '«Вера» нет'],
  ['password Вера --password-stdin', PASSWORD, false, '«Вера» нет'],
])('operator %s with %j changes nothing', async (args, input, isTTY, hint) => {
  const server = await aServer();
  await anAccount(server);

  await expect(run(server.settings.dataDir, args, input, isTTY)).rejects.toThrow(hint);
  expect(await run(server.settings.dataDir, 'list')).toBe('Анна\n');
});

test('a mistyped data folder is not created by looking into it', async () => {
  const dataDir = join(aTempFolder(), 'dta');

  expect(await run(dataDir, 'list')).toMatch('нет базы данных');
  await expect(run(dataDir, 'remove Анна')).rejects.toThrow('DATA_DIR');
  expect(existsSync(dataDir)).toBe(false);
});
