import { join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { Kysely, sql } from 'kysely';
import { dialableOf } from '../../contract/phone';
import { dialectFor } from '../platform/database/dialect';
import { DATABASE_FILE, openSqlite } from '../platform/database/open';
import { Journal } from '../platform/journal';
import type { ShopJournal, Tx } from './events';
import { MIGRATIONS } from './schema/migrations';
import type { Db } from './schema/tables';
import { SUBSTRING_SCHEMA } from './search/substring';
import { termsOf } from './search/terms';

export function prepareConnection(sqlite: Database): void {
  // The migration that built the search index calls it.
  sqlite.function('search_terms', { deterministic: true }, termsOf);
  // And this, the one that listed the chats' phones.
  sqlite.function('dialable', { deterministic: true }, dialableOf);
  sqlite.exec(SUBSTRING_SCHEMA);
  // What a commit has yet to add to the search index.
  sqlite.exec('CREATE TABLE volatile.new_terms (id INTEGER PRIMARY KEY, terms TEXT)');
}

export const openDatabase = (dataDir: string): Db =>
  openSqlite(dataDir, { migrations: MIGRATIONS, prepare: prepareConnection });

/** One write on a connection of its own: a worker's, or a command's with or without a server. */
export async function writeOnce<Result>(
  dataDir: string,
  now: number,
  work: (tx: Tx) => Promise<Result>,
): Promise<Result> {
  const db = openDatabase(dataDir);
  const journal: ShopJournal = new Journal(db, () => now);
  try {
    return await journal.write(work);
  } finally {
    // Or the server's own thread would move these pages out of the log. A full disk leaves them.
    await sql`PRAGMA wal_checkpoint(PASSIVE)`.execute(db).catch(() => undefined);
    await db.destroy();
  }
}

/** Reads by a worker, on a connection that waits for no writer. */
export async function readOnce<Result>(
  dataDir: string,
  work: (db: Db) => Promise<Result>,
): Promise<Result> {
  const sqlite = new Sqlite(join(dataDir, DATABASE_FILE), { readonly: true, fileMustExist: true });
  return work(new Kysely({ dialect: dialectFor(sqlite) })).finally(() => sqlite.close());
}
