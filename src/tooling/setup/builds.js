import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, root, SetupError, succeeds } from './project.js';

const common = ['package.json', 'package-lock.json', 'tsconfig.json', 'src/tooling/build'];

const sourcesOf = new Map([
  [
    'client',
    [
      ...common,
      '.parcelrc',
      'docs/guide',
      'docs/images',
      'src/contract',
      'src/browser',
      'src/client',
      'src/service-worker',
      'src/site-chat',
    ],
  ],
  ['server', [...common, 'src/contract', 'src/server']],
]);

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

/**
 * Builds each part whose sources or output differ from those of its last build.
 * @param {string[]} parts
 * @returns {void}
 */
export function ensureBuilt(parts) {
  for (const part of parts) {
    const sources = sourcesOf.get(part);
    if (!sources) throw new SetupError(`Expected "client" or "server", but got "${part}".`);

    // Taken before the build, so that an edit made while it runs is noticed next time.
    const sourcesHash = fingerprint(root, sources);
    const stamp = () => `${sourcesHash} ${fingerprint(root, [`dist/${part}`])}`;
    const stampFile = fromRoot('dist', `.${part}.stamp`);
    if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp()) continue;

    console.log(`Building the ${part}.`);
    // In a process of its own, so that the server does not inherit a bundler's memory.
    if (!succeeds(process.execPath, [fromRoot('src/tooling/build', `${part}.js`)])) {
      throw new SetupError(`Could not build the ${part}. The reason is in the output above.`);
    }
    writeFileSync(stampFile, stamp());
  }
}
