import { DateTime } from 'luxon';

/** Times are epoch milliseconds, shown in the reader's own time zone. */
const at = (time: number): DateTime => DateTime.fromMillis(time, { locale: 'ru' });

export const startOfDay = (time: number): number => at(time).startOf('day').toMillis();

export const startOfNextDay = (time: number): number =>
  at(time).startOf('day').plus({ days: 1 }).toMillis();

export const clockTime = (time: number): string => at(time).toFormat('HH:mm');

const DAY_MS = 86_400_000;

// Rounded, because a day on which the clocks change is not 24 hours long.
const daysAgo = (time: number, now: number): number =>
  Math.round((startOfDay(now) - startOfDay(time)) / DAY_MS);

export function dayLabel(time: number, now: number): string {
  const days = daysAgo(time, now);
  if (days === 0) return 'Сегодня';
  if (days === 1) return 'Вчера';
  return at(time).toLocaleString(DateTime.DATE_FULL);
}

/** The shortest form that still tells a list row's age. */
export function briefTime(time: number, now: number): string {
  const days = daysAgo(time, now);
  if (days === 0) return clockTime(time);
  if (days === 1) return 'Вчера';
  return at(time).toFormat('dd.MM.yy');
}
