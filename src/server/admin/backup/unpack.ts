import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UnpackSync } from 'tar';
import { DATABASE_FILE, openToRead } from '../../platform/database/open';
import { codeOf, StartError } from '../../platform/errors';
import { FILES_DIR } from '../../shop/files/folder';
import { MIGRATIONS } from '../../shop/schema/migrations';
import { checksum, FORMAT, manifest, MANIFEST_FILE, manifestHead, type Manifest } from './format';

const FAULTS = {
  foreign: 'не является резервной копией Прилавка',
  damaged: 'повреждён или скопирован не полностью',
  stray: 'содержит посторонние файлы или ссылки, которых не бывает в резервной копии Прилавка',
  newer: 'создан более новой версией Прилавка. Обновите программу',
};
type Fault = keyof typeof FAULTS;

function isExpected(path: string): boolean {
  const [top, ...rest] = path.split('/');
  if (rest.length === 0) return top === MANIFEST_FILE || top === DATABASE_FILE;
  return top === FILES_DIR && rest.every((name) => !/^\.{0,2}$|\\/.test(name));
}

/** Writes out only plain files with expected paths, and tells what else it met. */
async function extractFiles(
  file: string,
  folder: string,
): Promise<{ paths: string[]; fault?: Fault }> {
  const paths: string[] = [];
  const errors: unknown[] = [];
  let fault: Fault | undefined;
  // The asynchronous kind goes on writing after it has failed.
  const unpacker = new UnpackSync({
    cwd: folder,
    strict: true,
    preserveOwner: false,
    noMtime: true,
    filter(path, entry) {
      const type = 'type' in entry ? entry.type : undefined;
      if (type === 'File' && isExpected(path)) {
        entry.mode = 0o600;
        paths.push(path);
        return true;
      }
      if (type !== 'Directory') fault = 'stray';
      return false;
    },
  });
  unpacker.on('error', (error) => errors.push(error));
  for await (const chunk of createReadStream(file)) {
    unpacker.write(chunk);
    if (errors.length > 0) break;
  }
  if (errors.length === 0) unpacker.end();
  if (errors.length === 0) return { paths, fault };

  const code = codeOf(errors[0]) ?? '';
  if (!/^(TAR_|Z_|ZLIB_)/.test(code)) throw errors[0];
  const isArchive = paths.length > 0 || code.startsWith('Z');
  return { paths, fault: fault ?? (isArchive ? 'damaged' : 'foreign') };
}

async function readJson(file: string): Promise<unknown> {
  const text = await readFile(file, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function checkDatabase(file: string): Fault | undefined {
  const sqlite = openToRead(file);
  try {
    const applied = Number(sqlite.pragma('user_version', { simple: true }));
    if (applied > MIGRATIONS.length) return 'newer';
    if (applied < 1) return 'foreign';
    return sqlite.pragma('integrity_check(1)', { simple: true }) === 'ok' ? undefined : 'damaged';
  } catch (error) {
    if (/^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error) ?? '')) return 'damaged';
    throw error;
  } finally {
    sqlite.close();
  }
}

async function check(file: string, folder: string): Promise<Manifest | Fault> {
  const { paths, fault } = await extractFiles(file, folder);
  if (fault === 'damaged') return fault;
  if (!paths.includes(MANIFEST_FILE)) return 'foreign';

  const json = await readJson(join(folder, MANIFEST_FILE));
  const head = manifestHead.safeParse(json).data;
  if (!head) return 'foreign';
  // Before `fault`, since a later format may hold files that this one does not expect.
  if (head.format > FORMAT) return 'newer';
  if (fault) return fault;

  const listed = manifest.safeParse(json).data;
  const held = new Set(paths.filter((path) => path !== MANIFEST_FILE));
  if (!listed || !held.has(DATABASE_FILE)) return 'damaged';
  if (held.size !== Object.keys(listed.sha256).length) return 'damaged';
  for (const path of held) {
    if ((await checksum(join(folder, path))) !== listed.sha256[path]) return 'damaged';
  }
  return checkDatabase(join(folder, DATABASE_FILE)) ?? listed;
}

/** Unpacks an archive into an empty folder, and refuses it unless all of it is sound. */
export async function unpack(file: string, folder: string): Promise<Manifest> {
  const result = await check(file, folder);
  if (typeof result === 'string') throw new StartError(`Файл ${file} ${FAULTS[result]}.`);
  return result;
}
