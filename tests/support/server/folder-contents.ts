import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const sha256 = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');

/** Every path under a folder, with the checksum of each file. */
export const contentsOf = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => {
      const full = join(folder, path);
      return [path, statSync(full).isFile() ? sha256(readFileSync(full)) : 'folder'];
    }),
  );

/** Which of these words the database's files hold. */
export function tracesIn(server: { settings: { dataDir: string } }, words: string[]) {
  const { dataDir } = server.settings;
  const files = readdirSync(dataDir)
    .filter((name) => name.startsWith('prilavok.db'))
    .map((name) => readFileSync(join(dataDir, name)));
  return words.filter((word) => files.some((bytes) => bytes.includes(word)));
}
