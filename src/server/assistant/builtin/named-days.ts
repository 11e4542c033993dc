import { DateTime } from 'luxon';
import { fold } from '../../../contract/fold';
import { MONTHS, WEEKDAYS } from '../../shop/language/calendar';
import { blankOut, type Span } from '../facts/fact';
import { numberOf, ORDINAL, SMALL_NUMBER } from '../facts/number-words';

const whole = (source: string): RegExp => new RegExp(`(?<![а-я\\d])(?:${source})(?![а-я\\d])`, 'g');
const numberAmong = (patterns: string[]): ((word: string) => number) => {
  const words = patterns.map((pattern) => new RegExp(`^(?:${pattern})$`));
  return (word) => words.findIndex((pattern) => pattern.test(word)) + 1;
};
/** From 1, or 0 for a word that is none. */
const monthOf = numberAmong(MONTHS);
const weekdayOf = numberAmong(WEEKDAYS);

const LEAD = '(?:(?:на|в|во|к|ко|до|для|с|со) )?';
const SUFFIX = '(?:-?(?:ого|го|ое|е|му))';
const DAY = `(?:\\d{1,2}${SUFFIX}?|${ORDINAL})`;
const EACH_DAY = new RegExp(DAY, 'g');
const MONTH = MONTHS.join('|');
const NEXT_WEEK = 'на след(?:ующей|\\.)? неделе';

/** The first such day from today on. Four years reach any 29 February. */
function nextDate(today: DateTime, day: number, month: number): DateTime[] {
  for (let year = today.year; year <= today.year + 4; year++) {
    const date = DateTime.utc(year, month, day);
    if (date.isValid && date >= today) return [date];
  }
  return [];
}

const nextWeekday = (from: DateTime, weekday: number): DateTime =>
  from.plus({ days: (weekday - from.weekday + 7) % 7 });

const nextMonday = (today: DateTime): DateTime => today.plus({ weeks: 1 }).startOf('week');

/** «7 и 9» is two days, and «7–9» or «7 по 9» is three. */
function daysListed(list: string): number[] {
  const days = (list.match(EACH_DAY) ?? []).map(numberOf);
  const [first = 0, last = 0] = days;
  if (days.length !== 2 || first > last || / и|,/.test(list)) return days;
  return Array.from({ length: Math.min(last, 31) - first + 1 }, (_, index) => first + index);
}

/** How a day is named: «8 марта», «08.03», «8-го», «в среду», «в выходные», «завтра», «на Новый год». */
type Form = 'date' | 'digits' | 'ordinal' | 'weekday' | 'weekend' | 'relative' | 'holiday';
type Reader = [Form, RegExp, (groups: (string | undefined)[], today: DateTime) => DateTime[]];

const DATE_READERS: Reader[] = [
  [
    'date',
    whole(
      `${LEAD}(?<!\\d:)(${DAY}(?:(?: ?[-–—,] ?| и | или | [пд]о )${DAY}){0,5}) ?(${MONTH})(?: (20\\d\\d)(?: года| г)?)?`,
    ),
    ([list = '', name = '', year], today) => {
      const month = monthOf(name);
      return daysListed(list).flatMap((day) =>
        year ? DateTime.utc(Number(year), month, day) : nextDate(today, day, month),
      );
    },
  ],
  [
    'digits',
    // «в 10.05» is a time of day, and «1.05 кг» a weight.
    whole(
      `${LEAD}(?<!(?:^| )(?:в|к|до|с|около|после) (?=(?:1?\\d|0\\d|2[0-3])\\.(?:05|10)(?!\\.\\d)))` +
        '(\\d{1,2})[./](0[1-9]|1[0-2])(?:[./](?:20)?(\\d\\d))?(?! ?(?:кг|м|л|р|руб|₽)(?![а-я]))',
    ),
    ([day, month, year], today) =>
      year
        ? [DateTime.utc(2000 + Number(year), Number(month), Number(day))]
        : nextDate(today, Number(day), Number(month)),
  ],
];

const READERS: Reader[] = [
  ...DATE_READERS,
  [
    'ordinal',
    // Neither «в половине пятого» nor an ordinal before a noun, as in «второго размера», is a date.
    whole(
      `${LEAD}(?<!(?:пол|половин.|четверть|минут)[ -])(?:(${DAY}) числ[аоу]|(\\d{1,2}${SUFFIX}|${ORDINAL})` +
        '(?! (?:размер|этаж|подъезд|заказ|товар|класс|курс|блюд|посещени|заняти)))',
    ),
    ([named, bare = ''], today) =>
      [0, 1, 2]
        .map((months) => today.plus({ months }))
        .map(({ year, month }) => DateTime.utc(year, month, numberOf(named ?? bare)))
        .filter((date) => date.isValid && date >= today)
        .slice(0, 1),
  ],
  [
    'weekday',
    whole(
      `(${NEXT_WEEK},? )?${LEAD}(?:(след(?:ующ[а-я]+ |\\. ?| ))|(?:эт|ближайш)[а-я]+ )?(${WEEKDAYS.join('|')})(,? ${NEXT_WEEK})?`,
    ),
    ([before, next, name = '', after], today) => [
      nextWeekday((before ?? next ?? after) ? nextMonday(today) : today, weekdayOf(name)),
    ],
  ],
  [
    'weekend',
    whole(`${LEAD}(?:(следующ[а-я]+) |(?:эт|ближайш)[а-я]+ )?выходны[ех]`),
    ([next], today) => {
      const sunday = nextWeekday(next ? nextMonday(today) : today, 7);
      return [sunday.minus({ days: 1 }), sunday].filter((date) => date >= today);
    },
  ],
  ['relative', whole(`${LEAD}после[ -]?завтра`), (_, today) => [today.plus({ days: 2 })]],
  ['relative', whole(`${LEAD}завтра`), (_, today) => [today.plus({ days: 1 })]],
  ['relative', whole(`${LEAD}(?:сегодня|седня|севодня)`), (_, today) => [today]],
  [
    'relative',
    whole(`через (?:(${SMALL_NUMBER}) (?:день|дня|дней)|(?:(${SMALL_NUMBER}) )?недел[юиь])`),
    ([days, weeks = '1'], today) => [
      today.plus({ days: days ? numberOf(days) : 7 * numberOf(weeks) }),
    ],
  ],
  [
    'holiday',
    whole(`${LEAD}(?:новый год|новогоднюю ночь)`),
    (_, today) => nextDate(today, 1, 1).flatMap((date) => [date.minus({ days: 1 }), date]),
  ],
];

export interface DayMention extends Span {
  form: Form;
  /** Midnights in UTC. None for «31 февраля». */
  dates: DateTime[];
}

/** Where a folded text names days, the most exact forms first. */
export function findDays(folded: string, today: string, readers = READERS): DayMention[] {
  const start = DateTime.fromISO(today, { zone: 'utc' });
  let rest = folded;
  return readers.flatMap(([form, pattern, read]) => {
    const known = new Map<string, DateTime[]>();
    const mentions = [...rest.matchAll(pattern)].map((match) => {
      const [written, ...groups] = match;
      const dates = known.get(written) ?? read(groups, start).filter(({ isValid }) => isValid);
      known.set(written, dates);
      return { form, dates, start: match.index, end: match.index + written.length };
    });
    rest = blankOut(rest, mentions);
    return mentions;
  });
}

/** As `YYYY-MM-DD`, each once. «В субботу, 14 марта» is one day, whichever Saturday comes first. */
export function daysOf(mentions: readonly DayMention[]): string[] {
  const days = new Set<string>();
  const dated = new Set<number>();
  const distinct = [...new Map(mentions.map((one) => [one.dates, one])).values()];
  for (const { form, dates } of distinct) {
    if (form !== 'weekday') for (const { weekday } of dates) dated.add(weekday);
  }
  for (const { form, dates } of distinct) {
    for (const date of dates) {
      if (form !== 'weekday' || !dated.has(date.weekday)) days.add(date.toISODate()!);
    }
  }
  return [...days];
}

/** A longer span is cut here, which is still more days than the Guide is asked about. */
const LONGEST_SPAN = 70;
const MOST_SPANS = 4;

/** The days between the ends of «с 30 декабря по 10 января». A span that has begun is told from today. */
function withSpans(mentions: readonly DayMention[], folded: string, today: string): DayMention[] {
  const joined: DayMention[] = [];
  let room = MOST_SPANS;
  for (const mention of mentions.toSorted((one, other) => one.start - other.start)) {
    const from = joined.at(-1);
    const [first, to] = [from?.dates[0], mention.dates.at(-1)];
    const link = folded.slice(from?.end, mention.start + 3);
    if (
      !from ||
      !first ||
      !to ||
      !/^(?: ?[-–—]| [пд]о )/.test(link) ||
      link.length > 7 ||
      room-- <= 0
    ) {
      joined.push(mention);
      continue;
    }
    const last = first > to && mention.form === 'weekday' ? to.plus({ weeks: 1 }) : to;
    const start = first > last ? DateTime.fromISO(today, { zone: 'utc' }) : first;
    const length = Math.min(last.diff(start, 'days').days + 1, LONGEST_SPAN);
    const dates = Array.from({ length }, (_, days) => start.plus({ days }));
    joined[joined.length - 1] = { ...from, form: 'date', end: mention.end, dates };
  }
  return joined;
}

/** The days that a text names. A date with no year is its next occurrence. */
export function namedDays(text: string, today: string): string[] {
  const folded = fold(text);
  return daysOf(withSpans(findDays(folded, today), folded, today));
}

/** Those of them that have a day and a month, unlike «завтра» or «в субботу». */
export const namedDates = (text: string, today: string): string[] =>
  daysOf(findDays(fold(text), today, DATE_READERS));

/** The folded text with the days it names cut out. */
export const withoutDays = (text: string): string =>
  READERS.reduce((rest, [, pattern]) => rest.replace(pattern, ' '), fold(text));

export const namesDay = (text: string): boolean => withoutDays(text) !== fold(text);
