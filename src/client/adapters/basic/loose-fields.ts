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

// By hand, since Luxon would add a tenth to Basic's first load.
const DAY = /(\d{4})-?(\d\d)-?(\d\d)/;
const CLOCK = /[T ](\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?/;
const OFFSET = / ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?)(?:\[[\w/+-]+\])?/;
const ISO_OR_SQL = new RegExp(`^${DAY.source}(?:${CLOCK.source}(?:${OFFSET.source})?)?$`, 'i');
const HTTP = /^\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT$/;

/** Browsers agree on only two forms of a date, so any other is first rewritten as one of them. */
function readDate(text: string): number {
  if (HTTP.test(text)) return Date.parse(text);
  const parts = ISO_OR_SQL.exec(text);
  if (!parts) return NaN;
  const [, year, month, day, hour = '00', minute = '00', second = '00', fraction = ''] = parts;
  const [offsetHours = '+00', offsetMinutes = '00'] = parts.slice(8);
  const date = `${year}-${month}-${day}`;
  // Some take 30 February for a day in March.
  if (new Date(date).getUTCDate() !== Number(day)) return NaN;
  const clock = `${hour}:${minute}:${second}.${fraction.slice(0, 3).padEnd(3, '0')}`;
  return Date.parse(`${date}T${clock}${offsetHours}:${offsetMinutes}`);
}

function readTime(value: unknown): number {
  if (typeof value === 'string' && !/^\d{9,}$/.test(value)) return readDate(value);
  const count = typeof value === 'string' ? Number(value) : value;
  if (typeof count !== 'number' || count <= 0) return NaN;
  return count < SECONDS_END ? count * 1000 : count;
}

/** ISO, SQL or HTTP dates (UTC unless they say otherwise), and epoch seconds or milliseconds. */
export const looseTime = loose((value) => {
  const time = readTime(value);
  return new Date(time).getUTCFullYear() <= MAX_YEAR ? time : null;
});
