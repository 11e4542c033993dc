import { createReadStream } from 'node:fs';
import { Parser, type ReadEntry } from 'tar';
import { MANIFEST_FILE, manifestHead } from './format';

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
export async function isOurArchive(file: string): Promise<boolean> {
  const text = await readManifest(file);
  try {
    return manifestHead.safeParse(JSON.parse(text)).success;
  } catch {
    return false;
  }
}
