// Bundles the `prilavok` command into dist/server. Packages stay in node_modules.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { buildSync } from 'esbuild';
import { fromRoot, root } from '../setup/project.js';
import { publish } from './publish.js';

const entry = fromRoot('src/server/main.ts');
const outdir = fromRoot('dist/server');

const { outputFiles } = buildSync({
  absWorkingDir: root,
  entryPoints: [entry],
  outdir,
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  charset: 'utf8',
  banner: { js: readFileSync(entry, 'utf8').startsWith('#!') ? '' : '#!/usr/bin/env node' },
  write: false,
});

await publish(outdir, new Map(outputFiles.map((file) => [basename(file.path), file.contents])));
