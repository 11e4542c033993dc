// What an archive holds. Every later release must restore it, so a change needs a new `FORMAT`.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import * as z from 'zod/mini';
import { DATABASE_FILE } from '../../platform/database/open';
import { FILES_DIR } from '../../shop/files/folder';

export const FORMAT = 1;
export const MANIFEST_FILE = 'manifest.json';

/** Whatever in the data folder is the shop's data, with SQLite's companion files. */
export const DATA_NAMES: readonly string[] = [
  FILES_DIR,
  ...['', '-wal', '-shm', '-journal'].map((suffix) => DATABASE_FILE + suffix),
];

/** The part of a manifest that is the same in every format. */
export const manifestHead = z.object({ product: z.literal('prilavok'), format: z.int() });

export const manifest = z.extend(manifestHead, {
  createdAt: z.iso.datetime(),
  /** The checksum of every other file in the archive, by path. */
  sha256: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof manifest>;

export async function checksum(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest('hex');
}
