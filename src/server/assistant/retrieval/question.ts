import { toRussianLayout } from '../../../contract/keyboard-layout';
import { fromTransliteration } from '../../shop/language/transliteration';
import { distinct, type GuideIndex } from './guide-index';
import { intentOf, type Intent } from './intent';
import type { Likeness } from './likeness';
import { createSpeller, spellingOf } from './spelling';
import { isListed, LISTED_WORDS, termOf, termsOfWords, wordsOf, type Term } from './terms';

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

export interface Asked {
  term: Term;
  /** It stands only in a remark around the question, as in «иду на юбилей, доставка есть?». */
  isAside: boolean;
}

/** The term also matches the Guide's words that look like it, as closely as they do. */
function withLookalikes(term: Term, { lookalikes }: Likeness): Term {
  const alike = term.spelling && term.kind !== 'aspect' && lookalikes.get(term.spelling.word);
  if (!alike) return term;
  const keys = alike.map(([{ stem }, cosine]) => [stem, Math.min(0.9, 1.3 * cosine)] as const);
  return { ...term, keys: [...term.keys, ...keys] };
}

const PLACE = /(?<![а-яё])(?:[Вв]о?|[Ии]з|[Дд]о) ([А-ЯЁ][а-яё]{3,})/g;
/** So close a key brings an entry near, and does not let it be sent. */
const HINT = 0.6;

/** «В Мурманск»: a place that the Guide does not name is likely to be another town. */
function withPlaces(terms: Term[], text: string, index: GuideIndex): Term[] {
  const places = [...text.matchAll(PLACE)]
    .flatMap(([, name = '']) => wordsOf(name))
    .filter((word) => !isKnown(word, index));
  return terms.map((term) =>
    places.includes(term.spelling?.word ?? '')
      ? { ...term, keys: [...term.keys, ['#shipping', HINT]] }
      : term,
  );
}

export interface Reading {
  /** The distinct terms that the customer meant. */
  asked: Asked[];
  intent: Intent;
  likeness: Likeness;
}

export function readQuestion(text: string, index: GuideIndex): Reading {
  const typed = text.slice(0, LONGEST_QUESTION);
  const read = typed.toLowerCase();
  const point = read.replace(CLAUSE, (clause) =>
    PERSONAL.test(clause) && !ASKS.test(clause) ? ' ' : clause,
  );
  const words = wordsMeant(read, index);
  const coreWords = point === read ? words : wordsMeant(point, index);
  const core = termsOfWords(coreWords);
  const standsAlone = core.some(({ kind }) => kind === 'concept' || kind === 'noun');
  const likeness = index.compare(words.filter((word) => termOf(word)));
  const asked = withPlaces(distinct(termsOfWords(words)), typed, index).map((term) => ({
    term: withLookalikes(term, likeness),
    isAside: standsAlone && !core.some(({ id }) => id === term.id),
  }));
  return { asked, likeness, intent: intentOf(standsAlone ? coreWords : words) };
}
