import { DateTime } from 'luxon';
import { daysAgo } from './dates';

/** What stands above a day's messages. */
export function dayLabel(time: number, now: number): string {
  const days = daysAgo(time, now);
  if (days === 0) return 'Сегодня';
  if (days === 1) return 'Вчера';
  return DateTime.fromMillis(time, { locale: 'ru' }).toLocaleString(DateTime.DATE_FULL);
}
