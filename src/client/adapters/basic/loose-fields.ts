import { DateTime } from 'luxon';
import * as z from 'zod/mini';

/** A field that reads as null when it is absent or makes no sense. */
const loose = <Value>(read: (value: unknown) => Value | null) =>
  z.pipe(z.optional(z.unknown()), z.transform(read));

export const looseText = loose((value) => {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return text.trim() === '' ? null : text;
});

const FLAGS = new Map<unknown, boolean>([
  ...[true, 1, 'true', '1'].map((value) => [value, true] as const),
  ...[false, 0, 'false', '0'].map((value) => [value, false] as const),
]);

export const looseFlag = loose((value) => FLAGS.get(value) ?? null);

export const looseCount = loose((value) => {
  const count = typeof value === 'string' ? Number(value) : value;
  return typeof count === 'number' && Number.isSafeInteger(count) && count > 0 ? count : null;
});

/** As milliseconds this is 1973, as seconds the year 5138. */
const SECONDS_END = 1e11;
/** Near the ends of a `Date`'s range, the start of a day may lie outside it. */
const MAX_YEAR = 9999;

function readTime(value: unknown): DateTime | undefined {
  if (typeof value === 'string' && !/^\d{9,}$/.test(value)) {
    return [DateTime.fromISO, DateTime.fromSQL, DateTime.fromHTTP]
      .map((parse) => parse(value, { zone: 'utc' }))
      .find((time) => time.isValid);
  }
  const count = typeof value === 'string' ? Number(value) : value;
  if (typeof count !== 'number' || count <= 0) return undefined;
  return DateTime.fromMillis(count < SECONDS_END ? count * 1000 : count);
}

/** ISO, SQL or HTTP dates (UTC unless they say otherwise), and epoch seconds or milliseconds. */
export const looseTime = loose((value) => {
  const time = readTime(value);
  return time?.isValid && Math.abs(time.year) <= MAX_YEAR ? time.toMillis() : null;
});
