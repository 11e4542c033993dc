import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { migrate, MIGRATIONS } from '../../src/server/db/migrate';
import { DATABASE_FILE, openDatabase } from '../../src/server/db/open';
import { afterTest, aTempFolder } from '../support/server/cleanup';
import { aServer } from '../support/server/test-server';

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
