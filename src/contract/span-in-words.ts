import { DateTime } from 'luxon';

/** «7–8 марта»: a dated record's days, as both the assistant and a quick reply word them. */
export function spanInWords({ from, to }: { from: string; to: string }): string {
  const day = (date: string, format = 'd MMMM'): string =>
    DateTime.fromISO(date, { locale: 'ru', zone: 'utc' }).toFormat(format);
  if (from === to) return day(to);
  const isOneMonth = from.slice(0, 7) === to.slice(0, 7);
  return isOneMonth ? `${day(from, 'd')}–${day(to)}` : `${day(from)} — ${day(to)}`;
}
