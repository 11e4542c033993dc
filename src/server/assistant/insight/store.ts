import type { Db } from '../../db/tables';
import type { Tx } from '../../live/journal';

const RECENT_MS = 30 * 24 * 60 * 60_000;
const MAX_QUESTIONS = 500;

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
    .select(['id', 'question as text', 'created_at as askedAt'])
    .where('created_at', '>=', now - RECENT_MS)
    .where('reason', '=', 'unknown')
    .where('dismissed', '=', 0)
    .where('question', 'is not', null)
    .$narrowType<{ text: string }>()
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(MAX_QUESTIONS)
    .execute();
  return rows.reverse();
}

/** Dismissed or not. */
export async function findQuestion(db: Db, id: number): Promise<AskedQuestion | undefined> {
  return db
    .selectFrom('handoffs')
    .select(['id', 'question as text', 'created_at as askedAt'])
    .where('id', '=', id)
    .where('question', 'is not', null)
    .$narrowType<{ text: string }>()
    .executeTakeFirst();
}

/** The hand-offs stay, as Analytics counts them. */
export async function dismissQuestions(tx: Tx, ids: number[]): Promise<void> {
  await tx.db.updateTable('handoffs').set({ dismissed: 1 }).where('id', 'in', ids).execute();
}
