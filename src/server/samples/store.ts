import type { WireShop } from '../../contract/shop';
import { isAssistantEnabled } from '../assistant/conduct/chat-state';
import type { ChatRow } from '../chats/wire';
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

/** Call when the operator changes a chat, so that removing the samples spares their work. */
export async function keepIfSample(tx: Tx, chat: ChatRow): Promise<void> {
  if (chat.sample !== 'untouched') return;
  await tx.db.updateTable('chats').set({ sample: 'touched' }).where('id', '=', chat.id).execute();
  await announceShop(tx);
}

export async function removeSamples(tx: Tx): Promise<WireShop> {
  const chats = await tx.db
    .deleteFrom('chats')
    .where('sample', '=', 'untouched')
    .returning('id')
    .execute();
  for (const { id } of chats) tx.announce({ kind: 'chat.deleted', id });
  const entries = await tx.db
    .deleteFrom('guide_entries')
    .where('sample', '=', 'untouched')
    .returning('id')
    .execute();
  for (const { id } of entries) tx.announce({ kind: 'entry.deleted', id });
  return announceShop(tx);
}
