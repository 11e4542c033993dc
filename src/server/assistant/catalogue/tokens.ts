// Cuts a product's name and a customer's message into the same words and figures.
import { fold } from '../../../contract/fold';
import { findNumerals } from '../facts/numerals';
import { readUnit } from '../facts/units';

export interface Figure {
  value: number;
  /** `RUB`, `шт`, or a measure such as `g`. */
  unit: string | null;
  /** The value in `unit`: 1500 for «1,5 кг». */
  amount: number;
  /** Part of a code or a size such as «A52» or «160x200», which counts nothing. */
  isCode: boolean;
  isSpelled: boolean;
}

export interface Token {
  text: string;
  figure?: Figure;
}

const LONGEST_WORD = 30;
const word = (pattern: string): RegExp =>
  new RegExp(`(?<![a-zа-я])(?:${pattern})(?![a-zа-я])`, 'g');

const LATIN_UNITS: Record<string, string> = {
  kg: 'кг',
  ml: 'мл',
  cm: 'см',
  mm: 'мм',
  gb: 'гб',
  tb: 'тб',
};
/** A model's letter, typed without changing the layout: «Н7». */
const LOOK_ALIKES: Record<string, string> = { н: 'h', х: 'x' };
const REWRITES: [RegExp, string][] = [
  [/(?<=\p{L})(\p{L})\1{2,}(?<![xх])/gu, '$1'],
  [/(?<=[a-z])['’`](?=[a-z])/g, ''],
  [word('по чем'), 'почем'],
  [word('ско(?:ль)?к[ао]?'), 'сколько'],
  [word('одни'), 'один'],
  // The plus of «G12+» joins no list.
  [/(?<=[a-z]\d{0,4})\+/g, ''],
  [word('(?:большое|огромное) спасибо|спасибо (?:вам )?(?:большое|огромное)'), 'спасибо'],
  [word('пол ?-?(?:кило|кг)[а-я]*'), '0,5 кг'],
  [word('пол ?-?(литр|метр)[а-я]*'), '0,5 $1'],
  [word('(двух|трех|четырех|пяти|десяти|полутора)(кило|литр|метр)[а-я]*'), '$1 $2'],
  // «5-литровая» is one can, and «пять литровых» are five.
  [/(?<=\d)[ -]?(килограмм|литр|метр)ов(?!ы[хе])[а-я]{2,3}/g, ' $1'],
  [word('(килограмм|литр|метр)ов[а-я]{2,3}'), '1 $1'],
  [word('кило(?:грам[а-я]*)?'), 'кг'],
  [word('гиг(?:а?(?:байт[а-я]*)?|ов)'), 'гб'],
  [word('ватт?(?:а|ов)?'), 'вт'],
  [word('терабайта?'), 'тб'],
  [word('м[2²]|кв\\.? ?м|квадратн[а-я]+ метр[а-я]*'), 'квадрат'],
  [word('пяток'), 'пять'],
  [word('(?<!(?:\\d|два|три) )десято(?:к|чек)'), '10 шт'],
  [word('дюжин[ау]'), 'двенадцать'],
  [word('(?<!(?:\\d|одн[ау]|за) )(?:пар[ау]|парочк[ау])'), 'два'],
  [/(?<=\d) ?[xх×*] ?(?=\d)/g, '/'],
  // «Айфон 12 128» is two figures, and «до 12 500» one.
  [
    /(?<=\d)(?<!(?:до|от|за|около|бюджет|пределах|районе) \d{1,3}) (?=\d)(?!000|\d{3} ?(?:₽|р(?![а-я])|руб))/g,
    '  ',
  ],
];

const PIECE = /без [а-я]{3,}|\p{L}+|[.!?;\n]|[,+]/gu;
const PIECES = /^ ?-?(?:шт(?:у[кч][а-я]*)?)(?![а-я])/;
const CASE_ENDING = /^-?(?:го|[ыо]?й|ую|ая|ых|ти|х)(?![а-я])/;

function figureAt(
  text: string,
  start: number,
  end: number,
  value: number,
  isScaled: boolean,
): [Figure, number] {
  const tail = text.slice(end, end + 24);
  const pieces = PIECES.exec(tail)?.[0];
  const measure = readUnit(tail);
  const isYear = value > 1950 && value < 2100 && measure?.name === 'month';
  const unit = pieces
    ? 'шт'
    : isYear
      ? null
      : (measure?.name ?? (isScaled && value >= 1000 ? 'RUB' : null));
  const length = pieces?.length ?? measure?.length ?? CASE_ENDING.exec(tail)?.[0].length ?? 0;
  const isCode =
    /(?:[a-z]|\d\/)$/.test(text.slice(Math.max(0, start - 2), start)) ||
    (unit === null && (length > 0 || /^(?:[a-z]|[/а-я]\d)/.test(tail)));
  const amount = Number((value * (measure?.size ?? 1)).toFixed(4));
  const stop = length > 0 && /^\.(?! *$)/.test(tail.slice(length)) ? 1 : 0;
  return [
    { value, unit, amount, isCode, isSpelled: !/\d/.test(text[start]!) },
    end + length + stop,
  ];
}

/** «Без сахара» is one word, so that it is never taken for «сахар». */
export function tokensOf(written: string): Token[] {
  const plain = fold(written)
    .replace(/[à-ž]/g, (letter) => letter.normalize('NFD').charAt(0))
    .replace(/(?<![\p{L}\d])[нх](?=\d)/gu, (letter) => LOOK_ALIKES[letter]!)
    .replace(/\p{Zs}+/gu, ' ')
    .replace(/(?<=\d ?)(?:kg|ml|cm|mm|gb|tb)\b/g, (unit) => LATIN_UNITS[unit]!);
  const text = REWRITES.reduce((result, [from, to]) => result.replace(from, to), plain);
  const tokens: Token[] = [];
  let read = 0;
  const readWordsTo = (end: number): void => {
    for (const piece of text.slice(read, end).match(PIECE) ?? []) {
      tokens.push({ text: piece.replace(' ', '').slice(0, LONGEST_WORD) });
    }
  };
  for (const { start, end, value, isScaled } of findNumerals(text)) {
    if (start < read) continue;
    readWordsTo(start);
    const digits = text.slice(start, end);
    const exact = /^0[.,]\d+$/.test(digits) ? Number(digits.replace(',', '.')) : value;
    const [figure, next] = figureAt(text, start, end, exact, isScaled);
    tokens.push({ text: digits, figure });
    read = next;
  }
  readWordsTo(text.length);
  return tokens;
}

/** In a message, «а кило?» and «на литр» mean one of them. «Почём за кг?» names no amount. */
export const withBareMeasures = (tokens: readonly Token[]): Token[] =>
  tokens.flatMap((token, at) => {
    const [measure] = /^(?:кг$|литр(?!аж))/.exec(token.text) ?? [];
    const isAmount = measure && !/^(?:за|в|сколько)$/.test(tokens[at - 1]?.text ?? '');
    return isAmount ? tokensOf(`1 ${measure}`) : token;
  });

/** How the index spells a figure. With its unit, 1,5 кг is 1500 г. */
export const keyOf = ({ value, amount, unit }: Figure): string =>
  unit ? `#${amount}${unit}` : `#${value}`;
