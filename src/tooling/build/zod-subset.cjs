// Parcel keeps or drops a module's exports one by one, but not what those exports call, so it ships
// all of zod's core. esbuild follows the calls: it is given the names that our sources use.
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { buildSync } = require('esbuild');

const BROWSER_SOURCES = ['src/browser', 'src/client', 'src/site-chat', 'src/contract'];

/** @type {(root: string) => string} */
function zodSubset(root) {
  const used = BROWSER_SOURCES.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      // Request schemas sit in the contract, but only the server loads them.
      .filter((file) => /\.tsx?$/.test(file) && !file.endsWith('requests.ts'))
      .flatMap(
        (file) =>
          readFileSync(join(root, folder, file), 'utf8').match(/(?<=\bz\s*\.)\w+(?=[(<])/g) ?? [],
      ),
  );
  const names = [...new Set(used)].filter(
    (name) =>
      typeof Reflect.get(require('zod/mini'), name) === 'function' && !name.startsWith('Zod'),
  );
  const { outputFiles } = buildSync({
    stdin: { contents: `export { ${names.sort().join(', ')} } from 'zod/mini';`, resolveDir: root },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

module.exports = { zodSubset };
