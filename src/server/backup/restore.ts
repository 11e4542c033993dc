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
import { StartError } from '../cli/start-error';
import { lockFolder } from '../db/lock';
import { diskFailure, flush } from './disk';
import { endSessions } from './end-sessions';
import { DATA_NAMES } from './format';
import { renumber } from './renumber';
import { settleQueue } from './settle-queue';
import { unpack } from './unpack';

interface Options {
  dataDir: string;
  file: string;
  force: boolean;
  now: number;
}

export interface Restored {
  /** When the backup was made, in ISO 8601. */
  createdAt: string;
  /** Where the data that was replaced is now. */
  aside: string | null;
  /** The names of the restored accounts. */
  operators: string[];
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
  await settleQueue(draft, now);
  const operators = await endSessions(draft);
  await renumber(draft, now);
  for (const path of Object.keys(sha256)) await flush(join(draft, path));

  const unlock = lockFolder(dataDir);
  try {
    return { createdAt, operators, aside: swap(options, draft) };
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
