import type { WireShop } from '../../../contract/shop';
import type { Tx } from '../events';
import type { Db } from '../schema/tables';

export async function isAssistantEnabled(db: Db): Promise<boolean> {
  const shop = await db.selectFrom('shop').select('assistant_enabled').executeTakeFirstOrThrow();
  return shop.assistant_enabled === 1;
}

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
    channels: await db.selectFrom('messenger_health').selectAll().orderBy('name').execute(),
  };
}

export async function announceShop(tx: Tx): Promise<WireShop> {
  const shop = await readShop(tx.db);
  tx.announce('', { kind: 'shop', shop });
  return shop;
}

export async function setAssistantEnabled(tx: Tx, isEnabled: boolean): Promise<WireShop> {
  await tx.db
    .updateTable('shop')
    .set({ assistant_enabled: isEnabled ? 1 : 0 })
    .execute();
  if (!isEnabled) await tx.raise({ type: 'assistant.stopped' });
  return announceShop(tx);
}
