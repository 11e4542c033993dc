import { DateTime } from 'luxon';
import { fold } from '../../../contract/fold';
import { MONTHS, WEEKDAYS } from '../../shop/language/calendar';

const ORDINALS =
  'перв втор трет четверт пят шест седьм восьм девят десят одиннадцат двенадцат тринадцат четырнадцат пятнадцат шестнадцат семнадцат восемнадцат девятнадцат двадцат'.split(
    ' ',
  );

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
const DAY = `\\d{1,2}${SUFFIX}?`;
const MONTH = MONTHS.join('|');
const ORDINAL = whole(
  `(двадцать |тридцать )?(${ORDINALS.join('|')}|тридцат)(?:ого|ое|ому|ьего|ье|ьему)`,
);

const withOrdinalsInDigits = (text: string): string =>
  text.replace(ORDINAL, (_, tens: string | undefined, root: string) => {
    const units = root === 'тридцат' ? 30 : ORDINALS.indexOf(root) + 1;
    return `${units + (tens ? (tens.startsWith('д') ? 20 : 30) : 0)}-го`;
  });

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

/** «7 и 9» is two days, and «7–9» or «7 по 9» is three. */
function daysListed(list: string): number[] {
  const days = (list.match(/\d+/g) ?? []).map(Number);
  const [first = 0, last = 0] = days;
  if (days.length !== 2 || first > last || /[и,]/.test(list)) return days;
  return Array.from({ length: Math.min(last, 31) - first + 1 }, (_, index) => first + index);
}

type Reader = (groups: (string | undefined)[], today: DateTime) => DateTime[];

const DATE_READERS: [RegExp, Reader][] = [
  [
    whole(
      `${LEAD}(${DAY}(?:(?: ?[-–—,] ?| и | или | по )${DAY}){0,5}) ?(${MONTH})(?: (20\\d\\d)(?: года| г)?)?`,
    ),
    ([list = '', name = '', year], today) => {
      const month = monthOf(name);
      return daysListed(list).flatMap((day) =>
        year ? DateTime.utc(Number(year), month, day) : nextDate(today, day, month),
      );
    },
  ],
  [
    // «в 10.05» is a time of day, and «1.05 кг» a weight.
    whole(
      '(?:на )?(?<!(?:^| )(?:в|к|до|с|около|после) )(\\d{1,2})[./](0[1-9]|1[0-2])(?:[./](?:20)?(\\d\\d))?(?! ?(?:кг|м|л|р|руб|₽)(?![а-я]))',
    ),
    ([day, month, year], today) =>
      year
        ? [DateTime.utc(2000 + Number(year), Number(month), Number(day))]
        : nextDate(today, Number(day), Number(month)),
  ],
];

const READERS: [RegExp, Reader][] = [
  ...DATE_READERS,
  [
    // An ordinal before a noun, as in «второго размера», is no date.
    whole(
      `${LEAD}(\\d{1,2})(?:${SUFFIX}? числ[ао]|${SUFFIX}(?! (?:размер|этаж|подъезд|заказ|товар|класс|курс|блюд|посещени|заняти)))`,
    ),
    ([day], today) =>
      [0, 1, 2]
        .map((months) => today.plus({ months }))
        .map(({ year, month }) => DateTime.utc(year, month, Number(day)))
        .filter((date) => date.isValid && date >= today)
        .slice(0, 1),
  ],
  [
    whole(`${LEAD}(?:(следующ[а-я]+) |(?:эт|ближайш)[а-я]+ )?(${WEEKDAYS.join('|')}|выходны[ех])`),
    ([next, name = ''], today) => {
      const from = next ? today.plus({ weeks: 1 }).startOf('week') : today;
      const weekday = weekdayOf(name);
      if (weekday > 0) return [nextWeekday(from, weekday)];
      const sunday = nextWeekday(from, 7);
      return [sunday.minus({ days: 1 }), sunday].filter((date) => date >= today);
    },
  ],
  [whole(`${LEAD}после ?завтра`), (_, today) => [today.plus({ days: 2 })]],
  [whole(`${LEAD}завтра`), (_, today) => [today.plus({ days: 1 })]],
  [whole(`${LEAD}(?:сегодня|седня|севодня)`), (_, today) => [today]],
  [
    whole('через (?:(\\d{1,2}) (?:день|дня|дней)|неделю)'),
    ([days], today) => [today.plus({ days: Number(days ?? 7) })],
  ],
  [
    whole(`${LEAD}(?:новый год|новогоднюю ночь)`),
    (_, today) => nextDate(today, 1, 1).flatMap((date) => [date.minus({ days: 1 }), date]),
  ],
];

function readDays(readers: typeof READERS, text: string, today: string): string[] {
  const start = DateTime.fromISO(today, { zone: 'utc' });
  let rest = withOrdinalsInDigits(fold(text));
  const days = new Set<string>();
  const weekdays = new Set<number>();
  for (const [pattern, read] of readers) {
    const mentions = new Map([...rest.matchAll(pattern)].map((match) => [match[0], match]));
    for (const [, ...groups] of mentions.values()) {
      // «В субботу, 14 марта» is one day, whichever Saturday comes first.
      if (weekdays.has(weekdayOf(groups[1] ?? ''))) continue;
      for (const date of read(groups, start).filter(({ isValid }) => isValid)) {
        days.add(date.toISODate()!);
        weekdays.add(date.weekday);
      }
    }
    rest = rest.replace(pattern, ' ');
  }
  return [...days];
}

/** The days that a text names, as `YYYY-MM-DD`. A date with no year is its next occurrence. */
export const namedDays = (text: string, today: string): string[] => readDays(READERS, text, today);

/** Those of them that have a day and a month, unlike «завтра» or «в субботу». */
export const namedDates = (text: string, today: string): string[] =>
  readDays(DATE_READERS, text, today);

/** The folded text with the days it names cut out. */
export const withoutDays = (text: string): string =>
  READERS.reduce((rest, [pattern]) => rest.replace(pattern, ' '), withOrdinalsInDigits(fold(text)));

export const namesDay = (text: string): boolean => withoutDays(text) !== fold(text);
