import type { Database } from 'better-sqlite3';
import { SqliteDialect, SqliteDriver, type DatabaseConnection, type Dialect } from 'kysely';

/**
 * On a full disk SQLite rolls the transaction back by itself. Kysely's own rollback would then
 * fail, and its "no transaction is active" would hide the real error.
 */
export function dialectFor(database: Database): Dialect {
  class Driver extends SqliteDriver {
    // A command may write beside the server. A deferred transaction that has read cannot wait
    // for it, and would fail at once.
    override async beginTransaction(): Promise<void> {
      database.exec('BEGIN IMMEDIATE');
    }

    override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
      if (database.inTransaction) await super.rollbackTransaction(connection);
    }
  }
  const createDriver = (): Driver => new Driver({ database });
  return Object.assign(new SqliteDialect({ database }), { createDriver });
}
