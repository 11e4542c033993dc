// Adds today to the finished days. Nothing here walks the finished days' chats or waits.
import { Info } from 'luxon';
import type { WireAnalytics } from '../../contract/analytics';
import type { Db } from '../shop/schema/tables';
import type { FinishedDays } from './finished-days';
import type { Period } from './period';
import {
  countChats,
  countMessages,
  hasSampleChats,
  isActive,
  isAnsweredAlone,
  sumDays,
  type Totals,
} from './totals';

const WEEKDAY_NAMES = Info.weekdays('short', { locale: 'ru' }).map(
  (name) => name.charAt(0).toUpperCase() + name.slice(1),
);

/** By how many today changes the number of chats that fit. */
function gainOf(fits: (marks: number) => boolean, past: Totals, today: Totals): number {
  let gain = 0;
  for (const [chatId, marks] of today.marksByChat) {
    const before = past.marksByChat.get(chatId) ?? 0;
    gain += Number(fits(before | marks)) - Number(fits(before));
  }
  return gain;
}

/** The `rank`-th shortest, counting from 1, of two sorted lists. */
function waitAtRank(rank: number, past: Float64Array, today: Float64Array): number {
  // Each of today's waits that is among the shortest takes the place of the longest past one.
  let fromToday = Math.max(0, rank - past.length);
  const most = Math.min(rank, today.length);
  while (fromToday < most && today[fromToday]! < past[rank - fromToday - 1]!) fromToday += 1;
  return Math.max(today[fromToday - 1] ?? 0, past[rank - fromToday - 1] ?? 0);
}

function firstReplyOf(past: Totals, today: Totals): WireAnalytics['firstReply'] {
  const count = past.waits.length + today.waits.length;
  if (count === 0) return { count, medianSeconds: null, p90Seconds: null };

  const atRank = (rank: number): number => waitAtRank(Math.ceil(rank), past.waits, today.waits);
  const median = (atRank(count / 2) + atRank((count + 1) / 2)) / 2;
  return {
    count,
    medianSeconds: Math.round(median / 1000),
    p90Seconds: Math.round(atRank((count * 9) / 10) / 1000),
  };
}

function handoffsOf(past: Totals, today: Totals): WireAnalytics['assistant']['handoffs'] {
  const counts = new Map(past.handoffs);
  for (const [reason, count] of today.handoffs) {
    counts.set(reason, (counts.get(reason) ?? 0) + count);
  }
  return [...counts]
    .map(([reason, count]) => ({ reason, count }))
    .sort((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
}

/** One transaction, so that every figure describes the same moment. */
export const readAnalytics = (
  database: Db,
  finishedDays: FinishedDays,
  period: Period,
): Promise<WireAnalytics> =>
  database.transaction().execute(async (db) => {
    const lastDay = period.days.at(-1)!;
    const past = await finishedDays.read(db, period);
    const today = await sumDays(db, [lastDay]);
    return {
      days: period.days.length,
      totalChats: await countChats(db),
      activeChats: past.activeChats + gainOf(isActive, past, today),
      messagesToday: await countMessages(db, lastDay),
      weekdays: WEEKDAY_NAMES.map((name, weekday) => ({
        name,
        chats: past.chatsByWeekday[weekday]! + today.chatsByWeekday[weekday]!,
      })),
      hours: past.messagesByHour.map((messages, hour) => ({
        hour,
        messages: messages + today.messagesByHour[hour]!,
      })),
      firstReply: firstReplyOf(past, today),
      assistant: {
        answeredAlone: past.answeredAlone + gainOf(isAnsweredAlone, past, today),
        handoffs: handoffsOf(past, today),
      },
      hasSamples: await hasSampleChats(db),
    };
  });
