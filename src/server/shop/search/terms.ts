import { fold } from '../../../contract/fold';
import { stemOf } from '../language/morphology';

/** The index lists a term under each of its beginnings up to this length. */
const MAX_TERM_LENGTH = 16;
const MIN_STEM_LENGTH = 3;
const MIN_PHONE_DIGITS = 6;
const MIN_PHONE_PART = 3;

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
export function formsOf(word: string): string[] {
  if (!/^[а-я]{4,40}$/.test(word)) return [toTerm(word)];
  const bare = word.replace(NOUN_ENDING, '');
  const stems = [stemOf(word), bare, bare.replace(FLEETING_VOWEL, '')];
  const telling = stems.filter((stem) => stem.length >= MIN_STEM_LENGTH);
  return [...new Set([word, ...telling].map(toTerm))];
}

/** Any part of a number begins one of its tails. A Russian one may also open with 7 or with 8. */
function phoneTerms(digits: string): string[] {
  if (digits.length < MIN_PHONE_DIGITS) return [];
  const tails = Array.from({ length: digits.length - MIN_PHONE_PART + 1 }, (_, start) =>
    digits.slice(start, start + MAX_TERM_LENGTH),
  );
  const national = /^[78]?(\d{10})$/.exec(digits)?.[1];
  return national ? [...tails, `7${national}`, `8${national}`] : tails;
}

export interface Span {
  start: number;
  terms: string[];
}

/** The words and phone numbers of a text, each with the terms that it is found by. */
export function* spansOf(text: string): Generator<Span> {
  for (const { 0: word, index } of text.matchAll(WORD)) {
    yield { start: index, terms: formsOf(fold(word)) };
  }
  for (const { 0: number, index } of text.matchAll(DIGIT_GROUPS)) {
    yield { start: index, terms: phoneTerms(digitsOf(number)) };
  }
}

/** What the index holds for a text. A change to it needs a migration that indexes anew. */
export const termsOf = (text: string): string =>
  [...new Set([...spansOf(text)].flatMap(({ terms }) => terms))].join(' ');
