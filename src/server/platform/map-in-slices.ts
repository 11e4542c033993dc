import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 10;

/** Maps in order, and lets the server attend to others between slices of the work. */
export async function mapInSlices<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let sliceStart = performance.now();
  for (const item of items) {
    results.push(await work(item));
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await nextTurn();
    sliceStart = performance.now();
  }
  return results;
}
