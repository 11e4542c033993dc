import { test as base } from '@playwright/test';
import { createDemoSite } from '../../../src/tooling/serve/sites.js';
import { fromRoot } from '../../../src/tooling/setup/project.js';
import { BUNDLED_COMMAND } from './global-setup';
import { ServerProcess, type Settings } from './server-process';

interface Fixtures {
  /** The server's environment: `test.use({ settings: { SAMPLE_DATA: 'off' } })`. */
  settings: Settings;
  /** A running server that no other test shares. */
  server: ServerProcess;
  /** What `npm run demo` serves. */
  demo: { url: string };
}

export const test = base.extend<Fixtures>({
  settings: [{}, { option: true }],

  server: async ({ settings }, provide) => {
    const server = new ServerProcess(settings, BUNDLED_COMMAND);
    try {
      await server.start();
      await provide(server);
    } finally {
      await server.dispose();
    }
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  demo: async ({}, provide) => {
    const site = createDemoSite(fromRoot('dist/client'));
    await provide({ url: await site.listen({ host: '127.0.0.1', port: 0 }) });
    await site.close();
  },
});
