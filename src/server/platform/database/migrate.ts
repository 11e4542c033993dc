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
  sqlite
    .transaction(() => {
      const applied = countApplied(sqlite, migrations);
      for (const migration of migrations.slice(applied)) sqlite.exec(migration);
      // Written even when unchanged, so that a read-only file fails now, not at the first message.
      sqlite.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
