import { DateTime } from 'luxon';
import { openSpanOn, type OpenSpan, type Schedule } from '../shop/settings/opening-hours';

const DAY_MS = 86_400_000;
/** Of a longer wait, only this last part counts. */
const MAX_WAIT_MS = 90 * DAY_MS;

/** For how many milliseconds between two times the shop was open. Null if it was shut throughout. */
export type OpenTime = (from: number, to: number) => number | null;

export function openTimeOf(schedule: Schedule): OpenTime {
  // By dates, numbered from 1970. Asking a time zone is slow, so it is asked about each once.
  const spans = new Map<number, OpenSpan | null>();
  function spanOn(date: number): OpenSpan | null {
    if (!spans.has(date)) {
      const midnight = DateTime.fromMillis(date * DAY_MS, { zone: 'utc' });
      const day = midnight.setZone(schedule.timezone, { keepLocalTime: true });
      spans.set(date, openSpanOn(schedule, day));
    }
    return spans.get(date)!;
  }

  return (from, to) => {
    let open: number | null = null;
    let counted = Math.max(from, to - MAX_WAIT_MS);
    // The shop's date is within a day of UTC's, and yesterday's hours may run past midnight.
    for (let date = Math.floor(counted / DAY_MS) - 2; date <= to / DAY_MS + 1; date++) {
      const span = spanOn(date);
      if (!span || span.closes <= counted || span.opens > to) continue;
      const end = Math.min(to, span.closes);
      open = (open ?? 0) + end - Math.max(counted, span.opens);
      counted = end;
    }
    return open;
  };
}
