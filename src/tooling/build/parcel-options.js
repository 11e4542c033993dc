import { fromRoot, readJson } from '../setup/project.js';

export const PAGES = ['src/client/index.html', 'src/site-chat/chat.html'];

/**
 * What a production build and a development one have in common.
 * @param {{ mode: 'production' | 'development', distDir: string, cacheName: string }} options
 * @returns {import('@parcel/types').InitialParcelOptions}
 */
export const parcelOptions = ({ mode, distDir, cacheName }) => ({
  mode,
  env: { NODE_ENV: mode },
  targets: {
    web: {
      // With `engines.node` in package.json, a target is otherwise Node's and leaves packages out.
      context: 'browser',
      engines: { browsers: readJson(fromRoot('package.json')).browserslist },
      distDir,
      publicUrl: '/',
    },
  },
  cacheDir: fromRoot('.parcel-cache', cacheName),
  // After an update, a production build over an old cache can fail inside Parcel's bundler.
  shouldDisableCache: mode === 'production',
  additionalReporters: [{ packageName: '@parcel/reporter-cli', resolveFrom: fromRoot('index') }],
});
