import type { WireAnalytics } from '../../contract/analytics';
import type { Db } from '../db/tables';
import { countAnsweredAlone, countHandoffs } from './assistant-store';
import type { Period } from './period';
import {
  countActiveChats,
  countChats,
  countMessages,
  hasSampleChats,
  listLoad,
  listWaits,
} from './store';

const WEEKDAYS = ['Пн', 'Вт', 'Ср', 'Чт', 'Пт', 'Сб', 'Вс'];

async function readWeekdays(db: Db, { days }: Period): Promise<WireAnalytics['weekdays']> {
  const weekdays = WEEKDAYS.map((name) => ({ name, chats: 0 }));
  for (const day of days) weekdays[day.weekday]!.chats += await countActiveChats(db, day);
  return weekdays;
}

async function readHours(db: Db, { days }: Period): Promise<WireAnalytics['hours']> {
  const hours = Array.from({ length: 24 }, (_, hour) => ({ hour, messages: 0 }));
  for (const day of days) {
    for (const { quarter, inbound } of await listLoad(db, day)) {
      hours[day.hourOf(quarter)]!.messages += inbound;
    }
  }
  return hours;
}

async function readFirstReply(db: Db, period: Period): Promise<WireAnalytics['firstReply']> {
  const waits = await listWaits(db, period);
  const count = waits.length;
  if (count === 0) return { count, medianSeconds: null, p90Seconds: null };

  const atRank = (rank: number): number => waits[Math.ceil(rank) - 1]!;
  const median = (atRank(count / 2) + atRank((count + 1) / 2)) / 2;
  return {
    count,
    medianSeconds: Math.round(median / 1000),
    p90Seconds: Math.round(atRank((count * 9) / 10) / 1000),
  };
}

/** One transaction, so that every figure describes the same moment. */
export const readAnalytics = (database: Db, period: Period): Promise<WireAnalytics> =>
  database.transaction().execute(async (db) => ({
    days: period.days.length,
    totalChats: await countChats(db),
    activeChats: await countActiveChats(db, period),
    messagesToday: await countMessages(db, period.days.at(-1)!),
    weekdays: await readWeekdays(db, period),
    hours: await readHours(db, period),
    firstReply: await readFirstReply(db, period),
    assistant: {
      answeredAlone: await countAnsweredAlone(db, period),
      handoffs: await countHandoffs(db, period),
    },
    hasSamples: await hasSampleChats(db),
  }));
