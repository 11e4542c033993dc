// Builds the server into dist/server.
import { basename } from 'node:path';
import { buildSync } from 'esbuild';
import { fromRoot } from '../setup/project.js';
import { publish } from './publish.js';
import { serverOptions } from './server-options.js';

const outdir = fromRoot('dist/server');
const banner = { js: '#!/usr/bin/env node' };
const { outputFiles } = buildSync({ ...serverOptions(outdir), banner, write: false });

await publish(outdir, new Map(outputFiles.map((file) => [basename(file.path), file.contents])));
