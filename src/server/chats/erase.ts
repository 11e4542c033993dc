import { sql } from 'kysely';
import { SITE_CHANNEL } from '../channels/site/site-channel';
import { deleteVisitor } from '../channels/site/store';
import type { Db } from '../db/tables';
import type { Tx } from '../live/journal';
import { announceShop } from '../shop/store';
import type { ChatRow } from './wire';

/** Every table that refers to a chat loses its rows by cascade. */
export async function eraseChat(tx: Tx, chat: ChatRow): Promise<void> {
  await tx.db.deleteFrom('chats').where('id', '=', chat.id).execute();
  if (chat.channel === SITE_CHANNEL && !chat.sample) await deleteVisitor(tx, chat.customer_id);
  tx.announce({ kind: 'chat.deleted', id: chat.id });
  if (chat.sample === 'untouched') await announceShop(tx);
}

/** Clears deleted rows out of the database's files. Call after the commit. */
export async function scrubFiles(db: Db): Promise<void> {
  // This needs no free space, so the log is emptied even where the rewrite fails for lack of it.
  await emptyLog(db);
  // `secure_delete` misses the copies that rows leave behind when SQLite moves them between pages.
  await sql`VACUUM`.execute(db);
  await emptyLog(db);
}

async function emptyLog(db: Db): Promise<void> {
  const { rows } = await sql<{ busy: number }>`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db);
  if (rows[0]?.busy) throw new Error('Another program is reading the write-ahead log');
}
