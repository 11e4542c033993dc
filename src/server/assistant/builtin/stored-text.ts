import { DateTime } from 'luxon';
import type { Entry } from '../engine';
import { namedDates } from './named-days';

function spanInWords({ from, to }: { from: string; to: string }): string {
  const day = (date: string, format = 'd MMMM'): string =>
    DateTime.fromISO(date, { locale: 'ru', zone: 'utc' }).toFormat(format);
  if (from === to) return day(to);
  const isOneMonth = from.slice(0, 7) === to.slice(0, 7);
  return isOneMonth ? `${day(from, 'd')}–${day(to)}` : `${day(from)} — ${day(to)}`;
}

/** A dated record is introduced by its dates, unless its text names the first and the last. */
function paragraphOf({ body, dates }: Entry): string {
  if (!dates) return body;
  const named = namedDates(body, dates.from);
  const namesItsDays = named.includes(dates.from) && named.includes(dates.to);
  return namesItsDays ? body : `${spanInWords(dates)}: ${body}`;
}

/** What the customer is sent for these entries: a paragraph each, and no paragraph twice. */
export const storedText = (entries: readonly Entry[]): string =>
  [...new Set(entries.map(paragraphOf))].join('\n\n');
