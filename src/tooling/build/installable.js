import { readFile } from 'node:fs/promises';
import { build } from 'esbuild';
import sharp from 'sharp';
import { fromRoot } from '../setup/project.js';

/** The icon's own background. */
const BLUE = '#0265dc';

/** Square and opaque, since each system cuts its own shape. The mark keeps clear of any such cut. */
const drawIcon = (/** @type {number} */ size) =>
  sharp(fromRoot('src/client/icon.svg'))
    .resize(size)
    .flatten({ background: BLUE })
    .png()
    .toBuffer();

async function bundleWorker() {
  const { outputFiles } = await build({
    entryPoints: [fromRoot('src/service-worker/main.ts')],
    bundle: true,
    target: 'es2022',
    minify: true,
    write: false,
  });
  return Buffer.concat(outputFiles.map(({ contents }) => contents));
}

/**
 * What installs the inbox and shows its pushes. Browsers remember these files by name, so the names
 * carry no hash.
 * @returns {Promise<Map<string, Buffer>>}
 */
export async function buildInstallable() {
  return new Map([
    ['manifest.webmanifest', await readFile(fromRoot('src/client/manifest.webmanifest'))],
    ['icon-192.png', await drawIcon(192)],
    ['icon-512.png', await drawIcon(512)],
    // Safari looks for it at the root.
    ['apple-touch-icon.png', await drawIcon(180)],
    ['service-worker.js', await bundleWorker()],
  ]);
}
