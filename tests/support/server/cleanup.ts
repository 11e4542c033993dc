import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const steps: (() => unknown)[] = [];

afterEach(async () => {
  for (const step of steps.splice(0).reverse()) await step();
});

/** Runs when the current test ends, last added first. */
export const afterTest = (step: () => unknown) => void steps.push(step);

export function aTempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'prilavok-'));
  afterTest(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
