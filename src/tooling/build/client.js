// Builds the `targets` of package.json into dist/client. Each page is a target of its own, so
// neither loads a bundle shaped by the other.
import { readFile, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { Parcel } from '@parcel/core';
import { fromRoot, root } from '../setup/project.js';
import { publish } from './publish.js';

const COMPRESSIBLE = /\.(html|js|css|svg|json|webmanifest)$/;

const parcel = new Parcel({
  entries: root,
  mode: 'production',
  env: { NODE_ENV: 'production' },
  cacheDir: fromRoot('.parcel-cache/build'),
  shouldDisableCache: false,
  logLevel: 'warn',
  additionalReporters: [{ packageName: '@parcel/reporter-cli', resolveFrom: fromRoot('index') }],
});

const { bundleGraph } = await parcel.run().catch((error) => {
  // The reporter has already shown what is wrong with the sources.
  if (error.name !== 'BuildError') console.error(error);
  process.exit(1);
});

/** @type {Map<string, Uint8Array>} */
const files = new Map();
await Promise.all(
  bundleGraph.getBundles().map(async ({ filePath }) => {
    const name = basename(filePath);
    const contents = await readFile(filePath);
    files.set(name, contents);
    if (!COMPRESSIBLE.test(name)) return;
    files.set(`${name}.br`, await promisify(brotliCompress)(contents));
    files.set(`${name}.gz`, await promisify(gzip)(contents, { level: 9 }));
  }),
);
await publish(fromRoot('dist/client'), files);
await rm(fromRoot('dist/.parcel'), { recursive: true });
