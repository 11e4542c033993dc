import type { SelectQueryBuilder } from 'kysely';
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
  const answered = activityIn(db, span)
    .select('chat_id')
    .groupBy('chat_id')
    .having((eb) => eb.fn.sum('inbound'), '>', 0)
    .having((eb) => eb.fn.sum('answers'), '>', 0)
    .having((eb) => eb.fn.sum('operator_replies'), '=', 0);

  const { count } = await db
    .selectFrom(answered.except(handoffsIn(db, span).select('chat_id')).as('alone'))
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  return count;
}
