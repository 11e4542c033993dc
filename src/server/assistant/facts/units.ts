import { Info } from 'luxon';
import type { FactKind } from './fact';

export interface Unit {
  kind: FactKind;
  name: string;
  /** How many of `name` one of these is: an hour is 60 `min`. */
  size: number;
}

const TABLE: (readonly [pattern: string, kind: FactKind, name: string, size?: number])[] = [
  ['₽|р|руб|рубл[а-я]+|rub|rur', 'amount', 'RUB'],
  ['коп|копе[а-я]+', 'amount', 'RUB', 0.01],
  ['\\$|usd|долл[а-я]*|бакс[а-я]*', 'amount', 'USD'],
  ['€|eur|евро', 'amount', 'EUR'],
  ['₸|тг|тенге', 'amount', 'KZT'],
  ['₴|грн|грив[а-я]+', 'amount', 'UAH'],
  ['byn', 'amount', 'BYN'],
  ['¥|юан[а-я]+', 'amount', 'CNY'],
  ['%|проц|процент[а-я]*', 'percent', '%'],
  ['утра|ночи', 'time', 'am'],
  ['вечера', 'time', 'pm'],
  ['мин|минут[а-я]*', 'quantity', 'min'],
  ['ч|час(?:а|у|ам|ами|ах|ов[а-я]*)?', 'quantity', 'min', 60],
  ['(?:(?:рабоч|календарн)[а-я]+ )?(?:день|дн[а-я]*)|сут(?:ки|ок)', 'quantity', 'day'],
  ['недел[а-я]+', 'quantity', 'day', 7],
  ['мес|месяц[а-я]*', 'quantity', 'month'],
  ['год(?:а|у|ов)?|лет', 'quantity', 'month', 12],
  ['мм|миллиметр[а-я]*', 'quantity', 'cm', 0.1],
  ['см|сантиметр[а-я]*', 'quantity', 'cm'],
  ['м|метр(?:а|ов|ах)?', 'quantity', 'cm', 100],
  ['км|километр[а-я]*', 'quantity', 'km'],
  ['гр?|грамм[а-я]*', 'quantity', 'g'],
  ['кг|килограмм[а-я]*', 'quantity', 'g', 1000],
  ['мл|миллилитр[а-я]*', 'quantity', 'ml'],
  ['л|литр[а-я]*', 'quantity', 'ml', 1000],
  ...Info.monthsFormat('long', { locale: 'ru' }).map((month) => [month, 'date', month] as const),
];

// The optional part is a case ending, as in «8-го марта» or «2-х часов».
const UNIT = new RegExp(
  `^(?:-?(?:го|е|х|ти|ми)(?= ))?(?:\\. (?=руб|₽)|[ -])?(?:${TABLE.map(([pattern]) => `(${pattern})`).join('|')})(?!\\p{L})`,
  'u',
);

/** The unit that `text` begins with, and the length of its spelling. */
export function readUnit(text: string): (Unit & { length: number }) | null {
  const match = UNIT.exec(text);
  const row = match && TABLE[match.slice(1).findIndex(Boolean)];
  if (!row) return null;
  const [, kind, name, size = 1] = row;
  return { kind, name, size, length: match[0].length };
}

export const startsWithMonth = (text: string): boolean => readUnit(text)?.kind === 'date';
