import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { WireAnalytics } from '../../contract/analytics';
import type { Db, Tables } from '../db/tables';
import { QUARTER_MS, type Span } from './period';
import { activityIn } from './store';

const handoffsIn = (db: Db, { from, to }: Span): SelectQueryBuilder<Tables, 'handoffs', object> =>
  db
    .selectFrom('handoffs')
    .where('created_at', '>=', from * QUARTER_MS)
    .where('created_at', '<', to * QUARTER_MS);

export const countHandoffs = (
  db: Db,
  span: Span,
): Promise<WireAnalytics['assistant']['handoffs']> =>
  handoffsIn(db, span)
    .select((eb) => ['reason', eb.fn.countAll<number>().as('count')])
    .groupBy('reason')
    .orderBy('count', 'desc')
    .orderBy('reason')
    .execute();

/** The active chats with an answer from the Guide, no hand-off and no operator's reply. */
export async function countAnsweredAlone(db: Db, span: Span): Promise<number> {
  const [from, to] = [span.from * QUARTER_MS, span.to * QUARTER_MS];
  const active = activityIn(db, span).where('inbound', '>', 0).select('chat_id').distinct();
  // Walks back from the chat's end, and stops at a match or at the first message before the span.
  const hasMessage = (condition: Expression<SqlBool>): Expression<SqlBool> => sql`coalesce((
    SELECT created_at >= ${from} FROM messages
    WHERE chat_id = active.chat_id AND (created_at < ${from} OR (created_at < ${to} AND ${condition}))
    ORDER BY id DESC LIMIT 1), 0)`;

  const { count } = await db
    .selectFrom(active.except(handoffsIn(db, span).select('chat_id')).as('active'))
    .where(hasMessage(sql`author = 'assistant' AND sources <> '[]'`))
    .where((eb) => eb.not(hasMessage(sql`author = 'operator'`)))
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  return count;
}
