// Builds the inbox, what installs it, its help, the site chat and its widget into dist/client.
import { createHash } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { Parcel } from '@parcel/core';
import { fromRoot } from '../setup/project.js';
import { buildHelp } from './help.js';
import { buildInstallable } from './installable.js';
import { PAGES, parcelOptions } from './parcel-options.js';
import { publish } from './publish.js';
import { withoutForeignFonts, withoutUnusedTokens } from './unused-tokens.js';
import { buildWidget } from './widget.js';

const COMPRESSIBLE = /\.(html|js|css|svg|json|webmanifest)$/;

const distDir = fromRoot('dist/.parcel');

/** Returns the page and all that it loads, by name. */
async function bundle(/** @type {string} */ page) {
  const parcel = new Parcel({
    ...parcelOptions({ mode: 'production', distDir, cacheName: basename(page, '.html') }),
    entries: fromRoot(page),
    defaultTargetOptions: { shouldScopeHoist: true, sourceMaps: false },
    logLevel: 'warn',
  });
  const { bundleGraph } = await parcel.run().catch((error) => {
    // The reporter has already shown what is wrong with the sources.
    if (error.name !== 'BuildError') console.error(error);
    process.exit(1);
  });
  const built = new Map(/** @type {[string, Buffer][]} */ ([]));
  for (const { filePath } of bundleGraph.getBundles()) {
    built.set(basename(filePath), await readFile(filePath));
  }
  return built;
}

const INBOX_STYLES = /^client\.\w+\.css$/;

/** What is left depends on the other files, so the stylesheet gets a new hash for its name. */
function trimInboxStyles(/** @type {Map<string, Buffer>} */ built) {
  const name = [...built.keys()].find((name) => INBOX_STYLES.test(name));
  if (!name) return;
  const whole = String(built.get(name));
  built.delete(name);
  const css = withoutUnusedTokens(withoutForeignFonts(whole), [...built.values()].map(String));
  const newName = `client.${createHash('sha256').update(css).digest('hex').slice(0, 8)}.css`;
  built.set(newName, Buffer.from(css));
  built.set('index.html', Buffer.from(String(built.get('index.html')).replace(name, newName)));
}

/** Parcel puts its import map first, but a browser looks for the charset in the first kilobyte. */
const withCharsetFirst = (/** @type {Buffer} */ html) =>
  Buffer.from(String(html).replace(/(<script .*?)(<meta charset=[^>]+>)/s, '$2$1'));

/** Has Chromium compile the inbox's entry as it downloads, rather than call by call as it starts. */
const COMPILE_HINT = Buffer.from('//# allFunctionsCalledOnLoad\n');
const INBOX_ENTRY = /^client\.\w+\.js$/;

function finished(/** @type {string} */ name, /** @type {Buffer} */ built) {
  if (name.endsWith('.html')) return withCharsetFirst(built);
  return INBOX_ENTRY.test(name) ? Buffer.concat([COMPILE_HINT, built]) : built;
}

/** @type {Map<string, Uint8Array>} */
const files = new Map();

async function collect(/** @type {[string, Buffer]} */ [name, built]) {
  const contents = finished(name, built);
  files.set(name, contents);
  if (!COMPRESSIBLE.test(name)) return;
  files.set(`${name}.br`, await promisify(brotliCompress)(contents));
  files.set(`${name}.gz`, await promisify(gzip)(contents, { level: 9 }));
}

// One by one: in a joint build the pages would share bundles, and load each other's code.
for (const page of PAGES) {
  const built = await bundle(page);
  trimInboxStyles(built);
  await Promise.all([...built].map(collect));
}
await Promise.all([...(await buildInstallable()), ...(await buildHelp())].map(collect));
files.set('widget.js', Buffer.from(await buildWidget()));
await publish(fromRoot('dist/client'), files);
await rm(distDir, { recursive: true });
