// Whether the data folder can still keep what it is given, and the room that is set aside for when it cannot.

import { randomBytes } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import { statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql, type Kysely } from 'kysely';
import pLimit from 'p-limit';
import { DATABASE_FILE } from './database/open';
import { codeOf } from './errors';
import { Failure } from './http/failure';

const RESERVE_FILE = 'reserve';
const MB = 1024 * 1024;
const RESERVE_MB = 8;
const RETRY_MS = 500;

/** Call before the database is opened, which on a full disk takes some room. */
export const freeReserve = (dataDir: string): void =>
  rmSync(join(dataDir, RESERVE_FILE), { force: true });

export async function freeBytes(dataDir: string): Promise<number> {
  const { bavail, bsize } = await statfs(dataDir);
  return bavail * bsize;
}

/** Random, since a file system that compresses would give zeroes no room. */
function* filling(): Generator<Buffer> {
  for (let written = 0; written < RESERVE_MB; written++) yield randomBytes(MB);
}

const inodeOf = (file: string): bigint | undefined =>
  statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;

export class Storage<Tables> {
  /** Since a write was refused for lack of room, and until one as large as any has passed. */
  isFull = false;
  private readonly opened: [file: string, inode: bigint | undefined][];
  private readonly inTurn = pLimit(1);
  private scrubAgain: NodeJS.Timeout | undefined;

  /** `db` must be open already. */
  constructor(
    private readonly db: Kysely<Tables>,
    readonly dataDir: string,
  ) {
    const files = ['', '-wal'].map((suffix) => join(dataDir, DATABASE_FILE + suffix));
    this.opened = files.map((file) => [file, inodeOf(file)]);
  }

  /** SQLite goes on writing to a file that was deleted or replaced, and all of it ends with us. */
  get isGone(): boolean {
    return this.opened.some(([file, inode]) => inode !== undefined && inodeOf(file) !== inode);
  }

  requirePresent(): void {
    if (this.isGone) throw new Failure('storage_gone');
  }

  /** Takes as much of the reserve as the disk has room for. */
  fillReserve(): Promise<void> {
    return writeFile(join(this.dataDir, RESERVE_FILE), filling()).catch(() => undefined);
  }

  /** For the few writes that must work on a full disk, since they are how room is made. */
  async usingReserve<Result>(write: (isDiskFull: boolean) => Promise<Result>): Promise<Result> {
    try {
      return await write(false);
    } catch (error) {
      if (codeOf(error) !== 'storage_full') throw error;
    }
    return this.inTurn(async () => {
      freeReserve(this.dataDir);
      await this.emptyLog();
      try {
        return await write(true);
      } finally {
        await this.emptyLog();
        await this.fillReserve();
      }
    });
  }

  /**
   * Overwrites what was deleted, by moving the write-ahead log into the database. A backup that is
   * reading, or a full disk, prevents that, so it is tried again in the background until it passes.
   */
  async scrub(): Promise<void> {
    clearTimeout(this.scrubAgain);
    if (await this.emptyLog()) return;
    this.scrubAgain = setTimeout(() => void this.scrub(), RETRY_MS).unref();
  }

  stop(): void {
    clearTimeout(this.scrubAgain);
  }

  /** Never waits for a reader: SQLite would do so on this thread. */
  private emptyLog(): Promise<boolean> {
    return this.db
      .connection()
      .execute(async (db) => {
        const { rows: usual } = await sql<{ timeout: number }>`PRAGMA busy_timeout`.execute(db);
        await sql`PRAGMA busy_timeout = 0`.execute(db);
        try {
          const { rows } = await sql<{ busy: number }>`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db);
          return rows[0]?.busy === 0;
        } finally {
          await sql`PRAGMA busy_timeout = ${sql.lit(usual[0]?.timeout)}`.execute(db);
        }
      })
      .catch(() => false);
  }
}
