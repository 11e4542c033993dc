// Gets a clone ready to run: the right Node, the locked packages, and npm's `prepare` step.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, readJson, root, SetupError, succeeds } from './project.js';

/** Set while the set-up script installs: it builds afterwards, and only what its task needs. */
export const OWN_INSTALL = 'PRILAVOK_OWN_INSTALL';

const BUILD_TOOLS = ['@parcel/core', 'esbuild'];

/**
 * @param {string} version As in `process.versions.node`.
 * @param {string} range As in `engines.node`: `>=20.19`.
 * @returns {void}
 */
export function checkNodeVersion(version, range) {
  const oldest = range.replace('>=', '');
  if (version.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    throw new SetupError(
      `Node.js ${oldest} or later is needed, and this is ${version}. Get it at https://nodejs.org.`,
    );
  }
}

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

/**
 * Decides npm's `prepare` step, the only one that builds a package installed from git. npm also
 * runs it at the end of an install in a clone, so it must never install anything itself.
 * @param {string} folder The project's root.
 * @param {NodeJS.ProcessEnv} env
 * @returns {boolean}
 */
export function shouldBuildOnPrepare(folder, env) {
  if (env[OWN_INSTALL]) return false;
  if (BUILD_TOOLS.every((name) => existsSync(join(folder, 'node_modules', name)))) return true;

  // Run from elsewhere, this folder is becoming a package, which would have nothing in it.
  if (realpathSync(env.INIT_CWD ?? folder) !== realpathSync(folder)) {
    throw new SetupError(
      'Cannot build without the development packages. Run "npm pack" in a clone and install its tarball.',
    );
  }
  console.log(
    'Nothing was built, as the development packages are left out. "npm start" or "npm pack" installs them and builds.',
  );
  return false;
}
