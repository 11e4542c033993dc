import { fold } from '../../../contract/fold';
import { stemOf } from '../language/morphology';

/** The index lists a term under each of its beginnings up to this length. */
const MAX_TERM_LENGTH = 16;
const MIN_STEM_LENGTH = 3;
const MIN_PHONE_DIGITS = 6;
const MIN_PHONE_PART = 3;
// A message is indexed inside its write, so what no real message reaches is left out.
/** Each letter of a distinct word ends a prefix that the index lists. */
const MAX_LETTERS = 8_000;
const MAX_STEMMED_WORDS = 500;
/** Each digit of a phone begins a term. */
const MAX_PHONE_DIGITS = 330;

export const WORD = /\p{L}[\p{L}\p{M}]*|\d+/gu;
/** Digits with whatever people put between the groups of a phone number. */
export const DIGIT_GROUPS = /\d(?:[\p{Zs}\p{Pd}().]{0,3}\d)+/gu;

const NOUN_ENDING = /(?:[ое][йм]|[аяыиуюеоьй])$/;
const FLEETING_VOWEL = /(?<=..[^аеиоуыэюя])[ео](?=[кцлнр]$)/;

export const toTerm = (word: string): string =>
  word.length > MAX_TERM_LENGTH ? Array.from(word).slice(0, MAX_TERM_LENGTH).join('') : word;

export const digitsOf = (text: string): string => text.replace(/\D/g, '');

/**
 * A folded word and its stems. Two words are forms of one if they share any. Snowball alone parts
 * «тюльпаны» from «тюльпанов», and «подарок» from «подарка».
 */
export function formsOf(word: string, isStemmed: boolean = true): string[] {
  if (!/^[а-я]{4,40}$/.test(word)) return [toTerm(word)];
  const bare = word.replace(NOUN_ENDING, '');
  const stems = [isStemmed ? stemOf(word) : word, bare, bare.replace(FLEETING_VOWEL, '')];
  const telling = stems.filter((stem) => stem.length >= MIN_STEM_LENGTH);
  return [...new Set([word, ...telling].map(toTerm))];
}

/** Any part of a number begins one of its tails. A Russian one may also open with 7 or with 8. */
function phoneTerms(digits: string): string[] {
  const tails = Array.from({ length: digits.length - MIN_PHONE_PART + 1 }, (_, start) =>
    digits.slice(start, start + MAX_TERM_LENGTH),
  );
  const national = /^[78]?(\d{10})$/.exec(digits)?.[1];
  return national ? [...tails, `7${national}`, `8${national}`] : tails;
}

/** What the index holds for a text. A new kind of term needs a migration that indexes anew. */
export function termsOf(text: string): string {
  let letters = 0;
  const words = [...new Set(fold(text).match(WORD))].filter(
    ({ length }) => (letters += Math.min(length, MAX_TERM_LENGTH)) <= MAX_LETTERS,
  );
  const terms = words.flatMap((word, at) => formsOf(word, at < MAX_STEMMED_WORDS));
  let room = MAX_PHONE_DIGITS;
  for (const digits of new Set(text.match(DIGIT_GROUPS)?.map(digitsOf))) {
    if (digits.length < MIN_PHONE_DIGITS || room <= 0) continue;
    terms.push(...phoneTerms(digits.slice(0, room)));
    room -= digits.length;
  }
  return [...new Set(terms)].join(' ');
}
