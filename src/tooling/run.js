// The entry of the npm scripts. It runs in a fresh clone, so this file and `setup/` use Node alone,
// and whatever needs a package is imported after the install.
import { pathToFileURL } from 'node:url';
import { ensureBuilt } from './setup/builds.js';
import { ensureChromium } from './setup/chromium.js';
import { ensureInstalled } from './setup/dependencies.js';
import { checkNodeVersion } from './setup/node-version.js';
import { shouldBuildOnPrepare } from './setup/prepare.js';
import { fromRoot, readJson, root, SetupError } from './setup/project.js';
import { stopWithNpm } from './setup/stop-with-npm.js';

/** @type {Record<string, (args: string[]) => void | Promise<void>>} */
const tasks = {
  install: () => {},
  browser: ensureChromium,
  build: (parts) => ensureBuilt(parts.length > 0 ? parts : ['server', 'client']),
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
    const { serveDemo } = await import('./serve/demo.js');
    await serveDemo(fromRoot('dist/client'));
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
