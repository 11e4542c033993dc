import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { markQueueUnknown } from '../../channels/outbound/progress';
import { leaveThePastToPeople, pauseConnections } from '../../channels/restored';
import { lockFolder } from '../../platform/database/lock';
import { flush } from '../../platform/disk';
import { StartError } from '../../platform/errors';
import { lastSeq } from '../../platform/journal';
import { writeOnce } from '../../shop/database';
import type { Tx } from '../../shop/events';
import { readShopSettings } from '../../shop/settings/store';
import { listOperators } from '../../shop/staff/store';
import { diskFailure } from './disk';
import { DATA_NAMES } from './format';
import { unpack } from './unpack';

/**
 * Browsers may have seen writes that the archive lacks, so their numbers must not be used again.
 * The log restarts after a gap, which makes every earlier number get a `reset`, and every row
 * outranks the copies that browsers hold. How far the lost database got may be unknown, but it
 * took more than a millisecond a write, so the clock is ahead of it.
 */
async function renumber({ db, now }: Tx): Promise<void> {
  const seq = Math.max(now, (await lastSeq(db)) + 2);
  await db.deleteFrom('changes').execute();
  await db.insertInto('changes').values({ seq, kind: 'shop', entity_id: '' }).execute();

  const versioned = await sql<{ name: string }>`
    SELECT t.name FROM pragma_table_list AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND c.name = 'version'`.execute(db);
  // Undoing an import knows the products that nobody has edited since by their having its number.
  const lastImport = await db.selectFrom('last_import').select('version').executeTakeFirst();
  const version = sql`iif(version = ${lastImport?.version ?? null}, ${seq - 1}, ${seq})`;
  for (const { name } of versioned.rows) {
    await sql`UPDATE ${sql.id(name)} SET version = ${version}`.execute(db);
  }
  // To an import, a product that is newer than the catalogue was edited after the preview.
  await db.updateTable('catalogue').set({ revision: seq }).execute();
}

/** Search keeps a message's id in 32 bits, which seconds counted from here fit for a century. */
const ID_EPOCH_MS = Date.UTC(2025, 0);

/**
 * Browsers also hold the ids of lost messages, as shown, read or seen by a reply. A shop takes more
 * than a second a message over its life, so this count is ahead of them.
 */
async function skipLostIds({ db, now }: Tx): Promise<void> {
  const seconds = Math.floor((now - ID_EPOCH_MS) / 1_000);
  const { rows } = await sql<{ seq: number }>`
    DELETE FROM sqlite_sequence WHERE name = 'messages' RETURNING seq`.execute(db);
  const last = BigInt(Math.max(seconds, rows[0]?.seq ?? 0));
  await sql`INSERT INTO sqlite_sequence VALUES ('messages', ${last})`.execute(db);
}

/** Undoes what may have ended since the archive was made. Returns the names of its accounts. */
async function forgetUnfinished(tx: Tx): Promise<string[]> {
  await markQueueUnknown(tx);
  await leaveThePastToPeople(tx);
  await pauseConnections(tx);
  // Push subscriptions go with them.
  await tx.db.deleteFrom('sessions').execute();
  return (await listOperators(tx.db)).map(({ name }) => name);
}

interface Options {
  dataDir: string;
  file: string;
  force: boolean;
  now: number;
}

interface Restored {
  /** When the backup was made, in ISO 8601. */
  createdAt: string;
  /** Where the data that was replaced is now. */
  aside: string | null;
  /** The names of the restored accounts. */
  operators: string[];
  timezone: string;
}

const dataIn = (folder: string): string[] =>
  DATA_NAMES.filter((name) => existsSync(join(folder, name)));

/** Moves the contents, not the folder, which may be a mount point and holds the daily backups. */
function swap({ dataDir, now }: Options, draft: string): string | null {
  const undo: (() => void)[] = [];
  function moveData(from: string, to: string): void {
    for (const name of dataIn(from)) {
      renameSync(join(from, name), join(to, name));
      undo.unshift(() => renameSync(join(to, name), join(from, name)));
    }
  }

  const day = new Date(now).toISOString().slice(0, 10);
  const aside = dataIn(dataDir).length > 0 ? mkdtempSync(join(dataDir, `replaced-${day}-`)) : null;
  try {
    if (aside) moveData(dataDir, aside);
    moveData(draft, dataDir);
    return aside;
  } catch (error) {
    for (const step of undo) step();
    if (aside) rmdirSync(aside);
    throw error;
  }
}

async function restoreThrough(draft: string, options: Options): Promise<Restored> {
  const { dataDir, file, force, now } = options;
  const { createdAt, sha256 } = await unpack(file, draft);
  if (!force && dataIn(dataDir).length > 0) {
    throw new StartError(
      `Копия исправна, но в папке ${dataDir} уже есть данные. Чтобы заменить их, остановите сервер и добавьте --force; прежние данные сохранятся рядом.`,
    );
  }
  const operators = await writeOnce(draft, now, forgetUnfinished);
  const { timezone } = await writeOnce(draft, now, (tx) =>
    renumber(tx).then(() => readShopSettings(tx.db)),
  );
  await writeOnce(draft, now, skipLostIds);
  for (const path of Object.keys(sha256)) await flush(join(draft, path));

  const unlock = lockFolder(dataDir);
  try {
    return { createdAt, operators, timezone, aside: swap(options, draft) };
  } finally {
    unlock();
  }
}

/** Removes the folders from `folder` up to `top`, unless something else has moved in. */
function removeEmpty(folder: string, top: string): void {
  if (readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  if (folder !== top) removeEmpty(dirname(folder), top);
}

/** Prepares the archive's data beside the shop's, and only then changes one for the other. */
export async function restoreBackup(options: Options): Promise<Restored> {
  const { dataDir, file } = options;
  try {
    if (statSync(file).size === 0) throw new StartError(`Файл ${file} пуст.`);
    const created = mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const draft = mkdtempSync(join(dataDir, '.restore-'));
    try {
      return await restoreThrough(draft, options);
    } finally {
      rmSync(draft, { recursive: true, force: true });
      if (created) removeEmpty(dataDir, created);
    }
  } catch (error) {
    throw diskFailure(`Не удалось восстановить данные из ${file}`, error);
  }
}
