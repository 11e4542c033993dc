import { lstat, open, opendir } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf } from './errors';

/** Waits until a file is on disk, so that a power cut cannot leave its new name on half of it. */
export async function flush(file: string): Promise<void> {
  const handle = await open(file, 'r+');
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** A synced file can still lose its name in a power cut. Windows cannot sync a folder. */
export async function flushNames(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

export function nullIfMissing(error: unknown): null {
  if (codeOf(error) === 'ENOENT') return null;
  throw error;
}

const STATS_AT_ONCE = 32;

/** In bytes. What is missing counts as none. */
export const sizeOf = async (file: string): Promise<number> =>
  (await lstat(file).catch(nullIfMissing))?.size ?? 0;

/** Reads a few entries at a time, so that a folder of any size holds up no request. */
export async function sizeOfFolder(folder: string): Promise<number> {
  const entries = await opendir(folder).catch(nullIfMissing);
  let total = 0;
  const paths: string[] = [];
  async function addUp(): Promise<void> {
    for (const size of await Promise.all(paths.splice(0).map(sizeOf))) total += size;
  }
  for await (const entry of entries ?? []) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) total += await sizeOfFolder(path);
    else if (paths.push(path) === STATS_AT_ONCE) await addUp();
  }
  await addUp();
  return total;
}
