import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely } from 'kysely';
import { codeOf, StartError } from '../errors';
import { dialectFor } from './dialect';
import { countApplied, migrate } from './migrate';

export const DATABASE_FILE = 'prilavok.db';

function explain(code: string, dataDir: string): string {
  const file = join(dataDir, DATABASE_FILE);
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) return `Файл базы данных ${file} повреждён (${code}).`;
  if (/^SQLITE_BUSY/.test(code)) return `База данных ${file} занята другой программой.`;
  return `Не удалось записать в папку с данными ${dataDir} (${code}). Проверьте права и свободное место или укажите другой DATA_DIR.`;
}

/** Turns what the owner can mend into a line for them. A fault of ours stays as it is. */
export function explained(error: unknown, dataDir: string): unknown {
  const code = codeOf(error);
  const isOurFault = code === undefined || /^(ERR_|SQLITE_ERROR|MODULE_)/.test(code);
  return isOurFault ? error : new StartError(explain(code, dataDir));
}

/**
 * A connection that leaves the file as it is. On closing, a writable one would fold a killed
 * server's write-ahead log into the file, and a read-only one would leave a new log behind.
 */
export const openToRead = (file: string): Sqlite.Database =>
  new Sqlite(file, { fileMustExist: true, readonly: existsSync(`${file}-wal`) });

interface Schema {
  migrations: readonly string[];
  /** Gives a connection the functions and tables that the migrations and queries rely on. */
  prepare(sqlite: Sqlite.Database): void;
}

function refuseIfNewer(file: string, { migrations }: Schema): void {
  const sqlite = openToRead(file);
  try {
    countApplied(sqlite, migrations);
  } finally {
    sqlite.close();
  }
}

/** Opens the folder's database, creating and migrating it as needed. */
export function openSqlite<Tables>(dataDir: string, schema: Schema): Kysely<Tables> {
  let sqlite: Sqlite.Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const file = join(dataDir, DATABASE_FILE);
    if (existsSync(file)) refuseIfNewer(file, schema);
    sqlite = new Sqlite(file);
    // With less than FULL, a power cut can undo a commit that was already acknowledged.
    sqlite.pragma('synchronous = FULL');
    sqlite.pragma('foreign_keys = ON');
    // Zeroes freed space, where an erased chat's text would otherwise stay readable.
    sqlite.pragma('secure_delete = ON');
    schema.prepare(sqlite);
    migrate(sqlite, schema.migrations);
    sqlite.pragma('journal_mode = WAL');
    return new Kysely({ dialect: dialectFor(sqlite) });
  } catch (error) {
    sqlite?.close();
    throw explained(error, dataDir);
  }
}
