import { sql } from 'kysely';
import type { Db } from '../shop/schema/tables';
import { QUARTER_MS, type Period } from './period';
import { sumDays, type Totals } from './totals';

const MAX_PERIODS = 4;

/**
 * The row in `summed` vouches for the quarters before `until`. Triggers take it away, so no writer
 * has to remember the cache, and a write that is rolled back puts it back. A wait is stored with
 * its reply, so watching `chat_activity` covers `first_replies` too.
 */
const WATCH = [
  'TABLE IF NOT EXISTS summed (until INTEGER PRIMARY KEY)',
  `TRIGGER IF NOT EXISTS summed_erasure AFTER DELETE ON main.chats
    BEGIN DELETE FROM summed; END`,
  `TRIGGER IF NOT EXISTS summed_first_message AFTER INSERT ON main.chat_activity
    BEGIN DELETE FROM summed WHERE until > new.quarter; END`,
  `TRIGGER IF NOT EXISTS summed_next_message AFTER UPDATE ON main.chat_activity
    BEGIN DELETE FROM summed WHERE until > new.quarter; END`,
  `TRIGGER IF NOT EXISTS summed_handoff AFTER INSERT ON main.handoffs
    BEGIN DELETE FROM summed WHERE until > new.created_at / ${QUARTER_MS}; END`,
];

export interface FinishedDays {
  /** The period without today, from memory where it can be. Call inside a transaction. */
  read(db: Db, period: Period): Promise<Totals>;
}

export async function createFinishedDays(database: Db): Promise<FinishedDays> {
  for (const part of WATCH) await sql.raw(`CREATE TEMP ${part}`).execute(database);
  const byLength = new Map<number, Totals>();

  async function dropUnlessVouchedFor(db: Db, until: number): Promise<void> {
    const { rows } = await sql`SELECT 1 FROM summed WHERE until = ${until}`.execute(db);
    if (rows.length > 0) return;
    byLength.clear();
    await sql`DELETE FROM summed`.execute(db);
    await sql`INSERT INTO summed VALUES (${until})`.execute(db);
  }

  return {
    async read(db, { days }) {
      await dropUnlessVouchedFor(db, days.at(-1)!.from);
      const known = byLength.get(days.length);
      if (known) return known;

      const totals = await sumDays(db, days.slice(0, -1));
      if (byLength.size >= MAX_PERIODS) byLength.clear();
      byLength.set(days.length, totals);
      return totals;
    },
  };
}
