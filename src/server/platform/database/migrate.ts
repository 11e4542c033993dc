import type { Database } from 'better-sqlite3';
import { StartError } from '../errors';

/** Refuses a database that has had migrations unknown to this release. */
export function countApplied(sqlite: Database, migrations: readonly string[]): number {
  const applied = Number(sqlite.pragma('user_version', { simple: true }));
  if (applied <= migrations.length) return applied;
  throw new StartError(
    `База данных ${sqlite.name} создана более новой версией Прилавка. Обновите программу.`,
  );
}

/** Applies what is missing, all or nothing. Kysely's migrator uses no transaction on SQLite. */
export function migrate(sqlite: Database, migrations: readonly string[]): void {
  sqlite.exec('BEGIN IMMEDIATE');
  try {
    const missing = migrations.slice(countApplied(sqlite, migrations));
    for (const migration of missing) sqlite.exec(migration);
    // Set even when unchanged, so that a read-only file fails now, not at the first message.
    sqlite.pragma(`user_version = ${migrations.length}`);
    // But committed only if it must be, so that a full disk does not.
    if (missing.length > 0) sqlite.exec('COMMIT');
  } finally {
    if (sqlite.inTransaction) sqlite.exec('ROLLBACK');
  }
}
