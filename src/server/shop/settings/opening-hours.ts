import { DateTime } from 'luxon';
import {
  WEEKDAYS,
  type DayHours,
  type ShopSettings,
  type SpecialDay,
} from '../../../contract/shop-settings';

export type Schedule = Pick<ShopSettings, 'timezone' | 'hours' | 'specialDays'>;

/** A shop that is closed for longer cannot say when it will answer. */
const LOOK_AHEAD_DAYS = 366;
const ALL_DAY = { from: '00:00', to: '00:00' };

const lengthOf = ({ from, to }: SpecialDay): number => Date.parse(to) - Date.parse(from);

/** Of those that cover a date, the shortest. */
export const specialDayOn = ({ specialDays }: Schedule, date: string): SpecialDay | undefined =>
  specialDays
    .filter(({ from, to }) => from <= date && date <= to)
    .sort((one, other) => lengthOf(one) - lengthOf(other))[0];

/** A shop that has set no hours is never closed, except on its special days. */
export function hoursOn(schedule: Schedule, day: DateTime): DayHours {
  const special = specialDayOn(schedule, day.toFormat('yyyy-MM-dd'));
  if (special) return special.hours;
  return schedule.hours ? schedule.hours[WEEKDAYS[day.weekday - 1]!] : ALL_DAY;
}

const at = (day: DateTime, time: string): DateTime =>
  day.set({ hour: Number(time.slice(0, 2)), minute: Number(time.slice(3)) });

export interface OpenSpan {
  opens: number;
  closes: number;
}

/** The hours that begin on this day, in milliseconds. Null for a day off. */
export function openSpanOn(schedule: Schedule, day: DateTime): OpenSpan | null {
  const hours = hoursOn(schedule, day);
  if (!hours) return null;
  const closes = at(hours.to > hours.from ? day : day.plus({ days: 1 }), hours.to);
  return { opens: at(day, hours.from).toMillis(), closes: closes.toMillis() };
}

/** When the shop opens next, on its own clock. Null while it is open, or if it never will be. */
export function nextOpening(schedule: Schedule, now: number): DateTime | null {
  const today = DateTime.fromMillis(now, { zone: schedule.timezone }).startOf('day');
  // From yesterday, whose hours may run past midnight.
  for (let days = -1; days <= LOOK_AHEAD_DAYS; days++) {
    const span = openSpanOn(schedule, today.plus({ days }));
    if (!span || span.closes <= now) continue;
    return now < span.opens ? DateTime.fromMillis(span.opens, { zone: schedule.timezone }) : null;
  }
  return null;
}
