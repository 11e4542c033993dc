import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

/** A failure that its message explains in full, with no stack trace. */
export class SetupError extends Error {}

/** @type {(...segments: string[]) => string} */
export const fromRoot = (...segments) => join(root, ...segments);

/** @type {(file: string) => ReturnType<typeof JSON.parse>} */
export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/**
 * Runs a program in the project's root and tells whether it succeeded.
 * @type {(command: string, args: string[], options?: import('node:child_process').SpawnSyncOptions) => boolean}
 */
export const succeeds = (command, args, options) =>
  spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
