import { cpSync, readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { test as base } from '@playwright/test';
import { fromRoot, readJson } from '../../src/tooling/setup/project.js';
import { ServerProcess } from '../e2e/support/server-process';
import { startFakeTelegram, type FakeTelegram } from '../support/messengers/fake-telegram';

/** Every release that `pin.ts` has kept. */
export const releases = readdirSync(fromRoot('tests/release'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name: version }) => {
    const file = (name: string) => fromRoot('tests/release', version, name);
    const read = (name: string) => readJson(file(`${name}.json`));
    const shop = read('shop');
    const onThatDay = {
      NODE_OPTIONS: `--import=${pathToFileURL(fromRoot('tests/release/clock.js'))}`,
      PINNED_AT: shop.pinnedAt,
      DAILY_BACKUP: 'off',
    };
    return {
      version,
      read,
      shop,
      /** The headers of the session that was live. */
      session: { cookie: `${shop.cookie.name}=${shop.cookie.value}` },
      async openFolder(server: ServerProcess) {
        cpSync(file('folder'), server.dataDir, { recursive: true });
        await server.start(onThatDay);
      },
      async openBackup(server: ServerProcess) {
        await server.run(['restore', file('backup.tar.gz')], '', onThatDay);
        await server.start(onThatDay);
      },
    };
  });

/** `server` is today's build, connected to a fake Telegram and not yet started. */
export const test = base.extend<{ telegram: FakeTelegram; server: ServerProcess }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  telegram: async ({}, provide) => {
    const telegram = await startFakeTelegram();
    // Past the updates that a pinned shop has confirmed.
    telegram.restartNumbering(8001);
    await provide(telegram);
    await telegram.close();
  },
  server: async ({ telegram }, provide) => {
    const server = new ServerProcess(telegram.env);
    await provide(server);
    await server.dispose();
  },
});
