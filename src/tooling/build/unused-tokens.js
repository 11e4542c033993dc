// Spectrum's themes define thousands of design tokens, and a page reads a fraction of them.

/** A token's name where it is read. In a script, part of it may be computed. */
const READ = /(?<=["(])--spectrum-(?:[\w-]|\$\{[^}]*\})+/g;
const DEFINITION = /(?<=[{;])(--spectrum-[\w-]+):[^;}]*;?/g;

/**
 * @param {string} css Minified.
 * @param {string[]} readers Every stylesheet and script that the page may load.
 * @returns {string}
 */
export function withoutUnusedTokens(css, readers) {
  const reads = new Set(readers.flatMap((text) => text.match(READ) ?? []));
  const patterns = [...reads].map((name) => name.replace(/\$\{[^}]*\}/g, '.+'));
  const isRead = new RegExp(`^(${patterns.join('|')})$`);
  return css.replace(DEFINITION, (definition, name) => (isRead.test(name) ? definition : ''));
}
