import type { WireShop } from '../../contract/shop';
import { isAssistantEnabled } from '../assistant/conduct/chat-state';
import type { Db } from '../db/tables';
import type { Tx } from '../live/journal';
import { readHealth } from '../messengers/health/store';

export async function readShop(db: Db): Promise<WireShop> {
  const sample = await db
    .selectFrom('chats')
    .select('id')
    .where('sample', '=', 'untouched')
    .unionAll(db.selectFrom('guide_entries').select('id').where('sample', '=', 'untouched'))
    .limit(1)
    .executeTakeFirst();
  return {
    hasSamples: sample !== undefined,
    assistantEnabled: await isAssistantEnabled(db),
    channels: await readHealth(db),
  };
}

export async function announceShop(tx: Tx): Promise<WireShop> {
  const shop = await readShop(tx.db);
  tx.announce({ kind: 'shop', shop });
  return shop;
}
