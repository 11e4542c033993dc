import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fromRoot, SetupError, succeeds } from './project.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

const isFile = (/** @type {string} */ path) => existsSync(path) && statSync(path).isFile();

/**
 * The Chromium named by `CHROME_PATH`, or else the first one on `PATH`.
 * @param {NodeJS.ProcessEnv} env
 * @returns {string | undefined}
 */
export function findChromium(env) {
  if (env.CHROME_PATH) {
    if (isFile(env.CHROME_PATH)) return env.CHROME_PATH;
    throw new SetupError(`CHROME_PATH names no file: ${env.CHROME_PATH}`);
  }
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const extension = process.platform === 'win32' ? '.exe' : '';
  return NAMES.flatMap((name) => folders.map((dir) => join(dir, name + extension))).find(isFile);
}

const isRootOnDebian = () =>
  process.getuid?.() === 0 &&
  isFile('/etc/os-release') &&
  /^ID="?debian"?$/m.test(readFileSync('/etc/os-release', 'utf8'));

const installFromDebian = () => {
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  // One unreachable source fails the update, though the package may well be in another.
  succeeds('apt-get', ['update'], options);
  return succeeds('apt-get', ['install', '--yes', '--no-install-recommends', 'chromium'], options);
};

const installFromPlaywright = () => {
  const cli = fromRoot('node_modules/@playwright/test/cli.js');
  return succeeds(process.execPath, [cli, 'install', 'chromium']);
};

/** @returns {Promise<void>} */
export async function ensureChromium() {
  if (findChromium(process.env)) return;
  const { chromium } = await import('@playwright/test');
  if (isFile(chromium.executablePath())) return;

  console.log('Installing Chromium for the browser tests.');
  if (!(isRootOnDebian() ? installFromDebian() : installFromPlaywright())) {
    throw new SetupError(
      'The browser tests need Chromium, and it could not be installed. Install Chromium or ' +
        'Chrome, then put it on PATH or set CHROME_PATH to its executable.',
    );
  }
}
