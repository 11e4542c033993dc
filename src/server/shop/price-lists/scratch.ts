// What the workers keep beside an upload, so that nothing large passes through the server's thread.
import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import type { ImportList, WireImportRow } from '../../../contract/product-import';
import type { Item, Skip } from './items';
import type { Reading } from './reading';

const LINES_AT_ONCE = 500;

/** A line each. `readline` would end one at U+2028, which JSON leaves bare. */
function* toLines(values: unknown[]): Generator<string> {
  for (let at = 0; at < values.length; at += LINES_AT_ONCE) {
    const chunk = values.slice(at, at + LINES_AT_ONCE);
    yield chunk
      .map((value) => `${JSON.stringify(value).replace(/[\u2028\u2029]/g, '\\n')}\n`)
      .join('');
  }
}

async function readLines<Value>(file: string, after = 0, limit = Infinity): Promise<Value[]> {
  const input = createReadStream(file);
  const values: Value[] = [];
  let count = 0;
  try {
    for await (const line of createInterface({ input })) {
      if (++count > after && values.push(JSON.parse(line)) >= limit) break;
    }
    return values;
  } finally {
    input.destroy();
  }
}

export async function saveReading(upload: string, { items, skips }: Reading): Promise<void> {
  await writeFile(`${upload}.items`, toLines(items));
  await writeFile(`${upload}.skips`, toLines(skips));
}

export const loadReading = async (upload: string): Promise<Reading> => ({
  items: await readLines<Item>(`${upload}.items`),
  skips: await readLines<Skip>(`${upload}.skips`),
});

export const saveRows = (upload: string, list: ImportList, rows: WireImportRow[]): Promise<void> =>
  writeFile(`${upload}.${list}`, toLines(rows));

export const loadRows = (
  upload: string,
  list: ImportList,
  after: number,
  limit: number,
): Promise<WireImportRow[]> => readLines(`${upload}.${list}`, after, limit);
