import { randomBytes } from 'node:crypto';
import { createWriteStream, statfsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { flush, flushNames, nullIfMissing } from '../../platform/disk';
import { MAX_FILE_BYTES, RESERVED_BYTES } from './limits';

/** Backups hold it under this name. */
export const FILES_DIR = 'files';
/** Beside the files rather than among them, so that no backup takes an unchecked original. */
const INCOMING_DIR = 'incoming';
const OUR_NAME = /^([0-9a-f]{32})(\.thumbnail)?$/;

export class TooLarge extends Error {}

export interface Contents {
  bytes: Buffer;
  thumbnail?: Buffer;
}

export const thumbnailOf = (name: string): string => `${name}.thumbnail`;

const newName = (): string => randomBytes(16).toString('hex');

async function* withinLimit(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new TooLarge();
    yield chunk;
  }
}

/** The files on disk. Each is written once, before its row, and removed after it. */
export class Folder {
  readonly root: string;
  /** Emptied at each start. */
  readonly incoming: string;
  /** Written or being written, but perhaps without a row yet. */
  private readonly unrecorded = new Set<string>();
  private receiving = 0;

  constructor(private readonly dataDir: string) {
    this.root = join(dataDir, FILES_DIR);
    this.incoming = join(dataDir, INCOMING_DIR);
  }

  /** Whether one more file leaves the reserve whole, however large those on their way prove. */
  hasRoomForStrangers(): boolean {
    const { bavail, bsize } = statfsSync(this.dataDir);
    return bavail * bsize - (this.receiving + 1) * MAX_FILE_BYTES >= RESERVED_BYTES;
  }

  /** Call before anything is received. */
  clearIncoming(): Promise<void> {
    return rm(this.incoming, { recursive: true, force: true });
  }

  /** Holds a stream on disk, not in memory, while `use` runs. Past the limit, throws `TooLarge`. */
  async receive<Result>(
    source: Readable,
    use: (path: string) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    // A failure before the pipeline begins is still reported by it, and must not go unhandled.
    source.on('error', () => undefined);
    const path = join(this.incoming, newName());
    this.receiving++;
    try {
      await mkdir(this.incoming, { recursive: true, mode: 0o700 });
      await writeFile(path, '', { flag: 'wx', mode: 0o600 });
      await pipeline(source, withinLimit, createWriteStream(path, { flags: 'r+' }), { signal });
      return await use(path);
    } finally {
      this.receiving--;
      source.destroy();
      await rm(path, { force: true });
    }
  }

  /** Syncs the contents, then has `record` commit their row. If it yields none, they are removed. */
  async keep<Row>(contents: Contents, record: (name: string) => Promise<Row>): Promise<Row> {
    const name = newName();
    let row: Row | undefined;
    this.unrecorded.add(name);
    try {
      await mkdir(this.root, { recursive: true, mode: 0o700 });
      await this.write(name, contents.bytes);
      if (contents.thumbnail) await this.write(thumbnailOf(name), contents.thumbnail);
      await flushNames(this.root);
      row = await record(name);
      return row;
    } finally {
      this.unrecorded.delete(name);
      if (!row) await this.remove([name, thumbnailOf(name)]);
    }
  }

  read(name: string): Promise<Buffer | null> {
    return readFile(join(this.root, name)).catch(nullIfMissing);
  }

  /** Leaves alone whatever this class did not name. */
  async removeOrphans(listRecorded: () => Promise<Set<string | null>>): Promise<void> {
    const entries = (await readdir(this.root).catch(nullIfMissing)) ?? [];
    // In this order: a listed file that is no longer being written has its row by now, or never will.
    const unrecorded = new Set(this.unrecorded);
    const recorded = await listRecorded();
    await this.remove(
      entries.filter((entry) => {
        const name = OUR_NAME.exec(entry)?.[1];
        return name !== undefined && !unrecorded.has(name) && !recorded.has(name);
      }),
    );
  }

  private async write(name: string, bytes: Buffer): Promise<void> {
    const path = join(this.root, name);
    await writeFile(path, bytes, { flag: 'wx', mode: 0o600 });
    await flush(path);
  }

  private async remove(names: string[]): Promise<void> {
    for (const name of names) await rm(join(this.root, name), { force: true });
  }
}
