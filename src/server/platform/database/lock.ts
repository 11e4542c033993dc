import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { codeOf, StartError } from '../errors';
import { explained } from './open';

export const LOCK_FILE = 'prilavok.lock';

/** Long enough for one of two simultaneous starts to win. */
const WAIT_MS = 500;

/**
 * Claims the data folder for a server or a restore, and returns the function that frees it.
 * The lock is the system's, taken through an empty SQLite file, so it ends with the process.
 * The file stays: were it deleted, two processes could each lock a file of that name.
 */
export function lockFolder(dataDir: string): () => void {
  let lock: Sqlite.Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    lock = new Sqlite(join(dataDir, LOCK_FILE), { timeout: WAIT_MS });
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void lock?.close();
  } catch (error) {
    lock?.close();
    if (codeOf(error) !== 'SQLITE_BUSY') throw explained(error, dataDir);
    throw new StartError(`С папкой ${dataDir} уже работает Прилавок. Сначала остановите его.`);
  }
}
