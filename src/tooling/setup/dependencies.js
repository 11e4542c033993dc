import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { OWN_INSTALL } from './prepare.js';
import { fromRoot, readJson, root, SetupError, succeeds } from './project.js';

/**
 * Whether every package that the lock requires is installed at its version. Optional ones are left
 * out: most are binaries for other platforms.
 * @param {string} folder
 * @returns {boolean}
 */
export function matchesLock(folder) {
  /** @type {Record<string, { version?: string, optional?: boolean }>} */
  const packages = readJson(join(folder, 'package-lock.json')).packages;
  return Object.entries(packages).every(([path, { version, optional }]) => {
    if (path === '' || optional) return true;
    const manifest = join(folder, path, 'package.json');
    return existsSync(manifest) && readJson(manifest).version?.replace(/^v/, '') === version;
  });
}

/** On Windows npm is a batch file, which only a shell can run. */
const npm = (/** @type {string} */ command) =>
  succeeds(`npm ${command}`, [], { shell: true, env: { ...process.env, [OWN_INSTALL]: '1' } });

/** False when the addon was never compiled, or was compiled for another version of Node. */
const sqliteLoads = () =>
  succeeds(process.execPath, ['-e', 'new (require("better-sqlite3"))(":memory:")'], {
    stdio: 'ignore',
  });

/** @returns {void} */
export function ensureInstalled() {
  if (!matchesLock(root)) {
    console.log('Installing packages. The first time, this can take a few minutes.');
    // `npm ci` would empty an existing folder, and SQLite would be compiled all over again.
    const command = existsSync(fromRoot('node_modules')) ? 'install --no-save' : 'ci';
    if (!npm(`${command} --include=dev --include=optional --no-dry-run --no-audit --no-fund`)) {
      throw new SetupError('Could not install the packages. The reason is in the output above.');
    }
  }
  if (sqliteLoads()) return;
  console.log('Building SQLite for this version of Node.js.');
  if (!npm('rebuild better-sqlite3') || !sqliteLoads()) {
    throw new SetupError(
      'Could not build better-sqlite3. It needs install scripts to be allowed and, where its ' +
        'prebuilt binary is out of reach, Python, make and a C++ compiler.',
    );
  }
}
