import { SetupError } from './project.js';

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
