import { build, stop } from 'esbuild';

/**
 * Bundles the `prilavok` command as `outdir/main.mjs`, with its packages. It then starts in half
 * the time, and the tests start it over a hundred times.
 */
export async function bundleCommand(entry: string, outdir: string) {
  await build({
    entryPoints: [entry, entry.replace(/main(?=\.\w+$)/, 'worker')],
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    keepNames: true,
    external: ['better-sqlite3', 'heic-decode', 'piscina', 'sharp'],
    platform: 'node',
    format: 'esm',
    banner: {
      js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
    },
  });
  await stop();
}
