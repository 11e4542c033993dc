import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { until } from '../../support/server/assistant-shop';
import { afterTest, aTempFolder } from '../../support/server/cleanup';
import { run } from '../../support/server/server-process';
import { aSocket } from '../../support/server/test-socket';

// A test here may start ten processes.
jest.setTimeout(120_000);

const refusal = (line: string) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^.*${line}.*\\n$`)),
});

test.each(['SIGTERM', 'SIGINT'] as const)(
  'says where it is, and stops cleanly on %s with a tab open',
  async (signal) => {
    const cwd = aTempFolder();
    const server = run({ cwd, env: { DAILY_BACKUP: 'off' } });
    const tab = await aSocket(`${await server.api()}/live`);
    await tab.next();
    tab.socket.pause();

    const dataDir = join(realpathSync(cwd), 'data');
    const stdout = expect.stringContaining(dataDir);
    expect(await server.kill(signal)).toEqual({ code: 0, stdout, stderr: '' });
    expect(readdirSync(dataDir)).toEqual(['prilavok.db', 'prilavok.lock', 'reserve']);
  },
);

const headers = { 'content-type': 'application/json' };
const read = async (url: string) => (await fetch(url)).json();
const post = (url: string, body: object) =>
  fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });

test('SIGTERM lets a request that has begun finish', async () => {
  const cwd = aTempFolder();
  const server = run({ cwd });
  const api = await server.api();
  const [chat] = await read(`${api}/chats`);
  const slow = request(`${api}/messages`, {
    method: 'POST',
    agent: false,
    headers: { ...headers, expect: '100-continue' },
  });
  await once(slow, 'continue');

  const ended = server.kill('SIGTERM');
  await until(() => server.output.stdout.includes('Stopping'));
  slow.end(JSON.stringify({ chatId: chat.id, content: 'Успели' }));
  const [response] = await once(slow, 'response');
  expect(response.resume().statusCode).toBe(200);
  expect(await ended).toMatchObject({ code: 0, stderr: '' });

  const after = await read(`${await run({ cwd }).api()}/chats/${chat.id}`);
  expect(after.last_message).toBe('Успели');
});

test('at the limit on file size, it keeps what it acknowledged, and starts, reads and erases', async () => {
  const cwd = aTempFolder();
  const server = run({ cwd, maxFileBlocks: 2_000 });
  const api = await server.api();
  const [chat] = await read(`${api}/chats`);
  const kept = await read(`${api}/chats/${chat.id}/messages`);
  const send = () => post(`${api}/messages`, { chatId: chat.id, content: 'я'.repeat(16_000) });

  let response;
  while ((response = await send()).ok) kept.push(await response.json());
  expect([response.status, (await response.json()).error]).toEqual([507, 'storage_full']);
  expect(await read(`${api}/chats/${chat.id}/messages`)).toEqual(kept);
  expect((await fetch(`${api}/health`)).status).toBe(507);
  await server.kill('SIGKILL');

  const restarted = await run({ cwd, maxFileBlocks: 2_000 }).api();
  expect(await read(`${restarted}/chats/${chat.id}/messages`)).toEqual(kept);
  expect((await fetch(`${restarted}/chats/${chat.id}`, { method: 'DELETE' })).status).toBe(200);
});

test('a running server admits backup and operator, but no second server or restore', async () => {
  const cwd = aTempFolder();
  const stdout = expect.stringContaining(join(realpathSync(cwd), 'data'));
  const command = (...args: string[]) => run({ cwd, args }).ended;
  const server = run({ cwd });
  const api = await server.api();
  const before = await read(`${api}/knowledge`);

  expect(await command()).toEqual(refusal('уже работает'));
  expect(await command('operator', 'list')).toEqual({ code: 0, stdout, stderr: '' });
  expect(await command('backup', 'a.tar.gz')).toEqual({ code: 0, stdout, stderr: '' });
  await post(`${api}/knowledge`, { title: 'Лишнее', content: 'После копии' });
  const restore = () => command('restore', '--force', 'a.tar.gz');
  expect(await restore()).toEqual({ ...refusal('уже работает'), stdout });
  expect(await read(`${api}/knowledge`)).toHaveLength(before.length + 1);

  await server.kill('SIGKILL');
  for (const args of [
    ['backup', 'b.tar.gz'],
    ['restore', '--force', 'a.tar.gz'],
  ]) {
    const cramped = await run({ cwd, args, maxFileBlocks: 100 }).ended;
    expect(cramped).toEqual({ ...refusal('(не хватает места|свободное место)'), stdout });
  }
  expect(await restore()).toEqual({ code: 0, stdout, stderr: '' });
  expect(await read(`${await run({ cwd }).api()}/knowledge`)).toEqual(
    before.map((record: object) => ({ ...record, version: expect.any(Number) })),
  );
});

test('makes a daily backup, and only logs a failure to', async () => {
  const [sound, blocked] = [aTempFolder(), aTempFolder()];
  const backups = join(sound, 'data/backups');
  await run({ cwd: sound }).api();
  await until(
    () => existsSync(backups) && readdirSync(backups).some((name) => name.startsWith('daily-')),
  );

  mkdirSync(join(blocked, 'data'));
  writeFileSync(join(blocked, 'data/backups'), '');
  const server = run({ cwd: blocked });
  const api = await server.api();
  await until(() => server.output.stderr.includes('Daily backup failed'));
  expect((await fetch(`${api}/chats`)).status).toBe(200);
});

test('an acknowledged message survives SIGKILL', async () => {
  const cwd = aTempFolder();
  const first = run({ cwd });
  const api = await first.api();
  const [chat] = await (await fetch(`${api}/chats`)).json();
  const response = await fetch(`${api}/messages`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ chatId: chat.id, content: 'Соберём' }),
  });
  const sent = await response.json();
  await first.kill('SIGKILL');

  const after = await fetch(`${await run({ cwd }).api()}/chats/${chat.id}/messages?limit=1`);
  expect(await after.json()).toEqual([sent]);
});

describe('refuses to start in one line', () => {
  test('on a taken port', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    afterTest(() => other.close());
    await once(other, 'listening');
    const PORT = String((other.address() as AddressInfo).port);

    expect(await run({ env: { PORT } }).ended).toEqual(refusal(`Порт ${PORT} занят`));
  });

  test('on a data folder that cannot be written', async () => {
    const cwd = aTempFolder();
    // Permissions would not stop root; a file in the way stops anyone.
    writeFileSync(join(cwd, 'file'), '');

    const { ended } = run({ cwd, env: { DATA_DIR: 'file/data' } });
    expect(await ended).toEqual(refusal('Не удалось записать в папку с данными .+file.data'));
  });

  test('on a wrong setting in .env, creating nothing', async () => {
    const cwd = aTempFolder();
    writeFileSync(join(cwd, '.env'), 'SAMPLE_DATA=нет');

    expect(await run({ cwd }).ended).toEqual(refusal('SAMPLE_DATA'));
    expect(readdirSync(cwd)).toEqual(['.env']);
  });

  test.each([
    ['--prot', '"--prot"'],
    ['backup', 'Укажите файл'],
    ['backup a --force', '"--force"'],
    ['restore a b', '"b"'],
  ])('on the arguments %s', async (line, words) => {
    expect(await run({ args: line.split(' ') }).ended).toEqual(refusal(`${words}.+--help`));
  });
});

test.each([
  ['--version', `${version}\n`],
  ['--help', expect.stringContaining('.env.example')],
])('%s answers without starting', async (flag, stdout) => {
  const cwd = aTempFolder();

  expect(await run({ cwd, args: [flag] }).ended).toEqual({ code: 0, stdout, stderr: '' });
  expect(readdirSync(cwd)).toEqual([]);
});
