import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A hash of the names and contents of these files and folders. Unlike modification times, it
 * survives a checkout and notices a deletion.
 * @param {string} base
 * @param {string[]} paths Relative to `base`; any of them may be missing.
 * @returns {string}
 */
export function fingerprint(base, paths) {
  const hash = createHash('sha256');
  const add = (/** @type {string} */ path) => {
    const location = join(base, path);
    const stats = statSync(location, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      for (const name of readdirSync(location).sort()) add(`${path}/${name}`);
    } else if (stats) {
      hash.update(`${path}\0${stats.size}\0`).update(readFileSync(location));
    }
  };
  paths.forEach(add);
  return hash.digest('hex');
}
