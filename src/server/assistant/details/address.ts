// An address is found from its house number: a street stands before it, and a flat may follow.
import { MAX_ORDER_LINE_LENGTH } from '../../../contract/order-rules';
import type { Span } from '../facts/fact';
import { readUnit } from '../facts/units';
import { END, isCounted, isGrammar, isNaming, spanOf, START, type Reading } from './reading';

const KIND =
  '(?:ул(?:иц[аеу])?|пр(?:-к?т)?|просп(?:екте?)?|пер(?:еуло?ке?)?|б-р|бул(?:ьваре?)?|наб(?:ережн[а-я]{2})?|ш(?:оссе)?|проезде?|пл(?:ощадь)?|мкрн?|микрорайон|тракт|аллея|линия)';
const PLACE = '(?:г(?:ород)?|пос(?:елок)?|село|деревня|снт|жк|бц|тц|трц)';
export const FLAT =
  '(?:кв(?:артира)?|оф(?:ис)?|корп(?:ус)?|стр(?:оение)?|под(?:ъезд)?|эт(?:аж)?|каб(?:инет)?|домофон)';
const WORD = '[а-я]+(?:-[а-я]+)?';
/** «8 Марта», «50 лет Октября», «2-я Садовая». */
const NUMBERED = '\\d{1,4}(?:-?[а-я]{1,2})? ';

const HOUSE = new RegExp(
  `(?<=[а-я][.,]? ?)\\d{1,3}(?:[а-я]| [абг](?=,|$| кв))?(?:(?:/| ?к\\.? ?|с)\\d{1,3})?(?:-\\d{1,4}){0,2}${END}`,
  'g',
);
const PART =
  `,? ?(?:(?:${FLAT}|к)\\.? ?№? ?\\d{1,4}[а-я]?|\\d{1,2}(?:-?[а-я]{1,2})? (?:этаж|подъезд)(?! \\d)|` +
  `частный (?:дом|сектор)|(?!(?<!, )г )${PLACE} «?${WORD}»?)${END}`;
const PARTS = new RegExp(`^(?:${PART})+`);
const HOUSE_LABEL = new RegExp(`,? (?:д|дом)\\.? ?№? ?$`);
const OF_KIND = new RegExp(
  `${START}(?:(?:${NUMBERED})?(?<adjective>[а-я]+(?:ая|ую|[иыо]й|о[ем])) ${KIND}\\.?|` +
    `${KIND}(?:\\. ?| )(?:${NUMBERED})?(?<name>(?:[а-я]{1,4}\\. ?){0,2}${WORD}(?: ${WORD}){0,2}))$`,
);
const LAST_WORDS = new RegExp(`${START}(?:${WORD} ){0,2}${WORD}$`);
/** A street is an adjective, or a name in the genitive. */
const STREET_ENDING = /(?:[ая]я|ую|[ое]ва|[иы]на|[ое]го|[кн]ой|[ое]в|лей|[сц]кий)$/;
const TOWN = new RegExp(`${START}${PLACE}(?:\\. ?| )${WORD},? $`);
const LABEL = new RegExp(`${START}(?:(?:по |на |мой |наш )?адресу?[ :•-]+)?(?:(?:на|по|в) )?$`);
const LANDMARK = new RegExp(`${START}${PLACE}(?:\\. ?| )«?${WORD}»?`, 'g');

/** Whether these words, which look like a date, name a street: «ул. 8 Марта», «9 Мая 12 кв 3». */
export function isStreetDate(reading: Reading, span: Span): boolean {
  const after = reading.after(span);
  const [house] = /^,? (?:д\.? ?|дом )?\d{1,3}[а-я]?(?![\d:.])/.exec(after) ?? [];
  if (!house) return false;
  return (
    reading.asked === 'address' ||
    PARTS.test(after.slice(house.length)) ||
    new RegExp(`${START}${KIND}\\.? ?$`).test(reading.before(span))
  );
}

/** The street that has no «ул.» to announce it, at the end of `before`. */
function bareStreet(reading: Reading, before: string, end: number): Span | null {
  const words = LAST_WORDS.exec(before)?.[0].split(' ') ?? [];
  const name = words.pop();
  if (!name || name.length < 3 || isGrammar(name) || /^адрес/.test(name)) return null;
  if (!isNaming(name) && !reading.isCapital(end - name.length)) return null;

  let start = end - name.length;
  // «Карла Маркса» and «Малая Садовая», but not the goods of «торт Ленина 5 кв 3».
  const first = words.pop();
  if (first && isNaming(first) && /(?:[аяы]|ую|о[вй]|ых|ии|лет)$/.test(first)) {
    const from = start - first.length - 1;
    const isNamed = reading.isCapital(from) && reading.isCapital(start);
    if (isNamed || words.at(-1) === 'на' || reading.asked === 'address') start = from;
  }
  const street = { start, end };
  const isNumbered = /^(?:лет|.*[яа]$)/.test(reading.unread.slice(start, end));
  return reading.widen(street, isNumbered ? /(?<=^|на |, )\d{1,4}(?:-?(?:я|го))? $/ : null);
}

function addressAt(reading: Reading, house: Span, deliveries: readonly number[]): Span | null {
  const labelled = reading.widen(house, HOUSE_LABEL);
  const { start: end } = labelled.start < house.start ? labelled : reading.widen(house, /,? $/);
  const before = reading.before({ start: end, end });
  const whole = reading.widen(house, null, PARTS);
  const hasParts = whole.end > house.end;
  const after = reading.after(whole);
  if (!hasParts && (readUnit(after) || /^[.,:]\d|^ (?:шт|кв)/.test(after))) return null;

  const ofKind = OF_KIND.exec(before);
  const { name = '', adjective = '' } = ofKind?.groups ?? {};
  if (ofKind && !`${name} ${adjective}`.split(' ').some((word) => word && isGrammar(word)))
    return { start: end - ofKind[0].length, end: whole.end };

  const street = bareStreet(reading, before, end);
  if (!street) return null;
  const address = { start: street.start, end: whole.end };
  if (hasParts || labelled.start < house.start) return address;

  // A word and a number may as well be goods: «айфон 12».
  const lead = reading.before(street);
  const isStreetLike = STREET_ENDING.test(before);
  const isCapital = reading.isCapital(street.start);
  if (/адресу?[ :•-]+(?:на )?$/.test(lead)) return address;
  if (reading.asked === 'address') {
    const isAlone = /(?:^|[,.:•\n] ?|(?:^|• )на )$/.test(lead);
    return isAlone || isStreetLike ? address : null;
  }
  if (!isStreetLike || (isCounted(after) && !reading.isCapital(whole.end + 1))) return null;
  const gap = /[ ,:•-]*(?:на )?$/.exec(lead)![0].length;
  const followsDelivery = deliveries.some((at) => at <= street.start && at >= street.start - gap);
  const isDirected = /(?:^| )на $/.test(lead);
  const isMeant = isCapital
    ? followsDelivery ||
      (isDirected && !/[ая]я$|ую$/.test(before)) ||
      (isDirected && deliveries.length > 0) ||
      /адрес/.test(lead)
    : followsDelivery && isDirected;
  return isMeant ? address : null;
}

/** Cuts out the addresses. `deliveries` are the places where a word for delivery ends. */
export function takeAddress(reading: Reading, deliveries: readonly number[]): Span | undefined {
  const found: Span[] = [];
  for (const house of reading.find(HOUSE).map(spanOf)) {
    if (house.start < (found.at(-1)?.end ?? 0)) continue;
    const address = addressAt(reading, house, deliveries.slice(0, 3));
    // «Промышленная 6, бокс 12» is one address.
    const goesOn =
      address && reading.asked === 'address' && found.at(-1)?.end === address.start - 2;
    if (address && !goesOn) found.push(reading.widen(address, TOWN));
  }
  if (found.length === 0 && reading.asked === 'address')
    found.push(...reading.find(LANDMARK).slice(0, 1).map(spanOf));

  const standing = reading.take(
    found.map((address) => ({ ...reading.widen(address, LABEL), address })),
  );
  return standing.length === 1 ? standing[0]!.address : undefined;
}

/** Directions end where goods, a question or something already read begins. */
const DIRECTIONS = new RegExp(
  `^(?:(?!•|\\n|[.!] |,? (?:и|а|еще|плюс|добав[а-я]+|давайте|спасибо)${END}|,? \\d+ [а-я]+(?<!этаж|подъезд)${END}(?<!\\d ))[^?])*`,
);

/** When an address was asked for, the town before it and the directions after it belong to it. */
export function wholeAddress(reading: Reading, address: Span): string {
  if (reading.asked !== 'address') return reading.quote(address);
  const [town = '', word = ''] = /^([а-я-]+),? $/.exec(reading.before(address)) ?? [];
  const start = address.start - (isNaming(word) ? town.length : 0);
  const after = reading.unread.slice(address.end, start + MAX_ORDER_LINE_LENGTH);
  const [directions] = DIRECTIONS.exec(after)!;
  const isQuestion = after.charAt(directions.length) === '?';
  const whole = { start, end: address.end + (isQuestion ? 0 : directions.length) };
  reading.cut([whole]);
  return reading.quote(whole).replace(/[\s,.;:!-]{1,9}$/, '');
}
