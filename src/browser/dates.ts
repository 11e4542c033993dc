// Times are epoch milliseconds, shown in the reader's own time zone. Both pages need these
// for their first screen, so they do without Luxon, which would add a tenth or more to that load.

const DAY_MS = 86_400_000;

const twoDigits = (count: number): string => String(count % 100).padStart(2, '0');

export const startOfDay = (time: number): number => new Date(time).setHours(0, 0, 0, 0);

export const startOfNextDay = (time: number): number => new Date(time).setHours(24, 0, 0, 0);

/** Rounded, because a day on which the clocks change is not 24 hours long. */
const daysAgo = (time: number, now: number): number =>
  Math.round((startOfDay(now) - startOfDay(time)) / DAY_MS);

export function clockTime(time: number): string {
  const date = new Date(time);
  return [date.getHours(), date.getMinutes()].map(twoDigits).join(':');
}

/** The shortest form that still tells a list row's age. */
export function briefTime(time: number, now: number): string {
  const days = daysAgo(time, now);
  if (days === 0) return clockTime(time);
  if (days === 1) return 'Вчера';
  const date = new Date(time);
  const year = date.getFullYear() === new Date(now).getFullYear() ? [] : [date.getFullYear()];
  return [date.getDate(), date.getMonth() + 1, ...year].map(twoDigits).join('.');
}

/** Making one takes longer than drawing a message, so it is made once, when first needed. */
let longDate: Intl.DateTimeFormat | undefined;

/** What stands above a day's messages. */
export function dayLabel(time: number, now: number): string {
  const days = daysAgo(time, now);
  if (days === 0) return 'Сегодня';
  if (days === 1) return 'Вчера';
  // Through UTC, since a formatter keeps its time zone after the computer's has changed.
  const date = new Date(time);
  longDate ??= new Intl.DateTimeFormat('ru', { dateStyle: 'long', timeZone: 'UTC' });
  return longDate.format(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()));
}
