import { toRussianLayout } from '../../../contract/keyboard-layout';
import { fromTransliteration } from '../../shop/language/transliteration';
import { distinct, type GuideIndex } from './guide-index';
import { intentOf, type Intent } from './intent';
import type { Asked } from './ranking';
import { createSpeller, spellingOf } from './spelling';
import { isListed, LISTED_WORDS, termOf, termsOfWords, wordsOf } from './terms';

/** Only this much of a message is read. */
export const LONGEST_QUESTION = 600;

const respellListed = createSpeller([LISTED_WORDS.map((word) => spellingOf(word))], 6);

const isKnown = (word: string, index: GuideIndex): boolean =>
  isListed(word) || (termOf(word)?.keys ?? []).some(([key]) => index.countWith(key) > 0);

const repair = (word: string, index: GuideIndex): string =>
  isKnown(word, index) ? word : (index.respell(word) ?? respellListed(word) ?? word);

/** The words as typed, or on the other layout, or read as transliteration: whichever makes most sense. */
function wordsMeant(text: string, index: GuideIndex): string[] {
  const isForeign = (chunk: string): boolean =>
    /[a-z]/.test(chunk) &&
    !wordsOf(chunk).every(
      (word) => word.length > 2 && index.countWith(termOf(word)?.spelling?.stem ?? word) > 0,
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

const CLAUSE = /[^,.!?\n]+[,.!?\n]*/g;
const ASKS =
  /\?|(?<![а-яё])(?:как|где|когда|куда|ско?ль?к|поч[её]м|можно|нуж[ен]|надо|хо[чт]|ищу|интерес|есть|ли |[а-яё]+[еёи]те)/;
const PERSONAL =
  /(?<![а-яё])(?:я|мы|меня|нас|не[её]|него|жен[аы]|мужа?|мам[аы]|[а-яё]{2,}(?:[аяеи]ла?|[жд]у|аю))(?![а-яё])/;

export interface Reading {
  /** The distinct terms that the customer meant. */
  asked: Asked[];
  intent: Intent;
}

export function readQuestion(text: string, index: GuideIndex): Reading {
  const read = text.slice(0, LONGEST_QUESTION).toLowerCase();
  const point = read.replace(CLAUSE, (clause) =>
    PERSONAL.test(clause) && !ASKS.test(clause) ? ' ' : clause,
  );
  const words = wordsMeant(read, index);
  const coreWords = point === read ? words : wordsMeant(point, index);
  const core = termsOfWords(coreWords);
  const standsAlone = core.some(({ kind }) => kind === 'concept' || kind === 'noun');
  const asked = distinct(termsOfWords(words)).map((term) => ({
    term,
    isAside: standsAlone && !core.some(({ id }) => id === term.id),
  }));
  return { asked, intent: intentOf(standsAlone ? coreWords : words) };
}
