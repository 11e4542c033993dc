import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, stop } from 'esbuild';
import { version } from '../../package.json';
import { afterTest, aTempFolder } from '../support/server/cleanup';
import { aSocket } from '../support/server/test-socket';

const installed = mkdtempSync(join(tmpdir(), 'prilavok-'));
const main = join(installed, 'server/main.mjs');

beforeAll(async () => {
  symlinkSync(resolve('node_modules'), join(installed, 'node_modules'), 'junction');
  await build({
    entryPoints: ['src/server/main.ts'],
    outfile: main,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  await stop();
});
afterAll(() => rmSync(installed, { recursive: true }));

function run({ cwd = aTempFolder(), env = {}, args = [] as string[] }) {
  const child = spawn(process.execPath, [main, ...args], { cwd, env: { PORT: '0', ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  const kill = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };
  afterTest(() => kill('SIGKILL'));

  return {
    ended,
    kill,
    async api() {
      await Promise.race([once(child.stdout, 'data'), ended]);
      const port = /http:\/\/localhost:(\d+)/.exec(output.stdout)?.[1];
      if (!port) throw new Error(`The server did not start: ${output.stderr}`);
      return `http://127.0.0.1:${port}/api`;
    },
  };
}

const refusal = (line: string) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^.*${line}.*\\n$`)),
});

test.each(['SIGTERM', 'SIGINT'] as const)(
  'says where it is, and stops cleanly on %s with a tab open',
  async (signal) => {
    const cwd = aTempFolder();
    const server = run({ cwd });
    const tab = await aSocket(`${await server.api()}/live`);
    await tab.next();
    tab.socket.pause();

    const dataDir = join(realpathSync(cwd), 'data');
    const stdout = expect.stringContaining(dataDir);
    expect(await server.kill(signal)).toEqual({ code: 0, stdout, stderr: '' });
    expect(readdirSync(dataDir)).toEqual(['prilavok.db']);
  },
);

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

  test('on an unknown argument', async () => {
    expect(await run({ args: ['--prot'] }).ended).toEqual(refusal('"--prot".+--help'));
  });
});

test.each([
  ['--version', `${version}\n`],
  ['--help', expect.stringContaining('DATA_DIR')],
])('%s answers without starting', async (flag, stdout) => {
  const cwd = aTempFolder();

  expect(await run({ cwd, args: [flag] }).ended).toEqual({ code: 0, stdout, stderr: '' });
  expect(readdirSync(cwd)).toEqual([]);
});
