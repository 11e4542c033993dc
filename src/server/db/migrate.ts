import type { Database } from 'better-sqlite3';
import { StartError } from '../cli/start-error';
import { inbox } from './migrations/001-inbox';
import { analytics } from './migrations/002-analytics';
import { assistant } from './migrations/003-assistant';
import { operators } from './migrations/004-operators';
import { desk } from './migrations/005-desk';
import { search } from './migrations/006-search';
import { inbound } from './migrations/007-inbound';
import { outbound } from './migrations/008-outbound';
import { attachments } from './migrations/009-attachments';
import { waits } from './migrations/010-waits';

/** A database's `user_version` counts those it has had. A released one never changes. */
export const MIGRATIONS: readonly string[] = [
  inbox,
  analytics,
  assistant,
  operators,
  desk,
  search,
  inbound,
  outbound,
  attachments,
  waits,
];

/** Refuses a database that has had migrations unknown to this release. */
export function countApplied(sqlite: Database, migrations: readonly string[] = MIGRATIONS): number {
  const applied = Number(sqlite.pragma('user_version', { simple: true }));
  if (applied <= migrations.length) return applied;
  throw new StartError(
    `База данных ${sqlite.name} создана более новой версией Прилавка. Обновите программу.`,
  );
}

/** Applies what is missing, all or nothing. Kysely's migrator uses no transaction on SQLite. */
export function migrate(sqlite: Database, migrations: readonly string[] = MIGRATIONS): void {
  sqlite
    .transaction(() => {
      const applied = countApplied(sqlite, migrations);
      for (const migration of migrations.slice(applied)) sqlite.exec(migration);
      // Written even when unchanged, so that a read-only file fails now, not at the first message.
      sqlite.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
