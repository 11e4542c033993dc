import { test as base } from '@playwright/test';
import { createDemoSite } from '../../../src/tooling/serve/sites.js';
import { fromRoot } from '../../../src/tooling/setup/project.js';
import { startFakeTelegram, type FakeTelegram } from '../../support/messengers/fake-telegram';
import { BUNDLED_COMMAND } from './global-setup';
import { serveHostSite, type HostSite } from './host-site';
import { ServerProcess, type Settings } from './server-process';

interface Fixtures {
  /** The server's environment: `test.use({ settings: { SAMPLE_DATA: 'off' } })`. */
  settings: Settings;
  /** A running server that no other test shares. */
  server: ServerProcess;
  /** What `npm run demo` serves. */
  demo: { url: string };
  /** The shop's own site, on another origin, with the widget's line in each page. */
  hostSite: HostSite;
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

  hostSite: async ({ server }, provide) => {
    const site = await serveHostSite(server.url);
    await provide(site);
    await site.close();
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  demo: async ({}, provide) => {
    const site = createDemoSite(fromRoot('dist/client'));
    await provide({ url: await site.listen({ host: '127.0.0.1', port: 0 }) });
    await site.close();
  },
});

/** For a journey whose server knows where a fake Telegram is, and has no token for it. */
export const testWithTelegram = test.extend<{ telegram: FakeTelegram }>({
  // eslint-disable-next-line no-empty-pattern -- As above.
  telegram: async ({}, provide) => {
    const fake = await startFakeTelegram();
    await provide(fake);
    await fake.close();
  },
  settings: ({ telegram }, provide) =>
    provide({ ASSISTANT_DELAY_MS: '0', TELEGRAM_API_ROOT: telegram.env.TELEGRAM_API_ROOT! }),
});
