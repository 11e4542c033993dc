import { DateTime, IANAZone } from 'luxon';

const MINUTE_MS = 60_000;

/**
 * Every time zone is a whole number of quarter hours from UTC, so totals kept by the quarter add
 * up to the hours and days of any zone. Stored data depends on this length.
 */
export const QUARTER_MS = 15 * MINUTE_MS;

export const quarterOf = (time: number): number => Math.floor(time / QUARTER_MS);

/** Quarter hours since 1970: `from` is in, `to` is out. */
export interface Span {
  from: number;
  to: number;
}

export interface ShopDay extends Span {
  /** As `YYYY-MM-DD`. */
  date: string;
  /** Monday is 0. */
  weekday: number;
  /** The hour on the shop's clock during one of this day's quarters. */
  hourOf(quarter: number): number;
}

export interface Period {
  /** Oldest first, so the last is today. */
  days: ShopDay[];
}

/** Where clocks go back at one in the morning, midnight comes twice. */
function firstQuarterOf(date: DateTime, zone: IANAZone): number {
  const midnights = date.setZone(zone, { keepLocalTime: true }).getPossibleOffsets();
  return quarterOf(Math.min(...midnights.map((midnight) => midnight.toMillis())));
}

function clockOf({ from, to }: Span, zone: IANAZone): ShopDay['hourOf'] {
  const offsetAt = (quarter: number): number => zone.offset(quarter * QUARTER_MS);
  // Asking a zone is slow, so it is asked about each quarter only on the day the clocks change.
  const offset = offsetAt(from);
  const isSteady = offset === offsetAt(to - 1);
  return (quarter) => {
    const shift = (isSteady ? offset : offsetAt(quarter)) * MINUTE_MS;
    return new Date(quarter * QUARTER_MS + shift).getUTCHours();
  };
}

/** Today and the days before it, `length` in all, by the shop's calendar. */
export function periodOf(now: number, length: number, timezone: string): Period {
  const zone = IANAZone.create(timezone);
  // Dates are stepped through in UTC, where every day has a midnight and 24 hours.
  const today = DateTime.fromMillis(now, { zone })
    .setZone('utc', { keepLocalTime: true })
    .startOf('day');
  const first = today.minus({ days: length - 1 });

  const days: ShopDay[] = [];
  let from = firstQuarterOf(first, zone);
  for (let date = first; date <= today; date = date.plus({ days: 1 })) {
    const span = { from, to: firstQuarterOf(date.plus({ days: 1 }), zone) };
    days.push({
      ...span,
      date: date.toISODate()!,
      weekday: date.weekday - 1,
      hourOf: clockOf(span, zone),
    });
    from = span.to;
  }
  return { days };
}
