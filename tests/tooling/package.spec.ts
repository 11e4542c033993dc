import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test as base, type APIResponse } from '@playwright/test';
import type { Job } from '../../src/server/platform/worker';
import { OWN_INSTALL } from '../../src/tooling/setup/install.js';
import { fromRoot, readJson, root } from '../../src/tooling/setup/project.js';
import { serveHostSite, widgetOf } from '../e2e/support/host-site';

const PRICES = 'Название;Цена\nРоза;150\nПион;400';
const ANSWERS = 'Вопрос;Ответ\nЕсть парковка?;Да, во дворе';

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

test('the tarball serves the inbox, its help, the widget and the API', async ({
  page,
  request,
  baseURL,
}) => {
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

  await page.goto('/help-owner.html');
  await expect(page.getByRole('img').first()).not.toHaveJSProperty('naturalWidth', 0);

  const site = await serveHostSite(baseURL!);
  const { launcher, field } = widgetOf(page);
  await page.goto(site.url);
  await launcher.click();
  await expect(field).toBeVisible();
  await site.close();
});

test('the tarball’s workers find their code and their packages', async ({ request }) => {
  const ok = async (reply: Promise<APIResponse>) => {
    await expect(await reply).toBeOK();
    return reply;
  };
  const bytes = async (path: string) => (await ok(request.get(path))).body();
  const get = async (path: string) => (await ok(request.get(path))).json();
  const post = async (path: string, data = {}) => (await ok(request.post(path, { data }))).json();
  const upload = async (path: string, buffer: Buffer) => {
    const file = { name: 'file', mimeType: 'application/octet-stream', buffer };
    return (await ok(request.post(path, { multipart: { file } }))).json();
  };
  const [chat] = await get('/api/chats');

  const previews: Record<string, string> = {};
  // Keyed by job, so that a new one does not compile until it is tried here.
  const trials: Record<Job, () => Promise<unknown>> = {
    assistant: () => post('/api/assistant/preview', { text: 'Сколько стоит доставка?' }),
    insight: () => get('/api/assistant/conflicts'),
    pictures: async () => upload(`/api/chats/${chat.id}/uploads`, await bytes('/icon-192.png')),
    async priceLists() {
      previews.prices = (await upload('/api/products/imports', Buffer.from(PRICES))).id;
    },
    productImport: () => post(`/api/products/imports/${previews.prices}/apply`),
    async guideImport() {
      previews.guide = (await upload('/api/guide/imports', Buffer.from(ANSWERS))).id;
    },
    guideWrite: () => post(`/api/guide/imports/${previews.guide}/apply`),
    async bulk() {
      const bulk = { selection: {}, change: { type: 'add', sum: 10 } };
      const { revision } = await post('/api/products/bulk/preview', bulk);
      await post('/api/products/bulk', { ...bulk, revision });
    },
    orderExport: () => bytes('/api/orders/export'),
    unindex: () => ok(request.delete(`/api/chats/${chat.id}`)),
    async upkeep() {
      const { id } = await post('/api/backups');
      await expect.poll(() => get(`/api/backups/${id}`)).toMatchObject({ state: 'ready' });
    },
  };
  for (const [job, trial] of Object.entries(trials)) await test.step(job, trial);
});
