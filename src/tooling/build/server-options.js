import { fromRoot, root } from '../setup/project.js';

/**
 * Bundles the `prilavok` command, and the file that its workers run. Packages stay in node_modules.
 * @param {string} outdir
 * @returns {import('esbuild').BuildOptions}
 */
export const serverOptions = (outdir) => ({
  absWorkingDir: root,
  entryPoints: [fromRoot('src/server/main.ts'), fromRoot('src/server/worker.ts')],
  outdir,
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  charset: 'utf8',
});
