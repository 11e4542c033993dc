import { sql } from 'kysely';
import { openDatabase } from '../db/open';
import { lastSeq } from '../live/store';

/**
 * Browsers may have seen writes that the archive lacks, so their numbers must not be used again.
 * The log restarts after a gap, which makes every earlier number get a `reset`, and every row
 * outranks the copies that browsers hold. How far the lost database got may be unknown, but it
 * took more than a millisecond a write, so the clock is ahead of it.
 */
export async function renumber(dataDir: string, now: number): Promise<void> {
  const db = openDatabase(dataDir);
  try {
    await db.transaction().execute(async (tx) => {
      const seq = Math.max(now, (await lastSeq(tx)) + 2);
      await tx.deleteFrom('changes').execute();
      await tx.insertInto('changes').values({ seq, kind: 'shop', entity_id: '' }).execute();

      const versioned = await sql<{ name: string }>`
        SELECT t.name FROM pragma_table_list AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND c.name = 'version'`.execute(tx);
      for (const { name } of versioned.rows) {
        await sql`UPDATE ${sql.id(name)} SET version = ${seq}`.execute(tx);
      }
    });
  } finally {
    await db.destroy();
  }
}
