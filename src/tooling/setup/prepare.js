import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from './project.js';

/** Set while the set-up script installs: it builds afterwards, and only what its task needs. */
export const OWN_INSTALL = 'PRILAVOK_OWN_INSTALL';

const BUILD_TOOLS = ['@parcel/core', 'esbuild'];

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
