import { withFewMarks } from '../../../contract/fold';
import type { Entry } from '../engine';
import { blankOut, wholeWords, type Fact, type FactKind } from './fact';
import { clockTime, findFigures } from './figures';
import { ordinalOf } from './number-words';

// Any Latin ending counts as a domain: a list of real ones would let a new one past the guard.
// Cyrillic endings are listed, or «ул.Садовая» would be a link.
const ENDING = 'xn--[a-z\\d-]+|[a-z]{2,}|рф|рус?|ком|орг|сайт|онлайн|москва|дети|бел|укр|қаз|срб';
const TAIL = '[^\\s<>«»"“”]';
const LINK = new RegExp(
  `(?<![\\p{L}\\d_.+-])(?:[a-z]{2,10}://${TAIL}+|@[a-z]\\w{2,}|` +
    `(?:[\\p{L}\\d_.+-]{1,64}@)?(?:(?:[\\p{L}\\d_-]{1,63}\\.+){1,8}(?:${ENDING})|\\d{1,3}(?:\\.\\d{1,3}){3})` +
    `(?![\\p{L}\\d])(?::\\d+)?(?:[/?#]${TAIL}*)?)`,
  'giu',
);

export const PHONE = new RegExp(
  '(?<![\\d+])(?:' +
    '(?:(?:\\+7|[78])[ -]?)?\\(?\\d{3}\\)?[ -]?\\d{3}[ -]?\\d{2}[ -]?\\d{2}|' +
    '(?:\\+\\d|8(?= ?\\())(?:[ ()-]{0,2}\\d){8,14}|' +
    '\\d{1,3}-\\d{2}-\\d{2}(?!-\\d)' +
    ')(?!\\d)',
  'g',
);

function link({ 0: found, index }: RegExpExecArray): Fact {
  const written = found.replace(/[.,;:!?)\]']{1,10}$/, '');
  const value = written
    .replace(/^(https?:\/\/)?(www\.)?/i, '')
    .replace(/^[^/?#]+/, (host) => host.toLowerCase())
    .replace(/\/$/, '');
  return { kind: 'link', value, start: index, end: index + written.length };
}

function phone({ 0: written, index }: RegExpExecArray): Fact {
  const value = written.replace(/\D/g, '').replace(/^[78](?=\d{10}$)/, '');
  return { kind: 'phone', value, start: index, end: index + written.length };
}

/** Links, e-mail addresses, messenger handles and phones. */
function findContacts(text: string): Fact[] {
  const links = [...text.matchAll(LINK)].map(link);
  const rest = blankOut(text, links).replace(/\p{Pd}/gu, (dash) => '-'.repeat(dash.length));
  return [...links, ...[...rest.matchAll(PHONE)].map(phone)];
}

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
  withFewMarks(text)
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

/** An entry is read once, so that after an edit only the edited one is read again. */
export function perEntry<Value>(read: (entry: Entry) => Value): (entry: Entry) => Value {
  const cache = new WeakMap<Entry, Value>();
  return (entry) => {
    const value = cache.get(entry) ?? read(entry);
    cache.set(entry, value);
    return value;
  };
}
