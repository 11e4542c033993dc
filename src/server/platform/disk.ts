import { open } from 'node:fs/promises';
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
