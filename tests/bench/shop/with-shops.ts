import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATABASE_FILE } from '../../../src/server/platform/database/open';
import { flush } from '../../../src/server/platform/disk';
import { ServerProcess } from '../../e2e/support/server-process';
import { buildShop, type ShopSize } from './build-shop';

export type Shops = Record<ShopSize, ServerProcess>;

const SETTINGS = {
  RATE_LIMITS: 'off',
  DAILY_BACKUP: 'off',
  NEW_CHAT_AI: 'off',
  LOG_LEVEL: 'warn',
  ASSISTANT_DELAY_MS: '2500',
};

/** Runs the built server on a copy of each shop. */
export async function withShops(measure: (shops: Shops) => Promise<void>): Promise<void> {
  const shops = { large: new ServerProcess(SETTINGS), small: new ServerProcess(SETTINGS) };
  try {
    for (const size of ['small', 'large'] as const) {
      const file = join(shops[size].dataDir, DATABASE_FILE);
      copyFileSync(await buildShop(size), file);
      // Or the server's first checkpoint would wait for the whole copy to reach the disk.
      await flush(file);
      await shops[size].start();
    }
    await measure(shops);
  } finally {
    await Promise.all(Object.values(shops).map((shop) => shop.dispose()));
  }
}
