// Adds today to the finished days. Nothing here walks the finished days' chats or waits.
import { Info } from 'luxon';
import type { WireAnalytics } from '../../contract/analytics';
import type { Db } from '../shop/schema/tables';
import type { Schedule } from '../shop/settings/opening-hours';
import { readShopSettings } from '../shop/settings/store';
import { FinishedDays, watchFinishedDays } from './finished-days';
import { openTimeOf } from './open-time';
import { describeOperators } from './operators';
import { periodOf, type Period } from './period';
import { sumReplies, type Replies } from './replies';
import { describeSales, listSales } from './sales';
import {
  countChats,
  countMessages,
  hasSampleChats,
  isActive,
  isAnsweredAlone,
  listWaitingNow,
  sumDays,
  type Totals,
} from './totals';
import { describeWaits, sorted } from './waits';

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

function handoffsOf(past: Totals, today: Totals): WireAnalytics['assistant']['handoffs'] {
  const counts = new Map(past.handoffs);
  for (const [reason, count] of today.handoffs) {
    counts.set(reason, (counts.get(reason) ?? 0) + count);
  }
  return [...counts]
    .map(([reason, count]) => ({ reason, count }))
    .sort((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
}

type ChatFigures = Omit<WireAnalytics, 'replyTime' | 'operators' | 'orders'>;

async function describeChats(
  db: Db,
  past: Totals,
  period: Period,
  now: number,
): Promise<ChatFigures> {
  const today = await sumDays(db, period.days.slice(-1));
  const waiting = await listWaitingNow(db);
  const soFar = sorted(waiting.since.map((since) => Math.max(0, now - since)));
  const marksOf = (id: string) =>
    (past.marksByChat.get(id) ?? 0) | (today.marksByChat.get(id) ?? 0);
  const notSettled = waiting.ids.filter((id) => isAnsweredAlone(marksOf(id))).length;
  return {
    days: period.days.length,
    totalChats: await countChats(db),
    activeChats: past.activeChats + gainOf(isActive, past, today),
    messagesToday: await countMessages(db, period.days.at(-1)!),
    weekdays: WEEKDAY_NAMES.map((name, weekday) => ({
      name,
      chats: past.chatsByWeekday[weekday]! + today.chatsByWeekday[weekday]!,
    })),
    hours: past.messagesByHour.map((messages, hour) => ({
      hour,
      messages: messages + today.messagesByHour[hour]!,
    })),
    firstReply: describeWaits(past.waits, today.waits),
    waiting: {
      ...describeWaits(soFar),
      longestSeconds: soFar.length > 0 ? Math.round(soFar.at(-1)! / 1000) : null,
    },
    assistant: {
      answeredAlone: past.answeredAlone + gainOf(isAnsweredAlone, past, today) - notSettled,
      handoffs: handoffsOf(past, today),
    },
    hasSamples: await hasSampleChats(db),
  };
}

type ReadReport = (length: number, now: number) => Promise<WireAnalytics>;

export async function createReport(db: Db): Promise<ReadReport> {
  await watchFinishedDays(db);
  const chats = new FinishedDays('chats', sumDays);
  const sales = new FinishedDays('sales', listSales);
  let replies: { hours: string; days: FinishedDays<Replies> } | undefined;

  /** People's waits are summed anew once the owner changes the opening hours. */
  function repliesWithin({ timezone, hours, specialDays }: Schedule): FinishedDays<Replies> {
    const schedule = { timezone, hours, specialDays };
    if (replies?.hours !== JSON.stringify(schedule)) {
      const openTime = openTimeOf(schedule);
      const days = new FinishedDays('replies', (db, days) => sumReplies(db, days, openTime));
      replies = { hours: JSON.stringify(schedule), days };
    }
    return replies.days;
  }

  return async (length, now) => {
    const settings = await readShopSettings(db);
    const period = periodOf(now, length, settings.timezone);
    const [past, today] = await repliesWithin(settings).read(db, period);
    const orders = (await sales.read(db, period)).flat();
    const pastChats = await chats.readPast(db, period);
    // One transaction, so that today's counts of chats agree with each other.
    const chatFigures = await db
      .transaction()
      .execute((tx) => describeChats(tx, pastChats, period, now));
    return {
      ...chatFigures,
      replyTime: {
        assistant: describeWaits(past.assistantWaits, today.assistantWaits),
        people: describeWaits(past.peopleWaits, today.peopleWaits),
        outsideHours: past.outsideHours + today.outsideHours,
        hasHours: settings.hours !== null,
      },
      operators: await describeOperators(db, [past, today], orders),
      orders: describeSales(orders, period.days),
    };
  };
}
