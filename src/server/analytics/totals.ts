import type { HandoffReason } from '../../contract/handoff';
import type { Db } from '../db/tables';
import type { ShopDay, Span } from './period';
import { countActiveChats, listChatActivity, listHandoffs, listLoad, listWaits } from './store';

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

export async function sumDays(db: Db, days: ShopDay[]): Promise<Totals> {
  const chatsByWeekday = new Array<number>(7).fill(0);
  const messagesByHour = new Array<number>(24).fill(0);
  for (const day of days) {
    chatsByWeekday[day.weekday]! += await countActiveChats(db, day);
    for (const { quarter, inbound } of await listLoad(db, day)) {
      messagesByHour[day.hourOf(quarter)]! += inbound;
    }
  }

  const span: Span = { from: days[0]?.from ?? 0, to: days.at(-1)?.to ?? 0 };
  const marksByChat = new Map<string, number>();
  for (const { chat_id, inbound, answers, operator_replies } of await listChatActivity(db, span)) {
    marksByChat.set(
      chat_id,
      (inbound ? ASKED : 0) | (answers ? ANSWERED : 0) | (operator_replies ? NEEDED_PERSON : 0),
    );
  }
  const handoffs = new Map<HandoffReason, number>();
  for (const { chat_id, reason } of await listHandoffs(db, span)) {
    marksByChat.set(chat_id, (marksByChat.get(chat_id) ?? 0) | NEEDED_PERSON);
    handoffs.set(reason, (handoffs.get(reason) ?? 0) + 1);
  }

  const marks = [...marksByChat.values()];
  return {
    marksByChat,
    activeChats: marks.filter(isActive).length,
    answeredAlone: marks.filter(isAnsweredAlone).length,
    chatsByWeekday,
    messagesByHour,
    waits: await listWaits(db, span),
    handoffs,
  };
}
