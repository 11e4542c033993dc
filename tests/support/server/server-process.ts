import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { bundleCommand } from './bundle';
import { afterTest, aTempFolder } from './cleanup';

const installed = mkdtempSync(join(tmpdir(), 'prilavok-'));
const main = join(installed, 'server/main.mjs');

beforeAll(async () => {
  symlinkSync(resolve('node_modules'), join(installed, 'node_modules'), 'junction');
  await bundleCommand('src/server/main.ts', dirname(main));
});
afterAll(() => rmSync(installed, { recursive: true }));

/** Starts the `prilavok` command, built from the source, and kills it when the test ends. */
export function run({ cwd = aTempFolder(), env = {}, args = [] as string[], maxFileBlocks = 0 }) {
  const limit = maxFileBlocks
    ? ['/bin/sh', '-c', `ulimit -f ${maxFileBlocks}; exec "$@"`, 'sh']
    : [];
  const [program, ...rest] = [...limit, process.execPath, main, ...args];
  const child = spawn(program!, rest, { cwd, env: { PORT: '0', ...env } });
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
    output,
    async api() {
      await Promise.race([once(child.stdout, 'data'), ended]);
      const port = /http:\/\/localhost:(\d+)/.exec(output.stdout)?.[1];
      if (!port) throw new Error(`The server did not start: ${output.stderr}`);
      return `http://127.0.0.1:${port}/api`;
    },
  };
}
