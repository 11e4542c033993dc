// What a cell says, as people type it: a price, whether something is in stock, a description.
import { decodeHTMLStrict } from 'entities';
import { fold } from '../../../contract/fold';
import { toKopecks, toRoubles } from '../../../contract/product';
import type { Cell } from '../imports/sheets';

export interface Price {
  kind: 'price';
  /** Roubles, or null for «по запросу». */
  price: number | null;
  priceFrom: boolean;
  unit?: string;
  isRange?: boolean;
  /** «1,900» may be 1900 or 1.9, and its column did not say which. */
  isGuess?: boolean;
}
export type PriceReading = Price | { kind: 'blank' | 'zero' | 'foreign' | 'unreadable' };

/** How a column writes its numbers, as its unambiguous ones show. */
interface Notation {
  decimal?: string;
  /** Whether «45-50» is 45 roubles 50 kopecks, as it is beside «1900-00». */
  hasDashedKopecks?: boolean;
}

const MAX_TYPED_LENGTH = 80;
const FOREIGN =
  /[$€£¥₴₸]|(?<![\p{L}])(usd|eur|uah|kzt|by[nr]|cny|gbp|uzs|kgs|евро|долл\p{L}*|грн|грив\p{L}*|тг|тенге|юан\p{L}*|сом|у\. ?е|бел\.? ?руб\p{L}*)(?!\p{L})/u;
const ROUBLES = /(?<!\p{L})(руб(л(ей|я|ь|и|ях))?|р|p|ru[br])(?!\p{L})\.?|₽/gu;
const ON_REQUEST = /запрос|договор|уточн|звони|согласован|индивидуальн|под заказ|^дог\.?$/;
const PER_UNIT = /(?:\/|(?<!\p{L})за )\s*((?:\d+ ?)?\p{L}[\p{L}\d. ]{0,15})$/u;
/** One under or well apart from the other, which is not how thousands are parted. */
const TWO_FIGURES = /\d(\n|\s{2,})\d/;
const KOPECKS = /^(\d[\d ]*?) ?(?:[=-] ?(\d\d)|(?: (\d\d?) ?коп\p{L}*))$/u;
const RANGE = /^(\d[\d .,]*?) ?(?:-|до|\.{3}) ?(\d[\d .,]*)$/;
const PLAIN = /^(\d+|\d{1,3}(?: \d{3})+)(?:[.,](\d+))?$/;
const GROUPED = /^[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?$/;
const AMBIGUOUS = /^[1-9]\d{0,2}([.,])\d{3}$/;

export const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();

const plainly = (text: string): string =>
  oneLine(fold(text.slice(0, 300).normalize('NFKC')).replace(/[‐-―−]/g, '-'));

export const namesForeignMoney = (text: string): boolean => FOREIGN.test(plainly(text));

/** «кг» of «150 ₽/кг» or of «Цена за кг». */
export const unitIn = (text: string): string | undefined =>
  PER_UNIT.exec(oneLine(plainly(text).replace(ROUBLES, ' ')).replace(/[ ,()]+$/, ''))?.[1]
    ?.replace(/^1 ?(?=\p{L})/u, '')
    .replace(/\.$/, '');

/** The figures of a typed price, without its currency, unit and footnote mark. */
const figuresOf = (typed: string): string =>
  oneLine(typed.replace(ROUBLES, ' ').replace(/['’]/g, ' '))
    .replace(PER_UNIT, '')
    .replace(/^цена: ?|[ *.,=-]+$/g, '');

function readNumber(figures: string, { decimal }: Notation): number | undefined {
  const isFraction = AMBIGUOUS.test(figures) && decimal !== undefined && figures.includes(decimal);
  const grouped = isFraction ? null : GROUPED.exec(figures);
  if (grouped) return Number(figures.replaceAll(grouped[1]!, '').replace(',', '.'));
  const isNumber = PLAIN.test(figures) || /^\d([.,]\d+)?e[+-]?\d\d?$/.test(figures);
  return isNumber ? Number(figures.replaceAll(' ', '').replace(',', '.')) : undefined;
}

export function notationOf(cells: (Cell | undefined)[]): Notation {
  const notation: Notation = {};
  for (const cell of cells) {
    if (!cell || cell.value !== undefined || cell.text.length > MAX_TYPED_LENGTH) continue;
    const figures = figuresOf(plainly(cell.text));
    if (/\d-00$/.test(figures)) notation.hasDashedKopecks = true;
    const isTelling = !GROUPED.test(figures) || /[.,]\d\d?$/.test(figures);
    if (isTelling) notation.decimal ??= /^\d[\d .,]*?([.,])\d+$/.exec(figures)?.[1];
  }
  return notation;
}

function priced(roubles: number | undefined, rest: Partial<Price>): PriceReading {
  if (roubles === undefined || roubles < 0) return { kind: 'unreadable' };
  const price = toRoubles(toKopecks(roubles));
  return price === 0 ? { kind: 'zero' } : { kind: 'price', price, priceFrom: false, ...rest };
}

function readTyped(typed: string, notation: Notation): PriceReading {
  const unit = unitIn(typed);
  const whole = figuresOf(typed);
  const figures = whole.replace(/^от ?| ?(\+|и выше)$/g, '');
  const rest = { unit, priceFrom: figures !== whole };

  const [, roubles = '', afterSign, named] = KOPECKS.exec(figures) ?? [];
  const sum = readNumber(roubles, {});
  if (sum !== undefined) {
    const kopecks = Number(afterSign ?? named);
    const mayBeRange = figures.includes('-') && kopecks > sum && !notation.hasDashedKopecks;
    if (!mayBeRange) return priced(sum + kopecks / 100, rest);
  }

  const [, low = '', high = ''] = RANGE.exec(figures) ?? [];
  const [from, to] = [readNumber(low, notation), readNumber(high, notation)];
  if (from !== undefined && to !== undefined && from < to) {
    return priced(from, { unit, priceFrom: true, isRange: true });
  }

  const thousands = /^(.+?) ?тыс(яч[аи]?)?$/.exec(figures)?.[1];
  if (thousands) return priced((readNumber(thousands, notation) ?? -1) * 1000, rest);

  const mark = AMBIGUOUS.exec(figures)?.[1];
  const isGuess = mark !== undefined && (notation.decimal ?? mark) === mark;
  return priced(readNumber(figures, notation), { ...rest, isGuess });
}

export function readPrice(cell: Cell | undefined, notation: Notation = {}): PriceReading {
  if (!cell) return { kind: 'blank' };
  if (cell.text.length > MAX_TYPED_LENGTH || TWO_FIGURES.test(cell.text))
    return { kind: 'unreadable' };
  if (/^\d{1,9}(\.\d\d)?$/.test(cell.text)) return priced(cell.value ?? Number(cell.text), {});
  const typed = plainly(cell.text);
  if (/\d/.test(typed) && FOREIGN.test(typed)) return { kind: 'foreign' };
  if (cell.value !== undefined) {
    // The cell's format may add words to the number.
    const shown = { priceFrom: typed.startsWith('от'), unit: unitIn(typed) };
    return priced(typed.includes('%') ? undefined : cell.value, shown);
  }
  if (/^[-. ]*$/.test(typed)) return { kind: 'blank' };
  if (/^(от )?бесплатно[!*.]?$/.test(typed))
    return { kind: 'price', price: 0, priceFrom: typed.startsWith('от') };
  if (!/\d/.test(typed) && ON_REQUEST.test(typed)) {
    return { kind: 'price', price: null, priceFrom: false };
  }
  return readTyped(typed, notation);
}

/** Whether it is meant as a price, even one that cannot be taken. */
export const isPriceLike = (cell: Cell | undefined): boolean =>
  !['blank', 'unreadable'].includes(readPrice(cell).kind);

const ABSENT =
  /^(нет|не |no|false|ложь|out|отсутств|закончил|(рас)?продан|снят|ожида|в пути|скоро|(под|на|пред) ?заказ|временно|-+$|[✗✘❌])/;
const PRESENT =
  /^(да|есть|yes|true|истина|in.?stock|(в )?налич|имеется|на складе|доступ|много|мало|достаточно|средне|заканчива|более|больше|менее|меньше|[+*<>✓✔✅]|v$)/;

/** Undefined if it cannot be told. */
export function readStock({ text, value }: Cell): boolean | undefined {
  if (value !== undefined || /^\d+$/.test(text)) return (value ?? Number(text)) > 0;
  const typed = plainly(text);
  const count = /^-?\d[\d ]*([.,]\d+)?(?![\d.,])/.exec(typed)?.[0];
  if (count) return Number(count.replaceAll(' ', '').replace(',', '.')) > 0;
  if (ABSENT.test(typed)) return false;
  return PRESENT.test(typed) ? true : undefined;
}

const MARKUP = /<\/?(p|br|div|li|ul|span|b|i|a|strong|em|h\d|table|img)\b[^<>]*>|&#?\w{2,6};/i;

/** Sites export descriptions as HTML. Any other text is left alone. */
export function withoutMarkup(text: string): string {
  if (!MARKUP.test(text)) return text;
  const lines = text
    .replace(/<(script|style)\b[^<>]*>[^<]*/gi, '')
    .replace(/<li\b[^<>]*>/gi, '\n• ')
    .replace(/<\/?(br|p|div|[uo]l|tr|h\d)\b[^<>]*>/gi, '\n')
    .replace(/<\/t[dh]>/gi, ' ')
    .replace(/<[/!a-z][^<>]*>/gi, '');
  return decodeHTMLStrict(lines).split('\n').map(oneLine).filter(Boolean).join('\n');
}
