import { sql } from 'kysely';
import { isNotFromSpam } from '../../shop/chats/lists';
import type { Tx } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';

const RECENT_MS = 30 * 24 * 60 * 60_000;
const MAX_QUESTIONS = 500;
const MAX_QUESTION_LENGTH = 1_000;

export interface AskedQuestion {
  /** The hand-off's. */
  id: number;
  text: string;
  askedAt: number;
}

/** The latest questions that the Guide did not cover and nobody has dismissed, oldest first. */
export async function listQuestions(db: Db, now: number): Promise<AskedQuestion[]> {
  const rows = await db
    .selectFrom('handoffs')
    .select(['id', 'created_at as askedAt'])
    .select(sql<string>`substr(question, 1, ${MAX_QUESTION_LENGTH})`.as('text'))
    .where('created_at', '>=', now - RECENT_MS)
    .where('dismissed', '=', 0)
    .where(isNotFromSpam)
    .where('question', 'is not', null)
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(MAX_QUESTIONS)
    .execute();
  return rows.reverse();
}

/** Dismissed or not. */
export async function isQuestion(db: Db, id: number): Promise<boolean> {
  const query = db.selectFrom('handoffs').select('id').where('id', '=', id);
  return (await query.where('question', 'is not', null).executeTakeFirst()) !== undefined;
}

/** The hand-offs stay, as Analytics counts them. */
export async function dismissQuestions(tx: Tx, ids: number[]): Promise<void> {
  await tx.db.updateTable('handoffs').set({ dismissed: 1 }).where('id', 'in', ids).execute();
}

/** Does nothing if the entry has been deleted meanwhile. */
export async function dismissConflict(tx: Tx, id: string, entryId: string): Promise<void> {
  await sql`INSERT OR IGNORE INTO dismissed_conflicts (entry_id, id)
    SELECT id, ${id} FROM guide_entries WHERE id = ${entryId}`.execute(tx.db);
}
