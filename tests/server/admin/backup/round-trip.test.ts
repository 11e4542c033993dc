import { randomBytes } from 'node:crypto';
import fs, {
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { restoreCommand } from '../../../../src/server/admin/backup/commands';
import { createBackup } from '../../../../src/server/admin/backup/create';
import { restoreBackup } from '../../../../src/server/admin/backup/restore';
import { lastSeq } from '../../../../src/server/platform/journal';
import type { Db } from '../../../../src/server/shop/schema/tables';
import { anAccount, aSignedIn, signIn } from '../../../support/server/accounts';
import { afterTest, aTempFolder } from '../../../support/server/cleanup';
import { contentsOf } from '../../../support/server/folder-contents';
import { imported } from '../../../support/server/price-lists';
import { aServer, bodyOf } from '../../../support/server/test-server';

async function aShop() {
  const server = await aServer({ sampleData: true, rateLimits: false, newChatAi: false });
  const chat = await server.aChat({ name: 'Алёна', content: 'Есть пионы? 🌸' });
  const { dataDir } = server.settings;
  const files = join(dataDir, 'files');
  mkdirSync(join(files, 'ab'), { recursive: true });
  writeFileSync(join(files, 'ab', `${'букет '.repeat(15)}.jpg`), randomBytes(300_000));
  writeFileSync(join(files, 'zeros'), Buffer.alloc(2_000_000));
  writeFileSync(join(files, 'empty'), '');
  const options = { dataDir, file: join(aTempFolder(), 'копия.tar.gz'), now: server.now };
  return { server, chat, files, options };
}

/** Every row of every table, less the numbers that a restore changes on purpose. */
async function rowsOf(db: Db) {
  const tables = await sql<{ name: string }>`
    SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('changes', 'sqlite_sequence')`.execute(
    db,
  );
  const all: Record<string, object[]> = {};
  for (const { name } of tables.rows) {
    const { rows } = await sql<object>`SELECT * FROM ${sql.id(name)}`.execute(db);
    all[name] = rows.map((row) => ({ ...row, version: null, revision: null, restored_at: null }));
  }
  return all;
}

async function restoredElsewhere(options: { file: string; now: number }) {
  const dataDir = join(aTempFolder(), 'new', 'data');
  await restoreBackup({ ...options, dataDir, force: false });
  return aServer({ dataDir });
}

test('a backup made amid writes restores one moment of every table, and every file', async () => {
  const { server, chat, files, options } = await aShop();
  // Large enough for the copy to take several steps.
  await sql`CREATE TABLE ballast (b)`.execute(server.db);
  await sql`INSERT INTO ballast VALUES (hex(zeroblob(1000000)))`.execute(server.db);
  await chat.write('Первое');
  const moment = await rowsOf(server.db);

  let isDone = false;
  let written = 0;
  const backup = createBackup(options).finally(() => (isDone = true));
  const moments = [moment];
  while (!isDone) {
    await chat.write(`Сообщение ${++written}`);
    if (written < 20) moments.push(await rowsOf(server.db));
  }
  await backup;
  const restored = await restoredElsewhere(options);

  const rows = await rowsOf(restored.db);
  expect(rows).toEqual(moments[rows.messages!.length - moment.messages!.length]);
  expect((await rowsOf(server.db)).messages!.length).toBeGreaterThan(rows.messages!.length);
  expect(contentsOf(join(restored.settings.dataDir, 'files'))).toEqual(contentsOf(files));
  expect(statSync(options.file).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(options.file, '..'))).toEqual(['копия.tar.gz']);
});

test('a file that is listed but gone by the time it is read is left out', async () => {
  const { files, options } = await aShop();
  const others = contentsOf(files);
  symlinkSync(join(files, 'nowhere'), join(files, 'erased'));

  await createBackup(options);
  const restored = await restoredElsewhere(options);
  expect(contentsOf(join(restored.settings.dataDir, 'files'))).toEqual(others);
});

test('browsers that saw the lost writes are reset, and their versions are outranked', async () => {
  const { server, chat, options } = await aShop();
  const record = { id: 'hours', title: 'Часы', content: 'С 9' };
  await bodyOf(server.post('/api/knowledge', record));
  await createBackup(options);
  const atBackup = await lastSeq(server.db);
  await bodyOf(server.patch('/api/knowledge/hours', { content: 'С 10' }));
  const lost = await chat.write('Потеряется');
  const atLoss = await lastSeq(server.db);

  const restored = await restoredElsewhere(options);
  const versions = [await restored.chat(chat.id), ...(await restored.messages(chat.id))];
  for (const { version } of versions) expect(version).toBeGreaterThan(atLoss);
  const edit = { content: 'С 11', version: atBackup + 1 };
  expect((await restored.patch('/api/knowledge/hours', edit)).statusCode).toBe(409);

  for (const text of ['Раз', 'Два', 'Три']) {
    expect((await restored.reply(chat.id, text)).position).toBeGreaterThan(Number(lost.id));
  }
  const seq = await lastSeq(restored.db);
  const firstFrame = async (since: number) =>
    (await restored.connect(`/api/live?since=${since}`)).next();
  for (const since of [0, atBackup, atLoss]) {
    expect(await firstFrame(since)).toEqual({ type: 'reset', seq });
  }
  expect(await firstFrame(seq - 1)).toMatchObject({ type: 'changes', seq });
});

test('a restore signs everybody out, and names the accounts that are back', async () => {
  const { server, options } = await aShop();
  const before = await aSignedIn(server, 'Анна');
  await anAccount(server, 'Вера');
  await createBackup(options);
  const log = jest.spyOn(console, 'log').mockImplementation();
  afterTest(() => log.mockRestore());

  const dataDir = aTempFolder();
  await restoreCommand({ file: options.file, force: false }, { ...server.settings, dataDir });
  expect(log).toHaveBeenCalledWith(expect.stringContaining('операторы: Анна, Вера.'));
  const restored = await aServer({ dataDir });
  expect((await restored.get('/api/chats', before)).statusCode).toBe(401);
  expect((await restored.get('/api/chats', await signIn(restored))).statusCode).toBe(200);
});

describe('over existing data', () => {
  async function aStoppedShop() {
    const { options } = await aShop();
    await createBackup(options);
    const dataDir = aTempFolder();
    mkdirSync(join(dataDir, 'files'));
    for (const name of ['prilavok.db', 'prilavok.db-wal', 'files/old', 'prilavok.lock', '.env']) {
      writeFileSync(join(dataDir, name), name === 'prilavok.lock' ? '' : name);
    }
    return { ...options, dataDir, before: contentsOf(dataDir) };
  }

  test('nothing changes without --force', async () => {
    const shop = await aStoppedShop();

    await expect(restoreBackup({ ...shop, force: false })).rejects.toThrow('--force');
    expect(contentsOf(shop.dataDir)).toEqual(shop.before);
  });

  test('--force keeps the replaced data aside, damaged or not', async () => {
    const shop = await aStoppedShop();

    const { aside } = await restoreBackup({ ...shop, force: true });
    expect(shop.before).toMatchObject(contentsOf(aside!));
    expect(readdirSync(aside!)).toEqual(['files', 'prilavok.db', 'prilavok.db-wal']);
    expect(readdirSync(join(shop.dataDir, 'files'))).toEqual(['ab', 'empty', 'zeros']);
    expect(readFileSync(join(shop.dataDir, '.env'), 'utf8')).toBe('.env');
  });

  test.each([1, 3, 5])('a failure of move %i of the five undoes the others', async (failing) => {
    const shop = await aStoppedShop();
    const { renameSync } = fs;
    let moves = 0;
    const spy = jest.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (++moves === failing) throw Object.assign(new Error(), { code: 'EACCES' });
      renameSync(from, to);
    });
    afterTest(() => spy.mockRestore());

    await expect(restoreBackup({ ...shop, force: true })).rejects.toThrow('не хватает прав');
    expect(contentsOf(shop.dataDir)).toEqual(shop.before);
  });
});

describe('a restored catalogue', () => {
  async function afterAnImport() {
    const { server, options } = await aShop();
    const { path } = await imported(server, 'Товар;Цена\nЛотос;150\nЛютик;90');
    const [lotus] = await bodyOf<{ id: string }[]>(server.get('/api/products?q=Лотос'));
    await bodyOf(server.patch(`/api/products/${lotus!.id}`, { description: 'Белый' }));
    await createBackup(options);
    return { restored: await restoredElsewhere(options), path };
  }

  test('takes a price list that reprices it', async () => {
    const { restored } = await afterAnImport();
    const { result } = await imported(restored, 'Товар;Цена\nЛотос;200\nЛютик;100');
    expect(result).toMatchObject({ added: 0, changed: 2 });
  });

  test('keeps a product that was edited, when the import that added it is undone', async () => {
    const { restored, path } = await afterAnImport();
    expect(await bodyOf(restored.post(`${path}/undo`))).toEqual({
      removed: 1,
      restored: 0,
      kept: 1,
    });
  });
});
