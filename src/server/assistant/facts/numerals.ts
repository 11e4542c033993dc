import type { Span } from './fact';
import { cardinalOf, ordinalOf, scaleOf } from './number-words';
import { startsWithMonth } from './units';

export interface Numeral extends Span {
  value: number;
  /** Written with «тысяч», «к» or the like. */
  isScaled: boolean;
}

const TOKEN = new RegExp(
  "(?<grouped>\\d{1,3}(?:[ .,']\\d{3})+(?!\\d)(?:,\\d\\d?(?!\\d))?)|" +
    '(?<digits>\\d+(?:[.,]\\d+)?)|' +
    '(?<thousands>(?<=\\d)[кk](?![\\p{L}\\d])|(?<=\\d ?)т\\.?(?= ?р(?:уб|(?!\\p{L}))))|' +
    '(?<half>с половиной)|' +
    // «десятипроцентная» and «двухчасовой» begin with a numeral.
    '\\p{L}{3,20}(?=процентн|часов[аоыу]|минутн|дневн|рублев)|\\p{L}+',
  'gu',
);

type Piece = { scale: number } | { value: number; isWord: boolean };

function pieceOf({ 0: word, groups = {}, index, input }: RegExpExecArray): Piece | null {
  if (groups.grouped || groups.digits) {
    const digits = groups.grouped ? word.replace(/\D(?=\d{3})/g, '') : word;
    return { value: Number(digits.replace(',', '.')), isWord: false };
  }
  if (groups.half) return { value: 0.5, isWord: true };
  const scale = groups.thousands ? 1000 : scaleOf(word);
  if (scale) return { scale };
  const end = index + word.length;
  const value =
    cardinalOf(word) ?? (startsWithMonth(input.slice(end, end + 12)) ? ordinalOf(word) : undefined);
  return value === undefined ? null : { value, isWord: true };
}

/** A word may follow «триста» if it is below 100, «сорок» if below 10, and so on. */
const roomAfter = (value: number): number =>
  value % 100 === 0 ? 100 : value % 10 === 0 && value > 10 ? 10 : 1;

/** Numbers in digits, in words or in both, from lower-case text with «е» for «ё». */
export function findNumerals(text: string): Numeral[] {
  const numerals: Numeral[] = [];
  /** The part of the latest numeral that no «тысяч» has multiplied yet. */
  let unscaled = 0;
  let room = 0;

  for (const token of text.matchAll(TOKEN)) {
    const piece = pieceOf(token);
    if (!piece) continue;
    const span = { start: token.index, end: token.index + token[0].length };
    const last = numerals.at(-1);
    const open = last && /^ ?$/.test(text.slice(last.end, span.start)) ? last : undefined;

    if ('scale' in piece) {
      if (open) {
        const value = unscaled
          ? open.value + unscaled * (piece.scale - 1)
          : open.value * piece.scale;
        Object.assign(open, { value: Math.round(value), end: span.end, isScaled: true });
      } else numerals.push({ ...span, value: piece.scale, isScaled: true });
      [unscaled, room] = [0, piece.scale];
      continue;
    }

    if (open && piece.value < room && (piece.isWord || room >= 1000)) {
      Object.assign(open, { value: open.value + piece.value, end: span.end });
      unscaled += piece.value;
    } else {
      numerals.push({ ...span, value: piece.value, isScaled: false });
      unscaled = piece.value;
    }
    room = piece.isWord ? roomAfter(piece.value) : 1;
  }
  return numerals;
}
