// CommonJS, because Parcel's support for plugins that are ES modules is experimental.
const { join } = require('node:path');
const { Resolver } = require('@parcel/plugin');
const { buildSync } = require('esbuild');

const SPECTRUM = /node_modules[\\/](@adobe|@?react-(aria|spectrum|stately))/;
const LOCALE_FILE = /(?:^|\/)([a-z]{2}-[A-Z]{2})\.(?:m?js|json)$/;
/** The app's language, and the one Spectrum falls back on. */
const KEPT_LOCALES = ['ru-RU', 'en-US'];

const ZOD = join(__dirname, 'zod-mini.js');
const zod = buildSync({ entryPoints: [ZOD], bundle: true, format: 'esm', write: false });

module.exports = new Resolver({
  resolve({ specifier, dependency, options }) {
    // The host supplies these files. Bundled, one would get a hashed name and hide the host's copy.
    if (['/config.js', '/chat-config.js'].includes(specifier)) return { isExcluded: true };

    if (specifier === 'zod/mini' && options.mode === 'production') {
      return { filePath: ZOD, code: zod.outputFiles[0]?.text, sideEffects: false };
    }

    const locale = LOCALE_FILE.exec(specifier)?.[1];
    if (locale && !KEPT_LOCALES.includes(locale) && SPECTRUM.test(dependency.sourcePath ?? '')) {
      // Spectrum's dictionaries skip a translation that is undefined.
      return { filePath: join(__dirname, 'dropped-locale.js'), code: 'export default undefined;' };
    }
    return null;
  },
});
