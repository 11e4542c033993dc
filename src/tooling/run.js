// The entry of the npm scripts. It runs in a fresh clone, so this file and `setup/` use Node alone,
// and whatever needs a package is imported after the install.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { ensureBuilt } from './setup/builds.js';
import { ensureChromium } from './setup/chromium.js';
import { checkNodeVersion, ensureInstalled, shouldBuildOnPrepare } from './setup/install.js';
import { fromRoot, readJson, root, SetupError } from './setup/project.js';

const CHECK_INTERVAL_MS = 100;

/**
 * npm hands a SIGTERM to the shell that runs the script, and Debian's `sh` dies without passing it
 * on. Losing that parent therefore counts as the signal.
 * @returns {void}
 */
function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, CHECK_INTERVAL_MS).unref();

  // A signal to the whole group ends the shell too. It must not be repeated, as a second one cuts
  // a graceful shutdown short.
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) {
    process.prependOnceListener(signal, () => {
      clearInterval(timer);
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    });
  }
}

/** @type {Record<string, (args: string[]) => void | Promise<void>>} */
const tasks = {
  install: () => {},
  browser: ensureChromium,
  build: (parts) => ensureBuilt(parts.length > 0 ? parts : ['server', 'client']),
  /** Runs npm scripts side by side. On Windows npm is a batch file, which only a shell can run. */
  async together(scripts) {
    const runs = scripts.map((name) =>
      once(spawn(`npm run ${name}`, { shell: true, stdio: 'inherit' }), 'close'),
    );
    const codes = (await Promise.all(runs)).map(([code]) => code);
    const failed = scripts.filter((_name, index) => codes[index] !== 0);
    if (failed.length > 0)
      throw new SetupError(`Failed: ${failed.join(', ')}. The reason is in the output above.`);
  },
  prepare() {
    if (shouldBuildOnPrepare(root, process.env)) ensureBuilt(['server', 'client']);
  },
  async start(args) {
    ensureBuilt(['server', 'client']);
    // The server runs in this very process, so signals and the exit code need no relay.
    const main = fromRoot('dist/server/main.js');
    process.argv = [process.execPath, main, ...args];
    await import(pathToFileURL(main).href);
  },
  async demo() {
    ensureBuilt(['client']);
    const { createDemoSite, listen } = await import('./serve/sites.js');
    const address = await listen(createDemoSite(fromRoot('dist/client')));
    console.log(`Прилавок, демо без сервера: ${address}`);
  },
  async dev() {
    const { serveDev } = await import('./serve/dev.js');
    await serveDev();
  },
};

try {
  const [name = '', ...args] = process.argv.slice(2);
  const task = Object.hasOwn(tasks, name) ? tasks[name] : undefined;
  if (!task) throw new SetupError(`Expected one of: ${Object.keys(tasks).join(', ')}.`);
  checkNodeVersion(process.versions.node, readJson(fromRoot('package.json')).engines.node);
  stopWithNpm();
  if (name !== 'prepare') ensureInstalled();
  await task(args);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exit(1);
}
