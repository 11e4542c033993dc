import { sql } from 'kysely';
import { byWeekday } from '../../../src/contract/shop-settings';
import { writeOnce } from '../../../src/server/shop/database';
import type { Tx } from '../../../src/server/shop/events';
import { changeSettings } from '../../../src/server/shop/settings/store';
import { printFigures } from '../figures';
import { call, compareReads } from './server';
import { watch } from './stalls';
import { withShops } from './with-shops';

const PATH = '/analytics?days=30';

/** Opening hours, an order for every second visit, and a wait in one chat of twenty. */
async function addTrade(tx: Tx): Promise<void> {
  await changeSettings(tx, { hours: byWeekday(() => ({ from: '09:00', to: '21:00' })) });
  await sql`INSERT INTO orders
      (chat_id, channel, status, is_paid, items, total, created_at, created_by, version)
    SELECT chat_id, 'site', iif(id % 220 = 0, 'cancelled', 'done'), 1, '[]', 250000, created_at,
      iif(id % 60 = 0, 'assistant', 'operator'), 0
    FROM messages WHERE id % 20 = 0`.execute(tx.db);
  await sql`UPDATE chats SET status = 'open', waiting_since = updated_at
    WHERE rowid % 20 = 0`.execute(tx.db);
}

export const benchAnalytics = () =>
  withShops(async (shops) => {
    const rows: Record<string, object> = {};
    for (const [size, shop] of Object.entries(shops)) {
      await writeOnce(shop.dataDir, Date.now(), addTrade);
      const { stallMs, tookMs } = await watch(shop, () => call(`${shop.url}/api${PATH}`));
      rows[`First request, ${size} shop`] = {
        'longest stall, ms': Math.round(stallMs),
        'took, ms': Math.round(tookMs),
      };
    }
    console.table(rows);
    printFigures(await compareReads(shops, { 'With orders and waits': () => PATH }));
  });
