import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { restoreBackup } from '../../../src/server/admin/backup/restore';
import { createUpkeep } from '../../../src/server/admin/upkeep';
import { until } from '../../support/server/assistant-shop';
import { afterTest, aTempFolder } from '../../support/server/cleanup';
import { tracesIn } from '../../support/server/folder-contents';
import { aServer } from '../../support/server/test-server';

const on = (day: number) => `daily-2026-03-0${day}.tar.gz`;

async function aShop(...present: string[]) {
  const server = await aServer();
  const { settings } = server;
  const folder = join(settings.dataDir, 'backups');
  mkdirSync(folder);
  for (const name of present) writeFileSync(join(folder, name), name);
  // Already 9 March in Moscow.
  const clock = { now: Date.parse('2026-03-08T21:30:00Z') };
  const faults: unknown[] = [];
  function start(startWorker = server.startWorker) {
    const timers = jest.spyOn(globalThis, 'setInterval');
    const { start, ...upkeep } = createUpkeep({
      ...settings,
      ...server.app.running,
      db: server.db,
      startWorker,
      now: () => clock.now,
      onFault: (e) => faults.push(e),
    });
    start();
    const anHourLater = timers.mock.lastCall![0];
    timers.mockRestore();
    afterTest(upkeep.stop);
    return { ...upkeep, anHourLater };
  }
  return { server, folder, clock, faults, start };
}

test("keeps the last seven by the shop's calendar, and the owner's own files", async () => {
  const shop = await aShop(...[1, 2, 3, 4, 5, 6, 7, 8].map(on), 'моя.tar.gz', `.${on(8)}-Ab12Cd`);
  shop.start();

  await until(() => [1, 2].every((day) => !existsSync(join(shop.folder, on(day)))));
  expect(readdirSync(shop.folder)).toEqual([...[3, 4, 5, 6, 7, 8, 9].map(on), 'моя.tar.gz']);
  const options = { dataDir: aTempFolder(), file: join(shop.folder, on(9)), force: false, now: 0 };
  expect(await restoreBackup(options)).toMatchObject({ createdAt: '2026-03-08T21:30:00.000Z' });
});

test('makes one a day, however often the server starts', async () => {
  const shop = await aShop(on(9));
  const { anHourLater } = shop.start();
  await new Promise(setImmediate);
  shop.clock.now += 24 * 3_600_000;
  anHourLater();

  await until(() => existsSync(join(shop.folder, 'daily-2026-03-10.tar.gz')));
  expect(readFileSync(join(shop.folder, on(9)), 'utf8')).toBe(on(9));
});

test('reports a failure and tries again', async () => {
  const shop = await aShop();
  rmSync(shop.folder, { recursive: true });
  writeFileSync(shop.folder, '');
  const { anHourLater } = shop.start();
  await until(() => shop.faults.length > 0);

  rmSync(shop.folder);
  anHourLater();
  await until(() => existsSync(join(shop.folder, on(9))));
  expect(shop.faults).toEqual([expect.objectContaining({ code: 'EEXIST' })]);
});

test('a stop abandons the backup under way, quietly and without litter', async () => {
  const shop = await aShop(on(8));
  await shop.start().stop();

  expect([readdirSync(shop.folder), shop.faults]).toEqual([[on(8)], []]);
});

describe('after an erasure', () => {
  const WORDS = ['дирижабл'];

  /** With `secure_delete` off, all of the chat is left as stray copies. */
  async function aShopWithStrays() {
    const shop = await aShop(on(9));
    const { server, clock } = shop;
    server.now = clock.now;
    await sql`PRAGMA secure_delete = OFF`.execute(server.db);
    await server.erase((await server.aChat({ content: 'Где дирижабль? '.repeat(1_000) })).id);
    const isDue = async () =>
      (await server.db.selectFrom('shop').selectAll().executeTakeFirst()).erased_at !== null;
    return { ...shop, isDue };
  }

  it.each([
    ['at four in the morning', 4],
    ['within a day, if the night was missed', 23],
  ])('stray copies go %s', async (_, hours) => {
    const { server, clock, start, isDue, faults } = await aShopWithStrays();
    await start().stop();
    expect([tracesIn(server, WORDS), await isDue()]).toEqual([WORDS, true]);

    clock.now += hours * 3_600_000;
    start();

    await until(async () => !(await isDue()));
    expect([tracesIn(server, WORDS), faults]).toEqual([[], []]);
  });

  it('reads go on during the compaction, and writes wait for it', async () => {
    const { server, clock, start, isDue } = await aShopWithStrays();
    const chat = await server.aChat();
    let finish;
    clock.now += 4 * 3_600_000;
    start(() => ({
      run: () => new Promise((resolve) => (finish = resolve)),
      stop: () => finish(),
    }));
    await until(() => finish);

    const erased = server.erase(chat.id);
    expect(await server.messages(chat.id)).toHaveLength(1);
    expect(await server.chats()).toHaveLength(1);
    finish();

    await erased;
    expect([await server.chats(), await isDue()]).toEqual([[], true]);
  });
});
