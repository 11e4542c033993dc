import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DateTime } from 'luxon';

const KEPT = 7;
const ARCHIVE = /^daily-\d{4}-\d\d-\d\d\.tar\.gz$/;
/** What a killed server leaves of an unfinished one. */
const DRAFT = /^\.daily-\d{4}-\d\d-\d\d\.tar\.gz-/;

/** Checking often, rather than sleeping for a day, survives a closed laptop and retries a failure. */
const CHECK_MS = 60 * 60_000;

interface Options {
  dataDir: string;
  shopTimezone: string;
  now: () => number;
  onFault(error: unknown): void;
}

async function backUpToday(options: Options, signal: AbortSignal): Promise<void> {
  const { dataDir, shopTimezone: zone } = options;
  const now = options.now();
  const folder = join(dataDir, 'backups');
  const today = `daily-${DateTime.fromMillis(now, { zone }).toISODate()}.tar.gz`;
  if (existsSync(join(folder, today))) return;

  await mkdir(folder, { recursive: true, mode: 0o700 });
  const names = (await readdir(folder)).sort();
  const remove = (name: string) => rm(join(folder, name), { recursive: true, force: true });
  await Promise.all(names.filter((name) => DRAFT.test(name)).map(remove));

  const { createBackup } = await import('./create');
  await createBackup({ dataDir, file: join(folder, today), now, signal });
  const earlier = names.filter((name) => ARCHIVE.test(name));
  await Promise.all(earlier.slice(0, 1 - KEPT).map(remove));
}

/** Keeps a backup for each of the shop's days. Returns the function that stops it. */
export function startDailyBackups(options: Options): () => Promise<void> {
  const life = new AbortController();
  let last = Promise.resolve();
  function check(): void {
    last = last
      .then(() => backUpToday(options, life.signal))
      .catch((error: unknown) => {
        if (!life.signal.aborted) options.onFault(error);
      });
  }

  check();
  const timer = setInterval(check, CHECK_MS).unref();
  return () => {
    life.abort();
    clearInterval(timer);
    return last;
  };
}
