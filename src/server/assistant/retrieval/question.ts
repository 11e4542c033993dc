import { toRussianLayout } from '../../text/keyboard-layout';
import { distinct, type GuideIndex } from './guide-index';
import { createSpeller, spellingOf } from './spelling';
import { isListed, LISTED_WORDS, termOf, termsOfWords, wordsOf, type Term } from './terms';
import { fromTransliteration } from './transliteration';

/** Only this much of a message is read. */
export const LONGEST_QUESTION = 600;

const respellListed = createSpeller(LISTED_WORDS.map((word) => spellingOf(word)));

const isKnown = (word: string, index: GuideIndex): boolean =>
  isListed(word) || (termOf(word)?.keys ?? []).some(([key]) => index.entriesWith(key).length > 0);

const repair = (word: string, index: GuideIndex): string =>
  isKnown(word, index) ? word : (index.respell(word) ?? respellListed(word) ?? word);

/** The words as typed, or on the other layout, or read as transliteration: whichever makes most sense. */
function wordsMeant(text: string, index: GuideIndex): string[] {
  const isForeign = (chunk: string): boolean =>
    /[a-z]/.test(chunk) &&
    !wordsOf(chunk).every(
      (word) => word.length > 2 && index.entriesWith(termOf(word)?.stem ?? word).length > 0,
    );
  const read = (convert: (chunk: string) => string): string[] =>
    wordsOf(text.replace(/\S+/g, (chunk) => (isForeign(chunk) ? convert(chunk) : chunk))).map(
      (word) => repair(word, index),
    );
  const sense = (words: string[]): number =>
    words.filter((word) => word.length > 1 && isKnown(word, index)).join('').length;

  const asTyped = read((chunk) => chunk);
  if (!/[a-z]/.test(text)) return asTyped;
  return [read(toRussianLayout), read(fromTransliteration)].reduce(
    (best, words) => (sense(words) > sense(best) ? words : best),
    asTyped,
  );
}

/** The distinct terms that a customer meant. */
export function readQuestion(text: string, index: GuideIndex): Term[] {
  return distinct(termsOfWords(wordsMeant(text.slice(0, LONGEST_QUESTION).toLowerCase(), index)));
}
