import type { Database, Statement } from 'better-sqlite3';
import {
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Dialect,
  type SqliteDatabase,
  type SqliteStatement,
} from 'kysely';

const MAX_STATEMENTS = 500;

/** The driver sets each field of each row through V8's API, which is slower than doing it here. */
function withQuickRows(statement: Statement): SqliteStatement {
  if (!statement.reader) return statement;
  const names = statement
    .raw()
    .columns()
    .map(({ name }) => name);
  // Copies share this layout. Only as JSON does an object of so many fields get a quick one.
  const blank = JSON.parse(JSON.stringify(Object.fromEntries(names.map((name) => [name, null]))));
  function toRow(values: unknown): unknown {
    const row = { ...blank };
    for (let at = 0; at < names.length; at++) row[names[at]!] = (values as unknown[])[at];
    return row;
  }
  return {
    reader: true,
    all: (parameters) => statement.all(parameters).map(toRow),
    run: (parameters) => statement.run(parameters),
    *iterate(parameters) {
      for (const values of statement.iterate(parameters)) yield toRow(values);
    },
  };
}

/** Kysely prepares each query anew, which costs more than running most of ours. */
function withStatementCache(database: Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    get inTransaction() {
      return database.inTransaction;
    },
    close: () => void database.close(),
    prepare(sql) {
      // A pragma may do its work as it is prepared.
      if (/^\s*pragma/i.test(sql)) return database.prepare(sql);
      if (statements.size >= MAX_STATEMENTS) statements.clear();
      const statement = statements.get(sql) ?? withQuickRows(database.prepare(sql));
      statements.set(sql, statement);
      return statement;
    },
  };
}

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
  const createDriver = (): Driver => new Driver({ database: withStatementCache(database) });
  return Object.assign(new SqliteDialect({ database }), { createDriver });
}
