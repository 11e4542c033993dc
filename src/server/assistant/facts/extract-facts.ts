import { findContacts } from './contacts';
import { blankOut, type Fact, type FactKind, wholeWords } from './fact';
import { clockTime, findFigures } from './figures';
import { ordinalOf } from './number-words';

export const FREE = '0 RUB';

/** Figures with no numeral in them. */
const IDIOMS = (
  [
    ['бесплат[а-я]+|даром', 'amount', FREE],
    [
      '(?:за |в )?полцены|вдвое|наполовину|половин[ауы] (?:цены|стоимости|суммы)',
      'percent',
      '50 %',
    ],
    ['полдень|полудн[яю]', 'time', '12:00'],
    ['полночь|полуночи', 'time', '0:00'],
    ['круглосуточн[а-я]+|24/7', 'time', 'always'],
    ['полчаса|получаса', 'quantity', '30 min'],
    ['(?<=(?:за|через|течение) )часа?', 'quantity', '60 min'],
    ['(?<=(?:за|через|течение) )сут(?:ки|ок)', 'quantity', '1 day'],
    ['(?<=(?:за|через|течение) )недел[юи]', 'quantity', '7 day'],
    ['полгода|полугода', 'quantity', '6 month'],
  ] satisfies [string, FactKind, string][]
).map(([pattern, kind, value]) => ({ pattern: wholeWords(pattern, 'g'), kind, value }));

// With a dot or a hyphen only round minutes are a time: «8.03» is a date and «10-15» a range.
const CLOCK = wholeWords(
  '(?<!\\d[.:])([01]?\\d|2[0-4])(?::([0-5]\\d)|\\.([03]0|[14]5)|-(00))(?![.,]\\d| ?(?:[%₽]|руб|тыс))' +
    '(?: ?(?:ч|час|часа|часов))?( вечера| дня)?',
  'g',
);
const HALF_PAST = wholeWords('(?:пол-?|половин[аеуы] )([а-я]+го)( вечера| дня)?', 'g');

const spanOf = ({ 0: written, index }: RegExpExecArray) => ({
  start: index,
  end: index + written.length,
});

function timeAt(match: RegExpExecArray, hour: number, minutes?: string): Fact {
  const isAfternoon = hour < 12 && /(вечера|дня)$/.test(match[0]);
  return {
    kind: 'time',
    value: clockTime(hour + (isAfternoon ? 12 : 0), minutes),
    ...spanOf(match),
  };
}

const findClockTimes = (text: string): Fact[] => [
  ...[...text.matchAll(CLOCK)].map((match) =>
    timeAt(match, Number(match[1]), match[2] ?? match[3] ?? match[4]),
  ),
  ...[...text.matchAll(HALF_PAST)].flatMap((match) => {
    const hour = ordinalOf(match[1] ?? '');
    return hour ? timeAt(match, hour - 1, '30') : [];
  }),
];

const findIdioms = (text: string): Fact[] =>
  IDIOMS.flatMap(({ pattern, kind, value }) =>
    [...text.matchAll(pattern)].map((match) => ({ kind, value, ...spanOf(match) })),
  );

/** Without invisible characters, accents, fancy digits and odd spaces, which could hide a fact. */
export const plainText = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/[\p{Cf}\p{M}*]/gu, '')
    .replace(/[^\S\n]+/g, ' ');

/** Lower case with «е» for «ё», and of the same length. */
export const foldCase = (text: string): string =>
  text.replace(/[A-ZА-ЯЁ]+/g, (capitals) => capitals.toLowerCase()).replaceAll('ё', 'е');

/** The facts of a Russian text, in order. Their spans are places in `plainText(text)`. */
export function extractFacts(text: string): Fact[] {
  const plain = plainText(text);
  const facts = findContacts(plain);
  const folded = foldCase(plain);
  for (const find of [findClockTimes, findIdioms, findFigures]) {
    facts.push(...find(blankOut(folded, facts)));
  }
  return facts.sort((a, b) => a.start - b.start);
}
