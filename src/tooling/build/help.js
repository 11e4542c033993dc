import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { escapeUTF8 } from 'entities';
import { marked } from 'marked';
import sharp from 'sharp';
import { fromRoot } from '../setup/project.js';

/** The pages of docs/guide, and what their tabs say. */
const TABS = { operator: 'Оператору', owner: 'Владельцу' };

const pageOf = (/** @type {string} */ source) => `help-${basename(source, '.md')}.html`;

/**
 * «Справка»: the Russian guides as pages with no script, and the files that they load.
 * @returns {Promise<Map<string, Buffer>>}
 */
export async function buildHelp() {
  const files = new Map(/** @type {[string, Buffer][]} */ ([]));

  /** Returns its address. The hash in the name lets a browser keep it for good. */
  function addAsset(/** @type {string} */ path) {
    const contents = readFileSync(path);
    const hash = createHash('sha256').update(contents).digest('hex').slice(0, 8);
    const name = `${basename(path, extname(path))}.${hash}${extname(path)}`;
    files.set(name, contents);
    return `/${name}`;
  }

  /** A picture links to itself, since on a phone it is too small to read. */
  async function pictureOf(/** @type {import('marked').Tokens.Image} */ { href, text }) {
    const path = fromRoot('docs/guide', href);
    const { width, height } = await sharp(path).metadata();
    const address = addAsset(path);
    const kind = height > 1.5 * width ? 'picture picture--phone' : 'picture';
    return `<a class="${kind}" href="${address}"><img src="${address}" alt="${escapeUTF8(text)}" width="${width}" height="${height}" loading="lazy"></a>`;
  }

  async function walkTokens(/** @type {import('marked').Token} */ token) {
    if (token.type === 'link' && token.href.endsWith('.md')) token.href = `/${pageOf(token.href)}`;
    if (token.type !== 'image') return;
    const text = await pictureOf(/** @type {import('marked').Tokens.Image} */ (token));
    Object.assign(token, { type: 'html', text });
  }

  for (const [name, title] of Object.entries(TABS)) {
    const source = readFileSync(fromRoot('docs/guide', `${name}.md`), 'utf8');
    const tabs = Object.entries(TABS).map(
      ([other, label]) =>
        `<a href="/${pageOf(other)}"${other === name ? ' aria-current="page"' : ''}>${label}</a>`,
    );
    const page = `<!doctype html>
<html lang="ru">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title} · Справка · Прилавок</title>
<link rel="icon" href="${addAsset(fromRoot('src/client/icon.svg'))}">
<link rel="stylesheet" href="${addAsset(fromRoot('src/tooling/build/help.css'))}">
<nav aria-label="Справка"><a href="/">К чатам</a>${tabs.join('')}</nav>
<main>${await marked.parse(source, { async: true, walkTokens })}</main>
</html>`;
    files.set(pageOf(name), Buffer.from(page));
  }
  return files;
}
