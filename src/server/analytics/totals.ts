import { setImmediate } from 'node:timers/promises';
import type { SelectQueryBuilder } from 'kysely';
import type { HandoffReason } from '../../contract/handoff';
import { isNotFromSpam } from '../shop/chats/lists';
import type { Db, Tables } from '../shop/schema/tables';
import { QUARTER_MS, type ShopDay, type Span } from './period';
import { sorted } from './waits';

// Whatever takes a span reads one range of a primary key, so older history costs nothing.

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
  db
    .selectFrom('chat_activity')
    .where('quarter', '>=', from)
    .where('quarter', '<', to)
    .where(isNotFromSpam);

export async function countChats(db: Db): Promise<number> {
  // SQLite counts a whole table without reading its rows, so spam is counted apart.
  const chats = db.selectFrom('chats').select((eb) => eb.fn.countAll<number>().as('count'));
  const all = await chats.executeTakeFirstOrThrow();
  const spam = await chats.where('status', '=', 'spam').executeTakeFirstOrThrow();
  return all.count - spam.count;
}

/** Both directions. */
export async function countMessages(db: Db, span: Span): Promise<number> {
  const { count } = await activityIn(db, span)
    .select((eb) => eb.fn.sum<number | null>(eb('inbound', '+', eb.ref('outbound'))).as('count'))
    .executeTakeFirstOrThrow();
  return count ?? 0;
}

const listLoad = (db: Db, span: Span): Promise<QuarterLoad[]> =>
  activityIn(db, span)
    .select((eb) => ['quarter', eb.fn.sum<number>('inbound').as('inbound')])
    .groupBy('quarter')
    .execute();

const listChatActivity = (db: Db, span: Span): Promise<ChatActivity[]> =>
  activityIn(db, span)
    .select((eb) => [
      'chat_id',
      eb.fn.sum<number>('inbound').as('inbound'),
      eb.fn.sum<number>('answers').as('answers'),
      eb.fn.sum<number>('operator_replies').as('operator_replies'),
    ])
    .groupBy('chat_id')
    .execute();

const listHandoffs = (
  db: Db,
  { from, to }: Span,
): Promise<{ chat_id: string; reason: HandoffReason }[]> =>
  db
    .selectFrom('handoffs')
    .where('created_at', '>=', from * QUARTER_MS)
    .where('created_at', '<', to * QUARTER_MS)
    .where(isNotFromSpam)
    .select(['chat_id', 'reason'])
    .execute();

/** The waits that ended in the span, in milliseconds. */
async function listWaits(db: Db, { from, to }: Span): Promise<number[]> {
  // One array crosses from SQLite several times faster than a row for each number.
  const { waits } = await db
    .selectFrom('first_replies')
    .where('replied_at', '>=', from * QUARTER_MS)
    .where('replied_at', '<', to * QUARTER_MS)
    .where(isNotFromSpam)
    .select((eb) => eb.fn.agg<string>('json_group_array', ['wait_ms']).as('waits'))
    .executeTakeFirstOrThrow();
  return JSON.parse(waits) as number[];
}

/** The chats that wait for a person, and since when. Snoozed ones and spam do not. */
export async function listWaitingNow(db: Db): Promise<{ ids: string[]; since: number[] }> {
  const { ids, since } = await db
    .selectFrom('chats')
    .where('waiting_since', 'is not', null)
    .select((eb) => [
      eb.fn.agg<string>('json_group_array', ['id']).as('ids'),
      eb.fn.agg<string>('json_group_array', ['waiting_since']).as('since'),
    ])
    .executeTakeFirstOrThrow();
  return { ids: JSON.parse(ids) as string[], since: JSON.parse(since) as number[] };
}

/** A sample chat that the operator has changed is still counted, and still not a real one. */
export async function hasSampleChats(db: Db): Promise<boolean> {
  const samples = db.selectFrom('chats').select('id').where('sample', 'is not', null);
  return (await samples.limit(1).executeTakeFirst()) !== undefined;
}

/** What happened in a chat, as bits, so that `|` joins the marks of two stretches of time. */
const ASKED = 1;
const ANSWERED = 2;
const NEEDED_PERSON = 4;

export const isActive = (marks: number): boolean => (marks & ASKED) !== 0;
export const isAnsweredAlone = (marks: number): boolean => marks === (ASKED | ANSWERED);

/** Consecutive days, summed. */
export interface Totals {
  marksByChat: ReadonlyMap<string, number>;
  activeChats: number;
  answeredAlone: number;
  chatsByWeekday: readonly number[];
  messagesByHour: readonly number[];
  /** Milliseconds, shortest first. */
  waits: Float64Array;
  handoffs: ReadonlyMap<HandoffReason, number>;
}

/** Lets other requests by between the days. */
export async function sumDays(db: Db, days: ShopDay[]): Promise<Totals> {
  const chatsByWeekday = new Array<number>(7).fill(0);
  const messagesByHour = new Array<number>(24).fill(0);
  const marksByChat = new Map<string, number>();
  const handoffs = new Map<HandoffReason, number>();
  const waits: number[][] = [];
  const mark = (chatId: string, marks: number): unknown =>
    marksByChat.set(chatId, (marksByChat.get(chatId) ?? 0) | marks);

  for (const [index, day] of days.entries()) {
    if (index > 0) await setImmediate();
    for (const { quarter, inbound } of await listLoad(db, day)) {
      messagesByHour[day.hourOf(quarter)]! += inbound;
    }
    for (const { chat_id, inbound, answers, operator_replies } of await listChatActivity(db, day)) {
      if (inbound) chatsByWeekday[day.weekday]! += 1;
      mark(
        chat_id,
        (inbound ? ASKED : 0) | (answers ? ANSWERED : 0) | (operator_replies ? NEEDED_PERSON : 0),
      );
    }
    for (const { chat_id, reason } of await listHandoffs(db, day)) {
      mark(chat_id, NEEDED_PERSON);
      handoffs.set(reason, (handoffs.get(reason) ?? 0) + 1);
    }
    waits.push(await listWaits(db, day));
  }

  const marks = [...marksByChat.values()];
  return {
    marksByChat,
    activeChats: marks.filter(isActive).length,
    answeredAlone: marks.filter(isAnsweredAlone).length,
    chatsByWeekday,
    messagesByHour,
    waits: sorted(waits.flat()),
    handoffs,
  };
}
