import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { codeOf, StartError } from '../cli/start-error';
import { migrate } from './migrate';
import type { Db } from './tables';

export const DATABASE_FILE = 'prilavok.db';

function explain(code: string, dataDir: string): string {
  const file = join(dataDir, DATABASE_FILE);
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) return `Файл базы данных ${file} повреждён (${code}).`;
  if (/^SQLITE_BUSY/.test(code)) return `База данных ${file} занята другой программой.`;
  return `Не удалось записать в папку с данными ${dataDir} (${code}). Проверьте права и свободное место или укажите другой DATA_DIR.`;
}

/** Opens the shop's database, creating and migrating it as needed. */
export function openDatabase(dataDir: string): Db {
  let sqlite: Sqlite.Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    sqlite = new Sqlite(join(dataDir, DATABASE_FILE));
    // With less than FULL, a power cut can undo a commit that was already acknowledged.
    sqlite.pragma('synchronous = FULL');
    sqlite.pragma('foreign_keys = ON');
    migrate(sqlite);
    sqlite.pragma('journal_mode = WAL');
    return new Kysely({ dialect: new SqliteDialect({ database: sqlite }) });
  } catch (error) {
    sqlite?.close();
    const code = codeOf(error);
    const isOurFault = code === undefined || /^(ERR_|SQLITE_ERROR|MODULE_)/.test(code);
    throw isOurFault ? error : new StartError(explain(code, dataDir));
  }
}
