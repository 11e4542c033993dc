import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { OWN_INSTALL } from '../../src/tooling/setup/install.js';
import { fromRoot, readJson, root } from '../../src/tooling/setup/project.js';

/** The package as npm would install it: its tarball, beside its production dependencies alone. */
function install(folder: string) {
  // The build is the one under test, and other journeys are being served from it.
  const env = { ...process.env, [OWN_INSTALL]: '1' };
  const pack = `npm pack --ignore-scripts --silent --pack-destination "${folder}"`;
  execSync(pack, { cwd: root, env });
  execSync(`tar -xzf ${readdirSync(folder)[0]}`, { cwd: folder });
  const manifest = readJson(join(folder, 'package/package.json'));
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(fromRoot('node_modules', name), link, 'junction');
  }
  cpSync(join(folder, 'package/.env.example'), join(folder, '.env'));
  return join(folder, 'package', manifest.bin.prilavok);
}

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  baseURL: async ({}, provide) => {
    const cwd = mkdtempSync(join(tmpdir(), 'prilavok-'));
    const server = spawn(process.execPath, [install(cwd)], {
      cwd,
      env: { PORT: '0' },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const ended = once(server, 'close');
    const [output] = await Promise.race([once(server.stdout, 'data'), ended]);
    await provide(/http:\/\/localhost:\d+/.exec(String(output))?.[0]);
    server.kill();
    await ended;
    rmSync(cwd, { recursive: true });
  },
});

test('the tarball serves the inbox, the site chat and the API', async ({ page, request }) => {
  const get = async (path: string) => (await request.get(path)).json();
  const { version } = readJson(fromRoot('package.json'));

  expect(await get('/api/health')).toEqual({ status: 'ok', version });
  expect(await get('/api/openapi.json')).toMatchObject({ info: { version } });
  const { icons } = await get('/manifest.webmanifest');
  for (const path of ['/service-worker.js', ...icons.map(({ src }: { src: string }) => src)]) {
    await expect(await request.get(path)).toBeOK();
  }
  const [chat] = await get('/api/chats');
  await page.goto('/');
  await expect(page.getByText(chat.name).first()).toBeVisible();
  await page.goto('/chat');
  await expect(page.getByRole('textbox').first()).toBeVisible();
});
