// CommonJS, because Parcel's support for plugins that are ES modules is experimental.
const { join } = require('node:path');
const { Resolver } = require('@parcel/plugin');

const SPECTRUM = /node_modules[\\/](@adobe|@?react-(aria|spectrum|stately))/;
const LOCALE_FILE = /(?:^|\/)([a-z]{2}-[A-Z]{2})\.(?:m?js|json)$/;
/** The app's language, and the one Spectrum falls back on. */
const KEPT_LOCALES = ['ru-RU', 'en-US'];

module.exports = new Resolver({
  resolve({ specifier, dependency, options }) {
    // The host supplies this file. Bundled, it would get a hashed name and hide the host's copy.
    if (specifier === '/config.js') return { isExcluded: true };

    const locale = LOCALE_FILE.exec(specifier)?.[1];
    if (locale && !KEPT_LOCALES.includes(locale) && SPECTRUM.test(dependency.sourcePath ?? '')) {
      return { filePath: join(options.projectRoot, 'src/tooling/build/dropped-locale.js') };
    }
    return null;
  },
});
