import { sql } from 'kysely';
import type { Db } from '../shop/schema/tables';
import { QUARTER_MS, type Period, type ShopDay } from './period';

const MAX_PERIODS = 4;

const dropSales = (order: 'old' | 'new'): string => `BEGIN
  DELETE FROM summed WHERE part = 'sales' AND until > ${order}.created_at / ${QUARTER_MS};
END`;

/**
 * A row in `summed` vouches for one part's quarters before `until`. Triggers take it away, so no
 * writer has to remember the cache, and a write that is rolled back puts it back. A wait is stored
 * with its reply, so watching `chat_activity` covers `messages` and `first_replies` too.
 */
const WATCH = [
  'TABLE IF NOT EXISTS summed (part TEXT PRIMARY KEY, until INTEGER)',
  `TRIGGER IF NOT EXISTS summed_erasure AFTER DELETE ON main.chats
    BEGIN DELETE FROM summed; END`,
  `TRIGGER IF NOT EXISTS summed_spam AFTER UPDATE OF status ON main.chats
    WHEN (old.status = 'spam') <> (new.status = 'spam') BEGIN DELETE FROM summed; END`,
  `TRIGGER IF NOT EXISTS summed_first_message AFTER INSERT ON main.chat_activity
    BEGIN DELETE FROM summed WHERE until > new.quarter; END`,
  `TRIGGER IF NOT EXISTS summed_next_message AFTER UPDATE ON main.chat_activity
    BEGIN DELETE FROM summed WHERE until > new.quarter; END`,
  `TRIGGER IF NOT EXISTS summed_handoff AFTER INSERT ON main.handoffs
    BEGIN DELETE FROM summed WHERE until > new.created_at / ${QUARTER_MS}; END`,
  `TRIGGER IF NOT EXISTS summed_new_order AFTER INSERT ON main.orders ${dropSales('new')}`,
  `TRIGGER IF NOT EXISTS summed_lost_order AFTER DELETE ON main.orders ${dropSales('old')}`,
  `TRIGGER IF NOT EXISTS summed_changed_order AFTER UPDATE ON main.orders
    WHEN (old.total, old.status = 'cancelled', old.is_sample, old.chat_id)
      IS NOT (new.total, new.status = 'cancelled', new.is_sample, new.chat_id) ${dropSales('old')}`,
];

export async function watchFinishedDays(db: Db): Promise<void> {
  for (const part of WATCH) await sql.raw(`CREATE TEMP ${part}`).execute(db);
}

/** Remembers one part of the figures for the days before today. */
export class FinishedDays<Sum> {
  private readonly byLength = new Map<number, Promise<Sum>>();

  constructor(
    private readonly part: 'chats' | 'replies' | 'sales',
    private readonly sum: (db: Db, days: ShopDay[]) => Promise<Sum>,
  ) {}

  async read(db: Db, period: Period): Promise<[past: Sum, today: Sum]> {
    return [await this.readPast(db, period), await this.sum(db, period.days.slice(-1))];
  }

  /** The period without today, from memory where it can be. `db` must not be a transaction. */
  async readPast(db: Db, { days }: Period): Promise<Sum> {
    await this.dropUnlessVouchedFor(db, days.at(-1)!.from);
    let past = this.byLength.get(days.length);
    if (!past) {
      if (this.byLength.size >= MAX_PERIODS) this.byLength.clear();
      // Kept as a promise: one that is stored only when it is ready may have been outdated by then.
      past = this.sum(db, days.slice(0, -1));
      this.byLength.set(days.length, past);
      past.catch(() => this.byLength.clear());
    }
    return past;
  }

  private async dropUnlessVouchedFor(db: Db, until: number): Promise<void> {
    const { part } = this;
    const vouched = sql`SELECT 1 FROM summed WHERE part = ${part} AND until = ${until}`;
    if ((await vouched.execute(db)).rows.length > 0) return;
    this.byLength.clear();
    await sql`REPLACE INTO summed VALUES (${part}, ${until})`.execute(db);
  }
}
