// Spectrum's themes define thousands of design tokens, and a page reads a fraction of them.

/** A token's name where it is read. In a script, part of it may be computed. */
const READ = /(?<=["(])--spectrum-(?:[\w-]|\$\{[^}]*\})+/g;
const DEFINITION = /(?<=[{;])(--spectrum-[\w-]+):[^;}]*;?/g;

/**
 * @param {string} css Minified.
 * @param {string[]} readers Every other stylesheet and script that the page may load.
 * @returns {string}
 */
export function withoutUnusedTokens(css, readers) {
  const reads = new Set([css, ...readers].flatMap((text) => text.match(READ) ?? []));
  const patterns = [...reads].map((name) => name.replace(/\$\{[^}]*\}/g, '.+'));
  const isRead = new RegExp(`^(${patterns.join('|')})$`);
  const kept = css.replace(DEFINITION, (definition, name) => (isRead.test(name) ? definition : ''));
  // A dropped token may have been the only reader of another.
  return kept === css ? css : withoutUnusedTokens(kept, readers);
}

/** A rule whose every selector ends in a language other than the page's. */
const FOREIGN_RULE = /(?<=\})(?:[^{},@]*:lang\((?!ru)[\w-]+\),?)+\{[^{}]*\}/g;

/** Each of Spectrum's components repeats its fonts for Arabic, Hebrew, Chinese and more. */
export const withoutForeignFonts = (/** @type {string} */ css) => css.replace(FOREIGN_RULE, '');
