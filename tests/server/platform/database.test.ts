import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { compiled } from '../../../src/server/platform/database/compiled';
import { migrate } from '../../../src/server/platform/database/migrate';
import { DATABASE_FILE } from '../../../src/server/platform/database/open';
import { openDatabase } from '../../../src/server/shop/database';
import { MIGRATIONS } from '../../../src/server/shop/schema/migrations';
import type { Db } from '../../../src/server/shop/schema/tables';
import { afterTest, aTempFolder } from '../../support/server/cleanup';
import { contentsOf } from '../../support/server/folder-contents';
import { aServer, expectFailure } from '../../support/server/test-server';

test('every commit is flushed to disk, on a reopened database too', async () => {
  const server = await aServer();
  await server.restart();

  expect((await sql`PRAGMA synchronous`.execute(server.db)).rows).toEqual([{ synchronous: 2 }]);
});

test('migrations run once each, and a failed one leaves nothing behind', () => {
  const sqlite = new Sqlite(join(aTempFolder(), DATABASE_FILE));
  afterTest(() => sqlite.close());
  const first = 'CREATE TABLE a (n); INSERT INTO a VALUES (1)';
  const second = 'INSERT INTO a VALUES (2)';
  const rows = () => sqlite.prepare('SELECT n FROM a').pluck().all();

  migrate(sqlite, [first]);
  expect(() => migrate(sqlite, [first, `${second}; nonsense`])).toThrow('syntax error');
  expect(rows()).toEqual([1]);
  migrate(sqlite, [first, second]);
  migrate(sqlite, [first, second]);
  expect(rows()).toEqual([1, 2]);
});

test('a database from a newer version is refused untouched', () => {
  const folder = aTempFolder();
  const file = join(folder, DATABASE_FILE);
  new Sqlite(file).exec(`PRAGMA user_version = ${MIGRATIONS.length + 1}`).close();
  const before = readFileSync(file);

  expect(() => openDatabase(folder)).toThrow('более новой версией');
  expect(readFileSync(file)).toEqual(before);
});

test('a file that is no database is refused untouched', () => {
  const folder = aTempFolder();
  const file = join(folder, DATABASE_FILE);
  writeFileSync(file, 'Список покупок');

  expect(() => openDatabase(folder)).toThrow(`${file} повреждён`);
  expect(readFileSync(file, 'utf8')).toBe('Список покупок');
});

test('a newer database that a killed server left with its log is refused untouched', () => {
  const [live, killed] = [aTempFolder(), aTempFolder()];
  const sqlite = new Sqlite(join(live, DATABASE_FILE));
  sqlite.exec(`PRAGMA journal_mode = WAL; PRAGMA user_version = ${MIGRATIONS.length + 1}`);
  for (const name of [DATABASE_FILE, `${DATABASE_FILE}-wal`]) {
    copyFileSync(join(live, name), join(killed, name));
  }
  sqlite.close();
  const before = contentsOf(killed);

  expect(() => openDatabase(killed)).toThrow('более новой версией');
  expect(contentsOf(killed)).toMatchObject(before);
});

test('a full disk gets 507 and tells no browser, and room mends it without a restart', async () => {
  const server = await aServer();
  const chat = await server.aChat();
  const tab = await server.connect('/api/live');
  await tab.next();
  const content = 'Пионы '.repeat(2_000).trim();

  // SQLite raises the limit to the file's present size.
  await sql`PRAGMA max_page_count = 1`.execute(server.db);
  expectFailure(await chat.post({ content, clientId: 'a' }), 507, 'storage_full');
  expectFailure(
    await server.post('/api/messages', { chatId: chat.id, content }),
    507,
    'storage_full',
  );
  expect(await server.messages(chat.id)).toHaveLength(1);

  await sql`PRAGMA max_page_count = 1000000`.execute(server.db);
  const sent = await server.reply(chat.id, 'Соберём');
  expect(await tab.next()).toMatchObject({
    changes: expect.arrayContaining([{ kind: 'message', message: sent }]),
  });
  await chat.write(content, 'a');
  expect(await server.messages(chat.id)).toHaveLength(3);
});

test('a compiled query is built once for each set of values, and takes each call’s own', async () => {
  const db = openDatabase(aTempFolder());
  afterTest(() => db.destroy());
  const build = jest.fn((db: Db, values: { token_hash: string; name?: string | null }) =>
    db
      .insertInto('site_visitors')
      .values({ ...values, created_at: 7 })
      .returning(['token_hash', 'name', 'created_at']),
  );
  const insert = compiled(build);

  for (const [token_hash, name] of Object.entries({ a: 'Вера', b: undefined, c: "'?", d: null })) {
    expect(await insert(db, { token_hash, name })).toEqual([
      { token_hash, name: name ?? null, created_at: 7 },
    ]);
  }
  expect(build).toHaveBeenCalledTimes(2);
});
