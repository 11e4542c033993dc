import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const isEntry = (/** @type {string} */ name) => /\.html(\.|$)|^main\.js$/.test(name);

/**
 * Makes `folder` hold exactly these files while it is being served: each appears whole, an entry
 * only after the files it names, and the old ones go last.
 * @param {string} folder
 * @param {Map<string, Uint8Array>} files Contents by name.
 * @returns {Promise<void>}
 */
export async function publish(folder, files) {
  await mkdir(folder, { recursive: true });
  const entriesLast = [...files].sort(([a], [b]) => Number(isEntry(a)) - Number(isEntry(b)));
  for (const [name, contents] of entriesLast) {
    const draft = join(folder, `.${name}.draft`);
    await writeFile(draft, contents, { mode: name === 'main.js' ? 0o755 : 0o644 });
    await rename(draft, join(folder, name));
  }
  for (const name of await readdir(folder)) {
    if (!files.has(name)) await rm(join(folder, name), { recursive: true });
  }
}
