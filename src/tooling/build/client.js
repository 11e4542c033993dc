// Builds the inbox and the site chat into dist/client.
import { readFile, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { Parcel } from '@parcel/core';
import { fromRoot } from '../setup/project.js';
import { PAGES, parcelOptions } from './parcel-options.js';
import { publish } from './publish.js';

const COMPRESSIBLE = /\.(html|js|css|svg|json|webmanifest)$/;

const distDir = fromRoot('dist/.parcel');

/** Returns the paths of the page and of all that it loads. */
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
  return bundleGraph.getBundles().map(({ filePath }) => filePath);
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

async function collect(/** @type {string} */ path) {
  const name = basename(path);
  const contents = finished(name, await readFile(path));
  files.set(name, contents);
  if (!COMPRESSIBLE.test(name)) return;
  files.set(`${name}.br`, await promisify(brotliCompress)(contents));
  files.set(`${name}.gz`, await promisify(gzip)(contents, { level: 9 }));
}

// One by one: in a joint build the pages would share bundles, and load each other's code.
const paths = [];
for (const page of PAGES) paths.push(...(await bundle(page)));
await Promise.all(paths.map(collect));
await publish(fromRoot('dist/client'), files);
await rm(distDir, { recursive: true });
