import { DateTime } from 'luxon';
import { roubles } from '../../../contract/money';
import type { DayHours, ShopSettings } from '../../../contract/shop-settings';

/** Monday first: «в среду», «по средам», «со среды», «по среду». */
const WEEKDAYS = [
  ['в понедельник', 'по понедельникам', 'с понедельника'],
  ['во вторник', 'по вторникам', 'со вторника'],
  ['в среду', 'по средам', 'со среды'],
  ['в четверг', 'по четвергам', 'с четверга'],
  ['в пятницу', 'по пятницам', 'с пятницы'],
  ['в субботу', 'по субботам', 'с субботы'],
  ['в воскресенье', 'по воскресеньям', 'с воскресенья'],
] as const;

const formsOf = (weekday: number) => WEEKDAYS[weekday - 1]!;
const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.!?]$/.test(text) ? '' : '.'}`;
const clock = (time: string): string => time.replace(/^0(?=[1-9])/, '');
const dateOf = (day: string): DateTime => DateTime.fromISO(day, { zone: 'utc', locale: 'ru' });
const dateInWords = (day: string): string => dateOf(day).toFormat('d MMMM');

/** «завтра, 28 декабря», «в среду, 30 декабря». Without `now`, always the second. */
function dayInWords(day: string, now: DateTime | null): string {
  const date = dateOf(day);
  if (!now) return `${formsOf(date.weekday)[0]}, ${dateInWords(day)}`;
  const today = dateOf(now.toISODate()!);
  const ahead = date.diff(today, 'days').days;
  const year = Math.abs(ahead) > 300 ? ` ${date.year} года` : '';
  return `${['сегодня', 'завтра'][ahead] ?? formsOf(date.weekday)[0]}, ${dateInWords(day)}${year}`;
}

type When = Partial<Record<'day' | 'from' | 'to', string | null>>;

function timeInWords({ from, to }: When): string | null {
  if (from) return to ? `с ${clock(from)} до ${clock(to)}` : `к ${clock(from)}`;
  return to ? `до ${clock(to)}` : null;
}

/** «завтра, 28 декабря, к 15:00». */
export const whenInWords = (when: When, now: DateTime | null): string =>
  [when.day && dayInWords(when.day, now), timeInWords(when)].filter(Boolean).join(', ');

const openHours = (hours: NonNullable<DayHours>): string =>
  hours.from === hours.to ? 'круглосуточно' : timeInWords(hours)!;
const working = (hours: DayHours): string =>
  hours ? `работаем ${openHours(hours)}` : 'не работаем';

/** Days in a row that have the same hours: dates, or weekdays from 1. */
export interface Run<Day> {
  first: Day;
  last: Day;
  hours: DayHours;
  note?: string;
}

function datesInWords({ first, last }: Run<string>, now: DateTime): string {
  if (first === last) return `${dayInWords(first, now)},`;
  const [start, end] = [dateOf(first), dateOf(last)];
  const from = start.hasSame(end, 'month') ? start.day : dateInWords(first);
  if (end.diff(start, 'days').days === 1) return `${from} и ${dateInWords(last)}`;
  return `${start.day === 2 ? 'со' : 'с'} ${from} по ${dateInWords(last)}`;
}

export const datesText = (runs: readonly Run<string>[], now: DateTime): string =>
  runs
    .map((run) => {
      const note = run.note ? ` (${run.note.replace(/\.$/, '')})` : '';
      return sentence(`${datesInWords(run, now)} ${working(run.hours)}${note}`);
    })
    .join(' ');

function weekdaysInWords({ first, last }: Run<number>): string {
  if (last - first === 6) return 'каждый день';
  if (first === 1 && last === 5) return 'по будням';
  if (first === last) return formsOf(first)[1];
  if (last - first === 1) return `${formsOf(first)[1]} и ${formsOf(last)[1].slice(3)}`;
  return `${formsOf(first)[2]} по ${formsOf(last)[0].replace(/^во? /, '')}`;
}

export function weekText(runs: readonly Run<number>[]): string {
  const open = runs.flatMap((run) =>
    run.hours ? `${weekdaysInWords(run)} ${openHours(run.hours)}` : [],
  );
  const closed = runs.filter(({ hours }) => !hours).map(weekdaysInWords);
  if (open.length === 0) return 'Сейчас мы не работаем.';
  const daysOff = closed.length > 0 ? ` ${sentence(`${closed.join(' и ')} не работаем`)}` : '';
  return `Работаем ${open.join(', ')}.${daysOff}`;
}

export const openNowText = (closes: DateTime | null): string =>
  `Сейчас открыты, работаем ${closes ? `до ${clock(closes.toFormat('HH:mm'))}` : 'круглосуточно'}.`;

export const CLOSED_NOW = 'Сейчас закрыты.';

export const opensText = (opens: DateTime, now: DateTime): string =>
  `Откроемся ${dayInWords(opens.toISODate()!, now)}, в ${clock(opens.toFormat('HH:mm'))}.`;

export function deliveryText({ price, freeFrom }: NonNullable<ShopSettings['delivery']>): string {
  if (price === 0 || freeFrom === 0) return 'Доставка бесплатная.';
  const free = freeFrom === undefined ? '' : `, а при заказе от ${roubles(freeFrom)} — бесплатно`;
  return `Доставка стоит ${roubles(price)}${free}.`;
}
