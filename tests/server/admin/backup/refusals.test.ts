import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { Header, type HeaderData } from 'tar';
import { createBackup } from '../../../../src/server/admin/backup/create';
import { restoreBackup } from '../../../../src/server/admin/backup/restore';
import { migrate } from '../../../../src/server/platform/database/migrate';
import { StartError } from '../../../../src/server/platform/errors';
import { prepareConnection } from '../../../../src/server/shop/database';
import { MIGRATIONS } from '../../../../src/server/shop/schema/migrations';
import { aTempFolder } from '../../../support/server/cleanup';
import { contentsOf, sha256 } from '../../../support/server/folder-contents';

function aDatabase(migrations = MIGRATIONS) {
  const sqlite = new Sqlite(':memory:');
  prepareConnection(sqlite);
  migrate(sqlite, migrations);
  const bytes = sqlite.serialize();
  sqlite.close();
  return bytes;
}

const db = aDatabase();
const newerDb = aDatabase([...MIGRATIONS, 'SELECT 1']);
const brokenDb = Buffer.from(db).fill(7, 8192, 12_288);
const text = Buffer.from('Список покупок\n'.repeat(100));

type Entry = HeaderData & { body?: Buffer };

function aTarball(entries: Entry[]) {
  const blocks = entries.flatMap(({ body = Buffer.alloc(0), ...fields }) => {
    const head = Buffer.alloc(512);
    new Header({ type: 'File', mode: 0o644, size: body.length, ...fields }).encode(head);
    return [head, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** Written by hand, so that it also pins the first format. */
function anArchive({ database = db, extra = [] as Entry[], fields = {} } = {}) {
  const manifest = {
    product: 'prilavok',
    format: 1,
    createdAt: '2026-03-07T09:00:00.000Z',
    sha256: { 'prilavok.db': sha256(database) },
    ...fields,
  };
  return aTarball([
    { path: 'manifest.json', body: Buffer.from(JSON.stringify(manifest)) },
    { path: 'prilavok.db', body: database },
    ...extra,
  ]);
}

function restoring(bytes: Buffer | null) {
  const root = aTempFolder();
  const file = join(root, 'shop.tar.gz');
  if (bytes) writeFileSync(file, bytes);
  const before = contentsOf(root);
  const dataDir = join(root, 'new', 'data');
  return { root, before, dataDir, done: restoreBackup({ dataDir, file, force: true, now: 1e12 }) };
}

test('an archive from the first release is restored and migrated', async () => {
  const { done, dataDir } = restoring(anArchive({ database: aDatabase(MIGRATIONS.slice(0, 1)) }));

  expect(await done).toEqual({
    createdAt: '2026-03-07T09:00:00.000Z',
    aside: null,
    operators: [],
    timezone: 'Europe/Moscow',
  });
  expect(readFileSync(join(dataDir, 'prilavok.db')).readUInt32BE(60)).toBe(MIGRATIONS.length);
});

const holding = (entry: Entry) => anArchive({ extra: [entry] });
const listing = (sums: object) =>
  anArchive({ fields: { sha256: { 'prilavok.db': sha256(db), ...sums } } });

test.each<[string, Buffer | null, string]>([
  ['a missing file', null, 'нет такого файла'],
  ['an empty file', Buffer.alloc(0), 'пуст'],
  ['a word', Buffer.from('да'), 'не является'],
  ['text', text, 'не является'],
  ['gzipped text', gzipSync(text), 'не является'],
  ['a bare database', db, 'не является'],
  ['another archive', aTarball([{ path: 'photo.jpg', body: text }]), 'не является'],
  ['another manifest', aTarball([{ path: 'manifest.json', body: text }]), 'не является'],
  ['another database', anArchive({ database: aDatabase([]) }), 'не является'],
  ['its first bytes', anArchive().subarray(0, 20), 'не полностью'],
  ['its first part', anArchive().subarray(0, 900), 'не полностью'],
  ['all but the last bytes', anArchive().subarray(0, -4), 'не полностью'],
  ['changed bytes', anArchive().fill(7, 900, 910), 'повреждён'],
  ['a wrong checksum', listing({ 'prilavok.db': sha256('') }), 'повреждён'],
  ['a lost file', listing({ 'files/a': sha256('') }), 'повреждён'],
  ['an unlisted file', holding({ path: 'files/a' }), 'повреждён'],
  ['a damaged database', anArchive({ database: brokenDb }), 'повреждён'],
  ['a newer database', anArchive({ database: newerDb }), 'более новой'],
  ['a newer format', anArchive({ fields: { format: 2 }, extra: [{ path: 'x' }] }), 'более новой'],
  ['a path that climbs out', holding({ path: 'files/../../../x' }), 'посторонние'],
  ['an absolute path', holding({ path: '/files/x' }), 'посторонние'],
  ['a settings file', holding({ path: '.env' }), 'посторонние'],
  ['a symbolic link', holding({ path: 'files/a', type: 'SymbolicLink', linkpath: '..' }), 'ссылки'],
  ['a hard link', holding({ path: 'files/a', type: 'Link', linkpath: 'prilavok.db' }), 'ссылки'],
])('restore refuses %s in one line, leaving nothing', async (_, bytes, words) => {
  const { done, root, before } = restoring(bytes);

  await expect(done).rejects.toThrow(new RegExp(`^.*${words}.*\\.$`));
  await expect(done).rejects.toBeInstanceOf(StartError);
  expect(contentsOf(root)).toEqual(before);
});

test.each<[string, Buffer | null, string, string]>([
  ['a missing database', null, 'old.tar.gz', 'нет базы данных'],
  ['a damaged database', brokenDb, 'old.tar.gz', 'поврежд'],
  ['a newer database', newerDb, 'old.tar.gz', 'более новой'],
  ['to write over the database', db, 'data/prilavok.db', 'отведён под данные'],
  ['a missing folder', db, 'nowhere/shop.tar.gz', 'нет такого'],
  ['a folder for a file', db, 'data', 'это папка'],
])('backup refuses %s, changing nothing', async (_, database, target, words) => {
  const root = aTempFolder();
  const dataDir = join(root, 'data');
  mkdirSync(dataDir);
  writeFileSync(join(root, 'old.tar.gz'), anArchive());
  if (database) writeFileSync(join(dataDir, 'prilavok.db'), database);
  mkdirSync(join(dataDir, 'files'));
  const before = contentsOf(root);

  await expect(createBackup({ dataDir, file: join(root, target), now: 0 })).rejects.toThrow(words);
  expect(contentsOf(root)).toEqual(before);
});

function backingUpOver(bytes: Buffer) {
  const dataDir = aTempFolder();
  writeFileSync(join(dataDir, 'prilavok.db'), db);
  const file = join(aTempFolder(), 'notes.txt');
  writeFileSync(file, bytes);
  return { file, done: createBackup({ dataDir, file, now: 0 }) };
}

test.each<[string, Buffer]>([
  ['an empty file', Buffer.alloc(0)],
  ['a word', Buffer.from('да')],
  ['text', text],
  ['gzipped text', gzipSync(text)],
  ['a bare database', db],
  ['another archive', aTarball([{ path: 'photo.jpg', body: text }])],
  ["another product's archive", anArchive({ fields: { product: 'other' } })],
])('backup refuses to replace %s, in one line', async (_, bytes) => {
  const { file, done } = backingUpOver(bytes);

  await expect(done).rejects.toThrow(/^Файл .+ это не резервная копия Прилавка.+$/);
  await expect(done).rejects.toBeInstanceOf(StartError);
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test('backup replaces an earlier archive, and then its own', async () => {
  const first = backingUpOver(anArchive());
  await first.done;
  const { file, done } = backingUpOver(readFileSync(first.file));
  await done;

  for (const one of [first.file, file]) {
    const { createdAt } = await restoring(readFileSync(one)).done;
    expect(createdAt).toBe('1970-01-01T00:00:00.000Z');
  }
});
