// CommonJS, because Parcel's support for plugins that are ES modules is experimental.
const { dirname, join } = require('node:path');
const { Resolver } = require('@parcel/plugin');
const { buildSync } = require('esbuild');

const SPECTRUM = /node_modules[\\/](@adobe|@?react-(aria|spectrum|stately))/;
const LOCALE_FILE = /(?:^|\/)([a-z]{2}-[A-Z]{2})\.(?:m?js|json)$/;
/** The app's language, and the one Spectrum falls back on. */
const KEPT_LOCALES = ['ru-RU', 'en-US'];

/** Spectrum's black palette, which its themes import and the app replaces. */
const DARKEST = /\/vars_spectrum-darkest\.css$/;
const CLASS_NAMES = /_css\.mjs$/;

/**
 * The app names its locale. React Aria would still ask `Intl` about the browser's, and about the
 * direction of writing, which is a seventh of the script's time before the first rows.
 */
const ARIA_I18N = /react-aria[\\/]dist[\\/]private[\\/]i18n[\\/]([\w.]+)$/;
const I18N_STAND_INS = new Map([
  [
    'useDefaultLocale.mjs',
    `const locale = { locale: '${KEPT_LOCALES[0]}', direction: 'ltr' };
    export const useDefaultLocale = () => locale;`,
  ],
  ['utils.mjs', 'export const isRTL = () => false;'],
]);

const ZOD = join(__dirname, 'zod-mini.js');
const zod = buildSync({ entryPoints: [ZOD], bundle: true, format: 'esm', write: false });

module.exports = new Resolver({
  resolve({ specifier, dependency, options }) {
    // The host supplies these files. Bundled, one would get a hashed name and hide the host's copy.
    if (['/config.js', '/chat-config.js'].includes(specifier)) return { isExcluded: true };

    if (specifier === 'zod/mini' && options.mode === 'production') {
      return { filePath: ZOD, code: zod.outputFiles[0]?.text, sideEffects: false };
    }

    // A release of Spectrum that renames these files only makes the page heavier.
    const importer = dependency.sourcePath ?? '';
    if (!SPECTRUM.test(importer)) return null;
    const filePath = join(dirname(importer), specifier);

    const standIn = I18N_STAND_INS.get(ARIA_I18N.exec(filePath)?.[1] ?? '');
    if (standIn) return { filePath, code: standIn };
    if (DARKEST.test(specifier)) return { filePath, code: '/* Left out. */' };
    if (CLASS_NAMES.test(specifier)) {
      // As published, each class name is a variable with a getter and a setter.
      const names = require(filePath.replace(/mjs$/, 'cjs'));
      return { filePath, code: `export default ${JSON.stringify(names)};`, sideEffects: false };
    }

    const locale = LOCALE_FILE.exec(specifier)?.[1];
    if (locale && !KEPT_LOCALES.includes(locale)) {
      // Spectrum's dictionaries skip a translation that is undefined.
      return { filePath: join(__dirname, 'dropped-locale.js'), code: 'export default undefined;' };
    }
    return null;
  },
});
