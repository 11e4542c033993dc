import { sql, type Kysely } from 'kysely';

/** Clears deleted rows out of the database's files. Call after the commit. */
export async function scrubFiles<Tables>(db: Kysely<Tables>): Promise<void> {
  // This needs no free space, so the log is emptied even where the rewrite fails for lack of it.
  await emptyLog(db);
  // `secure_delete` misses the copies that rows leave behind when SQLite moves them between pages.
  await sql`VACUUM`.execute(db);
  await emptyLog(db);
}

async function emptyLog<Tables>(db: Kysely<Tables>): Promise<void> {
  const { rows } = await sql<{ busy: number }>`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db);
  if (rows[0]?.busy) throw new Error('Another program is reading the write-ahead log');
}
