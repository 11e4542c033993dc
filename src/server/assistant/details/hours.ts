// Opening hours in words, from the schedule.
import { DateTime } from 'luxon';
import { WEEKDAYS } from '../../../contract/shop-settings';
import { hoursOn, nextOpening, openSpanOn, specialDayOn } from '../../shop/settings/opening-hours';
import type { Schedule } from '../../shop/settings/opening-hours';
import { CLOSED_NOW, datesText, openNowText, opensText, weekText, type Run } from './details.text';

/** The usual week is followed by the special days that begin this soon. */
const DAYS_OF_NOTICE = 14;
/** A longer span is told as the usual week and its exceptions. */
const MAX_RUNS = 4;

const dateOf = (day: string): DateTime => DateTime.fromISO(day, { zone: 'utc' });
const dayAfter = (day: string): string => dateOf(day).plus({ days: 1 }).toISODate()!;

const daysFrom = (first: DateTime, count: number): string[] =>
  Array.from({ length: count }, (_, days) => first.plus({ days }).toISODate()!);

function joined<Day>(days: readonly Run<Day>[], next: (day: Day) => Day): Run<Day>[] {
  const termsOf = ({ hours, note }: Run<Day>) => [hours?.from, hours?.to, note].join();
  const runs: Run<Day>[] = [];
  for (const day of days) {
    const run = runs.at(-1);
    if (run && next(run.last) === day.first && termsOf(run) === termsOf(day)) run.last = day.last;
    else runs.push({ ...day });
  }
  return runs;
}

const runsOf = (shop: Schedule, days: readonly string[]): Run<string>[] =>
  joined(
    days.map((day) => ({
      first: day,
      last: day,
      hours: hoursOn(shop, dateOf(day)),
      note: specialDayOn(shop, day)?.note,
    })),
    dayAfter,
  );

/** The usual week, and those of `days` that are special. Null if the owner has set no week. */
export function usualHours(shop: Schedule, now: DateTime, days?: readonly string[]): string | null {
  const { hours } = shop;
  if (!hours) return null;
  const week = WEEKDAYS.map((day, at) => ({ first: at + 1, last: at + 1, hours: hours[day] }));
  const special = (days ?? daysFrom(now, DAYS_OF_NOTICE)).filter((day) => specialDayOn(shop, day));
  const runs = runsOf(shop, special);
  // A closure that outlasts the fortnight is told to its end.
  const last = runs.at(-1);
  if (last && !days) {
    const { to } = specialDayOn(shop, last.last)!;
    const isLater = ({ from }: { from: string }) => from > last.last && from <= to;
    if (last.last === daysFrom(now, DAYS_OF_NOTICE).at(-1) && !shop.specialDays.some(isLater))
      last.last = to;
  }
  return `${weekText(joined(week, (day) => day + 1))} ${datesText(runs, now)}`.trim();
}

function reopening(shop: Schedule, from: DateTime, now: DateTime): string {
  const opens = shop.hours && nextOpening(shop, from.toMillis());
  return opens ? ` ${opensText(opens, now)}` : '';
}

export function hoursNow(shop: Schedule, now: DateTime): string | null {
  if (!shop.hours) return hoursOnDays(shop, now, [now.toISODate()!]);
  const today = now.startOf('day');
  // Yesterday's hours may run past midnight.
  const open = [today.minus({ days: 1 }), today]
    .map((day) => openSpanOn(shop, day))
    .find((span) => span && span.opens <= now.toMillis() && now.toMillis() < span.closes);
  if (!open) return CLOSED_NOW + reopening(shop, now, now);
  const goesOn = openSpanOn(shop, today.plus({ days: 1 }))?.opens === open.closes;
  const isAllDay = goesOn && open.opens === today.toMillis();
  return openNowText(isAllDay ? null : DateTime.fromMillis(open.closes, { zone: now.zone }));
}

/** `days` are in order. Null if the owner has not set the hours of them all. */
export function hoursOnDays(shop: Schedule, now: DateTime, days: readonly string[]): string | null {
  if (!shop.hours && !days.every((day) => specialDayOn(shop, day))) return null;
  const runs = runsOf(shop, days);
  if (runs.length > MAX_RUNS && shop.hours) return usualHours(shop, now, days);

  const text = datesText(runs, now);
  const last = DateTime.fromISO(days.at(-1)!, { zone: shop.timezone });
  const span = openSpanOn(shop, last);
  if (!span) return text + reopening(shop, last.endOf('day'), now);
  const isOver = shop.hours && last.hasSame(now, 'day') && span.closes <= now.toMillis();
  return isOver ? `${text} ${hoursNow(shop, now)}` : text;
}
