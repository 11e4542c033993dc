import type { Database } from 'better-sqlite3';
import { openSqlite } from '../platform/database/open';
import { Journal } from '../platform/journal';
import type { ShopJournal, Tx } from './events';
import { MIGRATIONS } from './schema/migrations';
import type { Db } from './schema/tables';
import { SUBSTRING_SCHEMA } from './search/substring';
import { termsOf } from './search/terms';

export function prepareConnection(sqlite: Database): void {
  // The migration that built the search index calls it.
  sqlite.function('search_terms', { deterministic: true }, termsOf);
  sqlite.exec(SUBSTRING_SCHEMA);
}

export const openDatabase = (dataDir: string): Db =>
  openSqlite(dataDir, { migrations: MIGRATIONS, prepare: prepareConnection });

/** One write by a command, beside a server or without one. */
export async function writeOnce<Result>(
  dataDir: string,
  now: number,
  work: (tx: Tx) => Promise<Result>,
): Promise<Result> {
  const db = openDatabase(dataDir);
  const journal: ShopJournal = new Journal(db, () => now);
  return journal.write(work).finally(() => db.destroy());
}
