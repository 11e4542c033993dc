import { readFile } from 'node:fs/promises';
import { build, transform } from 'esbuild';
import { fromRoot } from '../setup/project.js';

/**
 * The launcher's script, less the settings that the server gives it. The server names its
 * encoding, so that of the page that includes it does not matter.
 * @returns {Promise<string>}
 */
export async function buildWidget() {
  const css = await readFile(fromRoot('src/site-chat/widget/launcher.css'));
  const styles = await transform(css, { loader: 'css', minify: true });
  const { outputFiles } = await build({
    entryPoints: [fromRoot('src/site-chat/widget/loader.ts')],
    bundle: true,
    format: 'esm',
    target: 'es2020',
    minify: true,
    charset: 'utf8',
    define: { STYLES: JSON.stringify(styles.code.trim()) },
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}
