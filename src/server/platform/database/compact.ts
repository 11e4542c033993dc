import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DATABASE_FILE } from './open';

/**
 * Rewrites the database, which drops the copies that rows leave behind when SQLite moves them
 * between pages; `secure_delete` misses those. Others can read meanwhile, but not write.
 */
export function compact({ dataDir }: { dataDir: string }): void {
  const sqlite = new Sqlite(join(dataDir, DATABASE_FILE), { fileMustExist: true });
  try {
    sqlite.pragma('synchronous = FULL');
    sqlite.exec('VACUUM');
    const busy = sqlite.pragma('wal_checkpoint(TRUNCATE)', { simple: true });
    if (busy) throw new Error('Another program is reading the write-ahead log');
  } finally {
    sqlite.close();
  }
}
