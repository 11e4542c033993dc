import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import type { InjectOptions } from 'fastify';
import type { WireBackup, WireData } from '../../../src/contract/data';
import { restoreBackup } from '../../../src/server/admin/backup/restore';
import { ABANDONED_MS } from '../../../src/server/admin/data-routes';
import { aSignedIn } from '../../support/server/accounts';
import { until } from '../../support/server/assistant-shop';
import { aTempFolder } from '../../support/server/cleanup';
import { startInlineWorker } from '../../support/server/inline-workers';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

afterEach(() => jest.restoreAllMocks());

async function aShop(photoBytes = 1_000) {
  const server = await aServer();
  const { dataDir } = server.settings;
  /** The upkeep worker's tasks so far. Each waits for `before`. */
  const worker = { tasks: [] as string[], before: async (): Promise<unknown> => null };
  server.startWorker = (job, ...rest) => {
    const real = startInlineWorker(job, ...rest);
    const run = async (task, input, limits) => {
      worker.tasks.push(task);
      await worker.before();
      return real.run(task, input, limits);
    };
    return job === 'upkeep' ? { ...real, run } : real;
  };
  await server.restart();
  const photo = randomBytes(photoBytes);
  mkdirSync(join(dataDir, 'files/ab'), { recursive: true });
  writeFileSync(join(dataDir, 'files/ab/photo'), photo);

  const ask = (by?: InjectOptions) =>
    bodyOf<WireBackup>(server.post('/api/backups', undefined, by));
  async function outcomeOf(id: string, by?: InjectOptions) {
    const poll = () => server.get(`/api/backups/${id}`, by);
    await until(async () => (await poll()).json().state !== 'preparing');
    return poll();
  }
  return {
    server,
    worker,
    photo,
    ask,
    outcomeOf,
    async prepare(by?: InjectOptions) {
      const { id } = await ask(by);
      await bodyOf(outcomeOf(id, by));
      return `/api/backups/${id}/file`;
    },
    /** Returns what lets the worker go on. */
    holdWorker() {
      let release: (value?: unknown) => void;
      const held = new Promise((resolve) => (release = resolve));
      worker.before = () => held;
      return release!;
    },
    data: () => bodyOf<WireData>(server.get('/api/data')),
    litter: () => readdirSync(dataDir).filter((name) => name.startsWith('.')),
  };
}

test('a downloaded backup restores, is given once, and leaves nothing', async () => {
  const { server, photo, prepare, litter } = await aShop();
  await server.aChat({ content: 'Нужны пионы' });
  const url = await prepare();
  expect(litter()).toEqual([]);

  const { headers, rawPayload } = await server.get(url);
  expect(headers).toMatchObject({
    'content-disposition': 'attachment; filename="prilavok-2026-03-07-1200.tar.gz"',
    'content-length': String(rawPayload.length),
    'cache-control': 'no-store',
  });
  expectFailure(await server.get(url), 404, 'backup_not_found');

  const [dataDir, file] = [aTempFolder(), join(aTempFolder(), 'shop.tar.gz')];
  writeFileSync(file, rawPayload);
  await restoreBackup({ dataDir, file, force: false, now: server.now });
  expect(readFileSync(join(dataDir, 'files/ab/photo')).equals(photo)).toBe(true);
  await server.restart({ dataDir });
  expect(await server.messages((await server.chats())[0]!.id)).toMatchObject([
    { content: 'Нужны пионы' },
  ]);
});

test('one is prepared at a time: its owner rejoins it, and another is told to wait', async () => {
  const { server, worker, ask, holdWorker, outcomeOf } = await aShop();
  const [anna, vera] = [await aSignedIn(server), await aSignedIn(server, 'Вера')];
  const release = holdWorker();
  const { id } = await ask(anna);

  expect(await ask(anna)).toEqual({ id, state: 'preparing' });
  expectFailure(await server.post('/api/backups', undefined, vera), 409, 'backup_busy');
  expectFailure(await server.get(`/api/backups/${id}/file`, anna), 409, 'backup_busy');
  release();
  await outcomeOf(id, anna);
  expect(worker.tasks).toEqual(['createBackup']);
  expect((await ask(anna)).id).not.toBe(id);
});

test('a compaction that falls due meanwhile holds no write while it waits', async () => {
  const { server, worker, ask, holdWorker } = await aShop();
  await server.erase((await server.aChat()).id);
  server.now += 24 * 3_600_000;
  const release = holdWorker();
  await ask();
  await until(() => worker.tasks.length > 0);
  server.app.running.upkeep.start();

  await server.aChat();
  await server.aChat();
  expect(worker.tasks).toEqual(['createBackup']);
  release();
  await until(() => worker.tasks.includes('compact'));
});

test('a failure is told with its cause, leaves nothing, and lets the next one be made', async () => {
  const { server, worker, ask, outcomeOf, prepare, litter } = await aShop();
  worker.before = async () => {
    mkdirSync(join(server.settings.dataDir, `..download-${'0'.repeat(36)}-Ab12Cd`));
    throw new Error('Не удалось', { cause: { code: 'ENOSPC' } });
  };

  expectFailure(
    await outcomeOf((await ask()).id),
    500,
    'backup_failed',
    /^На диске не хватает места\.$/,
  );
  expect(litter()).toEqual([]);
  worker.before = async () => null;
  await prepare();
});

test('one that nobody asks about is dropped', async () => {
  const { server, prepare } = await aShop();
  const timers = jest.spyOn(globalThis, 'setTimeout');
  const url = await prepare();

  timers.mock.calls.find(([, ms]) => ms === ABANDONED_MS)![0]();
  expectFailure(await server.get(url), 404, 'backup_not_found');
});

test.each(['breaks it off', 'is demoted'])('a download ends if its owner %s', async (how) => {
  const { server, prepare, litter } = await aShop(12_000_000);
  const [anna, vera] = [await aSignedIn(server), await aSignedIn(server, 'Вера')];
  const askAsAnna = () => server.post('/api/backups', undefined, anna);
  const request = get((await server.address()) + (await prepare(vera)), vera);
  const [response] = await once(request, 'response');
  const ended = once(response, 'error');
  expectFailure(await askAsAnna(), 409, 'backup_busy');

  if (how === 'breaks it off') request.destroy();
  else
    await server.get('/api/operators/2', {
      ...anna,
      method: 'PATCH',
      payload: { role: 'operator' },
    });
  response.resume();

  expect(await ended).toMatchObject([{ code: 'ECONNRESET' }]);
  expect(litter()).toEqual([]);
  await until(async () => (await askAsAnna()).statusCode === 200);
});

test("tells the room taken, and the daily backup's failure until one is made", async () => {
  const { server, worker, data, litter } = await aShop();
  writeFileSync(join(server.settings.dataDir, `.download-${'0'.repeat(36)}`), 'half');
  worker.before = () => Promise.reject(Object.assign(new Error(), { code: 'EACCES' }));
  server.app.running.upkeep.start();
  await until(async () => (await data()).dailyBackup.failure);
  await server.restart();

  expect(litter()).toEqual([]);
  expect((await data()).dailyBackup).toEqual({
    enabled: true,
    last: null,
    failure: { at: '2026-03-07T09:00:00.000Z', cause: 'Не хватает прав.' },
  });

  worker.before = async () => null;
  server.app.running.upkeep.start();
  await until(async () => !(await data()).dailyBackup.failure);
  await server.restart({ dailyBackup: false });
  const { bytes, dailyBackup } = await data();
  expect(dailyBackup).toMatchObject({ enabled: false, last: { bytes: bytes.backups } });
  expect(bytes.files).toBe(1_000);
  expect(Math.min(bytes.database, bytes.backups, bytes.free)).toBeGreaterThan(1_000);
});
