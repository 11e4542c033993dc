// Whatever takes a span reads one range of a primary key, so older history costs nothing.
import type { SelectQueryBuilder } from 'kysely';
import type { HandoffReason } from '../../contract/handoff';
import type { Db, Tables } from '../db/tables';
import { QUARTER_MS, type Span } from './period';

interface QuarterLoad {
  quarter: number;
  inbound: number;
}

/** A chat's messages: the customer's, answers from the Guide, and operators' replies. */
interface ChatActivity {
  chat_id: string;
  inbound: number;
  answers: number;
  operator_replies: number;
}

const activityIn = (
  db: Db,
  { from, to }: Span,
): SelectQueryBuilder<Tables, 'chat_activity', object> =>
  db.selectFrom('chat_activity').where('quarter', '>=', from).where('quarter', '<', to);

export async function countChats(db: Db): Promise<number> {
  const { count } = await db
    .selectFrom('chats')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  return count;
}

/** The chats where a customer wrote. */
export async function countActiveChats(db: Db, span: Span): Promise<number> {
  const { count } = await activityIn(db, span)
    .where('inbound', '>', 0)
    .select((eb) => eb.fn.count<number>('chat_id').distinct().as('count'))
    .executeTakeFirstOrThrow();
  return count;
}

/** Both directions. */
export async function countMessages(db: Db, span: Span): Promise<number> {
  const { count } = await activityIn(db, span)
    .select((eb) => eb.fn.sum<number | null>(eb('inbound', '+', eb.ref('outbound'))).as('count'))
    .executeTakeFirstOrThrow();
  return count ?? 0;
}

export const listLoad = (db: Db, span: Span): Promise<QuarterLoad[]> =>
  activityIn(db, span)
    .select((eb) => ['quarter', eb.fn.sum<number>('inbound').as('inbound')])
    .groupBy('quarter')
    .execute();

export const listChatActivity = (db: Db, span: Span): Promise<ChatActivity[]> =>
  activityIn(db, span)
    .select((eb) => [
      'chat_id',
      eb.fn.sum<number>('inbound').as('inbound'),
      eb.fn.sum<number>('answers').as('answers'),
      eb.fn.sum<number>('operator_replies').as('operator_replies'),
    ])
    .groupBy('chat_id')
    .execute();

export const listHandoffs = (
  db: Db,
  { from, to }: Span,
): Promise<{ chat_id: string; reason: HandoffReason }[]> =>
  db
    .selectFrom('handoffs')
    .where('created_at', '>=', from * QUARTER_MS)
    .where('created_at', '<', to * QUARTER_MS)
    .select(['chat_id', 'reason'])
    .execute();

/** The waits that ended in the span, in milliseconds, shortest first. */
export async function listWaits(db: Db, { from, to }: Span): Promise<Float64Array> {
  // One array crosses from SQLite several times faster than a row for each number.
  const { waits } = await db
    .selectFrom('first_replies')
    .where('replied_at', '>=', from * QUARTER_MS)
    .where('replied_at', '<', to * QUARTER_MS)
    .select((eb) => eb.fn.agg<string>('json_group_array', ['wait_ms']).as('waits'))
    .executeTakeFirstOrThrow();
  return new Float64Array(JSON.parse(waits) as number[]).sort();
}

/** A sample chat that the operator has changed is still counted, and still not a real one. */
export async function hasSampleChats(db: Db): Promise<boolean> {
  const samples = db.selectFrom('chats').select('id').where('sample', 'is not', null);
  return (await samples.limit(1).executeTakeFirst()) !== undefined;
}
