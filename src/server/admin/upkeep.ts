// The server's chores: backups and the compaction. A worker does them, and this says when.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rm, stat, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { DateTime } from 'luxon';
import pLimit from 'p-limit';
import type { WireData } from '../../contract/data';
import type { compact } from '../platform/database/compact';
import { DATABASE_FILE } from '../platform/database/open';
import { nullIfMissing, sizeOf, sizeOfFolder } from '../platform/disk';
import { Failure } from '../platform/http/failure';
import { freeBytes } from '../platform/storage';
import type { StartWorker } from '../platform/worker';
import type { ShopJournal, ShopStorage } from '../shop/events';
import { FILES_DIR } from '../shop/files/folder';
import type { Db } from '../shop/schema/tables';
import { readShopSettings, shopDay } from '../shop/settings/store';
import type { createBackup } from './backup/create';
import { causeOf } from './backup/disk';

const KEPT = 7;
const ARCHIVE = /^daily-\d{4}-\d\d-\d\d\.tar\.gz$/;
/** What is left of an unfinished one. */
const DRAFT = /^\.daily-\d{4}-\d\d-\d\d\.tar\.gz-/;
/** A backup for download, or its draft. */
const DOWNLOAD = /^\.\.?download-[\da-f-]{36}/;

const HOUR_MS = 3_600_000;
/** On the shop's clock. */
const QUIET_HOUR = 4;
/** For a computer that is off at night. With hourly checks, it keeps within a day of the erasure. */
const COMPACT_ANYWAY_MS = 23 * HOUR_MS;

const BACKUP_DEADLINE_MS = 2 * HOUR_MS;
/** Writes wait for as long. */
const COMPACT_DEADLINE_MS = 5 * 60_000;

interface Options {
  db: Db;
  journal: ShopJournal;
  storage: ShopStorage;
  startWorker: StartWorker;
  dailyBackup: boolean;
  now: () => number;
  onFault(error: unknown, chore: string): void;
}

export interface Upkeep {
  /** Begins the daily chores. */
  start(): void;
  /** Abandons whatever is under way. */
  stop(): Promise<void>;
  describe(): Promise<WireData>;
  /** A fresh backup. Its file has no name, so closing it, or any end of the server, frees its room. */
  openBackup(abandoned: AbortSignal): Promise<FileHandle>;
}

async function namesIn(folder: string, pattern: RegExp): Promise<string[]> {
  // A folder that cannot be read fails the backup itself, which reports it.
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => pattern.test(name)).sort();
}

/** All but the `kept` last ones. */
async function removeFrom(folder: string, pattern: RegExp, kept = 0): Promise<void> {
  for (const name of (await namesIn(folder, pattern)).reverse().slice(kept)) {
    await rm(join(folder, name), { recursive: true, force: true });
  }
}

export function createUpkeep(options: Options): Upkeep {
  const { db, journal, storage, now } = options;
  const { dataDir } = storage;
  const folder = join(dataDir, 'backups');
  const worker = options.startWorker<{
    createBackup: typeof createBackup;
    compact: typeof compact;
  }>('upkeep', null, { idleMs: 1_000, heapMb: 128 });
  const life = new AbortController();
  const { signal } = life;
  // One queue for all: a compaction that waited for the worker would hold every write meanwhile.
  const inTurn = pLimit(1);
  let timer: NodeJS.Timeout | undefined;
  let measuring: Promise<number> | undefined;

  const sizeOfFiles = (): Promise<number> =>
    (measuring ??= sizeOfFolder(join(dataDir, FILES_DIR)).finally(() => (measuring = undefined)));

  /** A chore takes room for two copies, and must not leave the shop none for its messages. */
  async function requireRoom(besideDatabase = 0): Promise<void> {
    storage.requirePresent();
    const size = (await sizeOf(join(dataDir, DATABASE_FILE))) + besideDatabase;
    if ((await freeBytes(dataDir)) < 2 * size) throw new Failure('storage_full');
  }

  async function backUpTo(file: string): Promise<void> {
    await requireRoom(await sizeOfFiles());
    const limits = { deadlineMs: BACKUP_DEADLINE_MS, signal };
    await worker.run('createBackup', { dataDir, file, now: now() }, limits);
  }

  async function readFailure(): Promise<WireData['dailyBackup']['failure']> {
    const shop = await db.selectFrom('shop').select('backup_failure').executeTakeFirstOrThrow();
    return JSON.parse(shop.backup_failure ?? 'null');
  }

  async function noteFailure(cause: string | null): Promise<void> {
    const backup_failure = cause && JSON.stringify({ at: new Date(now()), cause });
    // A full disk is the likeliest cause.
    await storage.usingReserve(() =>
      journal.write((tx) => tx.db.updateTable('shop').set({ backup_failure }).execute()),
    );
  }

  async function backUpToday(): Promise<void> {
    const file = join(folder, `daily-${shopDay(await readShopSettings(db), now())}.tar.gz`);
    try {
      if (options.dailyBackup && !existsSync(file)) {
        storage.requirePresent();
        await mkdir(folder, { recursive: true, mode: 0o700 });
        await removeFrom(folder, DRAFT);
        await backUpTo(file).finally(() => removeFrom(folder, DRAFT));
        await removeFrom(folder, ARCHIVE, KEPT);
      }
    } catch (error) {
      // If this cannot be stored either, the log still gets the first fault.
      if (!signal.aborted) await noteFailure(causeOf(error)).catch(() => undefined);
      throw error;
    }
    if (await readFailure()) await noteFailure(null);
  }

  async function compactIfDue(): Promise<void> {
    const { erased_at } = await db.selectFrom('shop').select('erased_at').executeTakeFirstOrThrow();
    if (erased_at === null) return;
    // The last run may have ended before its erasure had left the write-ahead log.
    await storage.scrub();
    const { timezone: zone } = await readShopSettings(db);
    const isQuiet = DateTime.fromMillis(now(), { zone }).hour === QUIET_HOUR;
    if (!isQuiet && now() - erased_at < COMPACT_ANYWAY_MS) return;

    await requireRoom();
    const limits = { deadlineMs: COMPACT_DEADLINE_MS, signal };
    const compacted = journal.hold(() => worker.run('compact', { dataDir }, limits));
    // Queued at once, so that an erasure which waits behind the compaction asks for the next.
    const noted = journal.write(async (tx) => {
      if (
        await compacted.then(
          () => true,
          () => false,
        )
      ) {
        await tx.db.updateTable('shop').set({ erased_at: null }).execute();
      }
    });
    await Promise.all([compacted, noted]);
  }

  const chores = {
    // What a killed server was preparing.
    Tidying: () => removeFrom(dataDir, DOWNLOAD),
    Compaction: compactIfDue,
    'Daily backup': backUpToday,
  };
  function check(): void {
    for (const [name, chore] of Object.entries(chores)) {
      inTurn(chore).catch((error: unknown) => {
        if (!signal.aborted) options.onFault(error, name);
      });
    }
  }

  return {
    start() {
      check();
      // Checking often, rather than sleeping for a day, survives a closed laptop and retries a failure.
      timer = setInterval(check, HOUR_MS).unref();
    },

    async stop() {
      life.abort();
      clearInterval(timer);
      await worker.stop();
      await inTurn(() => undefined);
    },

    async describe() {
      storage.requirePresent();
      const database = join(dataDir, DATABASE_FILE);
      const newest = (await namesIn(folder, ARCHIVE)).at(-1);
      const last = newest ? await stat(join(folder, newest)).catch(nullIfMissing) : null;
      return {
        bytes: {
          database: (await sizeOf(database)) + (await sizeOf(`${database}-wal`)),
          files: await sizeOfFiles(),
          // The page must open to say why a backup failed, even if this folder is why.
          backups: await sizeOfFolder(folder).catch(() => 0),
          free: await freeBytes(dataDir),
        },
        dailyBackup: {
          enabled: options.dailyBackup,
          last: last && { at: last.mtime.toISOString(), bytes: last.size },
          failure: await readFailure(),
        },
      };
    },

    openBackup: (abandoned) =>
      inTurn(async () => {
        abandoned.throwIfAborted();
        const file = join(dataDir, `.download-${randomUUID()}`);
        try {
          await backUpTo(file);
          return await open(file);
        } finally {
          await removeFrom(dataDir, DOWNLOAD);
        }
      }),
  };
}
