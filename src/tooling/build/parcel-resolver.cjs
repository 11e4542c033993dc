// CommonJS, because Parcel's support for plugins that are ES modules is experimental.
const { join } = require('node:path');
const { Resolver } = require('@parcel/plugin');
const { zodSubset } = require('./zod-subset.cjs');

/** @type {string | undefined} */
let zodCode;

const SPECTRUM = /node_modules[\\/](@adobe|@?react-(aria|spectrum|stately))/;
const LOCALE_FILE = /(?:^|\/)([a-z]{2}-[A-Z]{2})\.(?:m?js|json)$/;
/** The app's language, and the one Spectrum falls back on. */
const KEPT_LOCALES = ['ru-RU', 'en-US'];

module.exports = new Resolver({
  resolve({ specifier, dependency, options }) {
    // The host supplies this file. Bundled, it would get a hashed name and hide the host's copy.
    if (specifier === '/config.js') return { isExcluded: true };

    const here = join(options.projectRoot, 'src/tooling/build');
    if (specifier === 'zod/mini' && options.mode === 'production') {
      zodCode ??= zodSubset(options.projectRoot);
      return { filePath: join(here, 'zod-mini.js'), code: zodCode, sideEffects: false };
    }
    if (specifier === './fetch.js' && /axios.lib.adapters/.test(dependency.sourcePath ?? '')) {
      return { filePath: join(here, 'no-fetch-adapter.js') };
    }

    const locale = LOCALE_FILE.exec(specifier)?.[1];
    if (locale && !KEPT_LOCALES.includes(locale) && SPECTRUM.test(dependency.sourcePath ?? '')) {
      return { filePath: join(here, 'dropped-locale.js') };
    }
    return null;
  },
});
