import { clockTime, startOfDay } from '../../../../browser/dates';
import { MAX_SNOOZE_DAYS } from '../../../../contract/limits';

const HOUR_MS = 3_600_000;
const MORNING_HOUR = 9;

function morningIn(days: number, now: number): number {
  const date = new Date(startOfDay(now));
  date.setDate(date.getDate() + days);
  return date.setHours(MORNING_HOUR);
}

/** By the reader's own clock, like every time in a conversation. */
export const SNOOZES = {
  hour: (now: number): number => now + HOUR_MS,
  threeHours: (now: number): number => now + 3 * HOUR_MS,
  tomorrow: (now: number): number => morningIn(1, now),
  week: (now: number): number => morningIn(7, now),
};
export type SnoozeName = keyof typeof SNOOZES;

export const canSnoozeFor = (ms: number): boolean => ms > 0 && ms <= MAX_SNOOZE_DAYS * 24 * HOUR_MS;

/** «08.03 09:00». */
export const snoozeTime = (time: number): string =>
  `${new Date(time).toLocaleDateString('ru', { day: '2-digit', month: '2-digit' })} ${clockTime(time)}`;
