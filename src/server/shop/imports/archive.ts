import { createInflateRaw } from 'node:zlib';
import { MAX_UNPACKED_MB } from '../../../contract/limits';
import { Failure } from '../../platform/http/failure';
import { MB } from '../files/limits';
import { REFUSALS } from './imports.text';

const DIRECTORY_END = Buffer.from('PK\x05\x06', 'latin1');
const DIRECTORY_ENTRY = 0x02014b50;
const STORED = 0;
const ENCRYPTED = 1;

interface Entry {
  name: string;
  isLocked: boolean;
  /** Only for one that is not compressed. */
  storedBytes: number | null;
  /** From the entry's data to the archive's end, since its stated length may be false. */
  data: Buffer;
}

export const isArchive = (bytes: Buffer): boolean =>
  bytes.toString('latin1', 0, 4) === 'PK\x03\x04';

function* entriesOf(zip: Buffer): Generator<Entry> {
  let at = zip.readUInt32LE(zip.lastIndexOf(DIRECTORY_END) + 16);
  while (zip.readUInt32LE(at) === DIRECTORY_ENTRY) {
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const local = zip.readUInt32LE(at + 42);
    const start = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
    // One reader believes the directory, and another the entry's own header.
    const isStored = zip.readUInt16LE(at + 10) === STORED && zip.readUInt16LE(local + 8) === STORED;
    yield {
      name: zip.toString('utf8', at + 46, nameEnd),
      isLocked: (zip.readUInt16LE(at + 8) & ENCRYPTED) !== 0,
      storedBytes: isStored ? zip.readUInt32LE(at + 20) : null,
      data: zip.subarray(start),
    };
    at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
}

/**
 * Unpacks a zip without keeping any of it, and returns the names in it. Refuses one that is damaged
 * or locked, or that really holds more than the limit, whatever it declares.
 */
export async function checkArchive(zip: Buffer): Promise<string[]> {
  const names: string[] = [];
  let unpacked = 0;
  function count(bytes: number): void {
    unpacked += bytes;
    if (unpacked > MAX_UNPACKED_MB * MB) {
      throw new Failure('body_too_large', REFUSALS.unpacksTooLarge);
    }
  }

  try {
    for (const { name, isLocked, storedBytes, data } of entriesOf(zip)) {
      if (isLocked) throw new Failure('unusable_file', REFUSALS.locked);
      names.push(name);
      if (storedBytes !== null) count(storedBytes);
      else for await (const chunk of createInflateRaw().end(data)) count((chunk as Buffer).length);
    }
  } catch (error) {
    throw error instanceof Failure ? error : new Failure('unusable_file', REFUSALS.damaged);
  }
  if (names.length === 0) throw new Failure('unusable_file', REFUSALS.damaged);
  return names;
}
