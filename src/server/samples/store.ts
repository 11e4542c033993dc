import type { WireShop } from '../../contract/shop';
import type { ChatRow } from '../chats/wire';
import type { Tx } from '../live/journal';
import { announceShop } from '../shop/store';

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
