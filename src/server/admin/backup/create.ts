import {
  createReadStream,
  constants,
  createWriteStream,
  existsSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Parser, type ReadEntry, create } from 'tar';
import { LOCK_FILE } from '../../platform/database/lock';
import { countApplied } from '../../platform/database/migrate';
import { DATABASE_FILE, openToRead } from '../../platform/database/open';
import { flush, nullIfMissing } from '../../platform/disk';
import { StartError } from '../../platform/errors';
import { FILES_DIR } from '../../shop/files/folder';
import { MIGRATIONS } from '../../shop/schema/migrations';
import { diskFailure } from './disk';
import { checksum, DATA_NAMES, FORMAT, MANIFEST_FILE, manifestHead, type Manifest } from './format';

/** The manifest is an archive's first entry, so the rest is not read. Empty if there is none. */
async function readManifest(file: string): Promise<string> {
  const parts: Buffer[] = [];
  const reading = { isOver: false };
  const stop = (): void => void (reading.isOver = true);
  const parser = new Parser({ strict: true });
  parser.on('error', stop);
  parser.once('entry', (entry: ReadEntry) => {
    if (entry.path === MANIFEST_FILE) entry.on('end', stop).on('data', (part) => parts.push(part));
    else stop();
  });
  for await (const chunk of createReadStream(file)) {
    parser.write(chunk);
    if (reading.isOver) break;
  }
  return Buffer.concat(parts).toString();
}

/** Whether some release of Прилавок wrote this file. It may still be too damaged to restore. */
async function isOurArchive(file: string): Promise<boolean> {
  const text = await readManifest(file);
  try {
    return manifestHead.safeParse(JSON.parse(text)).success;
  } catch {
    return false;
  }
}

interface Options {
  dataDir: string;
  /** A full path. An earlier archive there is replaced only by a finished one. */
  file: string;
  now: number;
}

async function copyDatabase(from: string, to: string): Promise<void> {
  const source = openToRead(from);
  try {
    // The read pins one moment. Without it, each write of the server's would restart the copy.
    source.exec('BEGIN');
    countApplied(source, MIGRATIONS);
    await source.backup(to);
  } finally {
    source.close();
  }

  // Or a week of damaged copies would push out the last good one.
  const copy = openToRead(to);
  try {
    if (copy.pragma('quick_check(1)', { simple: true }) === 'ok') return;
    throw new StartError(`Файл базы данных ${from} повреждён, резервная копия не создана.`, {
      cause: { code: 'SQLITE_CORRUPT' },
    });
  } finally {
    copy.close();
  }
}

/** Yields the path of each file as it is copied. One that is erased meanwhile is left out. */
async function* copyFiles(from: string, to: string, folder: string): AsyncGenerator<string> {
  const entries = await readdir(join(from, folder), { withFileTypes: true }).catch(nullIfMissing);
  await mkdir(join(to, folder));
  for (const entry of entries ?? []) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) yield* copyFiles(from, to, path);
    else {
      const copy = copyFile(join(from, path), join(to, path), constants.COPYFILE_FICLONE);
      if ((await copy.catch(nullIfMissing)) !== null) yield path;
    }
  }
}

async function writeArchive({ dataDir, file, now }: Options, draft: string): Promise<void> {
  // The database goes first: a file is written before its row, so every row finds its file.
  await copyDatabase(join(dataDir, DATABASE_FILE), join(draft, DATABASE_FILE));
  const sha256: Manifest['sha256'] = {};
  sha256[DATABASE_FILE] = await checksum(join(draft, DATABASE_FILE));
  for await (const path of copyFiles(dataDir, draft, FILES_DIR)) {
    sha256[path] = await checksum(join(draft, path));
  }
  const createdAt = new Date(now).toISOString();
  const manifest: Manifest = { product: 'prilavok', format: FORMAT, createdAt, sha256 };
  await writeFile(join(draft, MANIFEST_FILE), JSON.stringify(manifest, null, 2));

  const archive = join(draft, 'archive');
  await pipeline(
    create(
      {
        cwd: draft,
        gzip: { level: 1 },
        maxReadSize: 256 * 1024,
        portable: true,
        mtime: new Date(now),
        strict: true,
      },
      [MANIFEST_FILE, ...Object.keys(sha256)],
    ),
    createWriteStream(archive, { mode: 0o600 }),
  );
  await flush(archive);
  await rename(archive, file);
}

function isAmongData(file: string, dataDir: string): boolean {
  const real = join(realpathSync(dirname(file)), basename(file));
  const [top = ''] = relative(realpathSync(dataDir), real).split(sep);
  return [...DATA_NAMES, LOCK_FILE].includes(top);
}

async function requireReplaceable(file: string): Promise<void> {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) return;
  if (found.isDirectory()) throw new StartError(`${file} — это папка, а нужен файл.`);
  if (found.isFile() && (await isOurArchive(file))) return;
  throw new StartError(
    `Файл ${file} уже существует, и это не резервная копия Прилавка. Укажите другой файл.`,
  );
}

/** Archives the data folder as it is at one moment, whether or not a server is writing to it. */
export async function createBackup(options: Options): Promise<void> {
  const { dataDir, file } = options;
  try {
    if (!existsSync(join(dataDir, DATABASE_FILE))) {
      throw new StartError(`В папке ${dataDir} нет базы данных. Проверьте DATA_DIR.`);
    }
    if (isAmongData(file, dataDir)) {
      throw new StartError(`Путь ${file} отведён под данные Прилавка. Укажите другой файл.`);
    }
    await requireReplaceable(file);
    const draft = await mkdtemp(join(dirname(file), `.${basename(file)}-`));
    try {
      await writeArchive(options, draft);
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  } catch (error) {
    throw diskFailure(`Не удалось сохранить резервную копию ${file}`, error);
  }
}
