// A restored shop has forgotten what it said after the backup, and must not say it again.
import { stepChat } from '../shop/chats/store';
import type { Tx } from '../shop/events';
import type { Db } from '../shop/schema/tables';

/** Leaves to people what the assistant owed in the backup, and whatever else was written until now. */
export async function leaveThePastToPeople(tx: Tx): Promise<void> {
  await tx.db.updateTable('shop').set({ restored_at: tx.now }).execute();
  const owed = tx.db.selectFrom('chats').selectAll().where('assistant_task', '=', 'answer');
  for (const chat of await owed.execute()) await stepChat(tx, chat, { type: 'assistant.stopped' });
}

/** A trial copy would otherwise take the shop's messages, and spend its model's credit. */
export async function pauseConnections(tx: Tx): Promise<void> {
  await tx.db.updateTable('connections').set({ is_paused: 1 }).execute();
}

/** Whether a message written at this time may have had its answer in the data that was lost. */
export async function mayBeAnswered(db: Db, writtenAt: number): Promise<boolean> {
  const shop = await db.selectFrom('shop').select('restored_at').executeTakeFirstOrThrow();
  return writtenAt < (shop.restored_at ?? 0);
}
