import type { Entry } from '../engine';
import { conceptOf } from './concepts';
import { keyCount, KeySet, numberOfKey, PROMINENCE } from './key-set';
import { createSpeller, type Spelling } from './spelling';
import { termOf, termsOfWords, wordsOf, type Term } from './terms';

/** Facts that answer a question without using its words. */
const FACTS: readonly [RegExp, string][] = [
  [/\d ?₽/, '#price'],
  [
    /\d:\d\d|с \d\d? до \d|январ|феврал|март|апрел|ма[йя](?![а-я])|ию[нл]|август|[тя]бр[ьяе]|декабр/i,
    '#when',
  ],
  [
    /\d (?:рабоч\S+ )?(?:мин|час|дн|день|сут|недел|месяц|год|лет)|сутки|полгода|недел[июя]/i,
    '#duration',
  ],
  [/(?:\+7|\b8)[ (-]{0,2}\d{3}[ )-]{0,2}\d{3}/, '#phone'],
  [/https?:\/\/|www\./i, '#site'],
  [/улиц[аеы] [А-Я]/, '#address'],
];

export interface Analysis {
  entry: Entry;
  subject: readonly Term[];
  keys: KeySet;
  subjectSpellings: readonly Spelling[];
  spellings: readonly Spelling[];
}

export interface GuideIndex {
  size: number;
  countWith(key: string): number;
  entriesWith(key: string): Analysis[];
  /** The Guide's word that a misspelt one was meant to be. */
  respell(word: string): string | undefined;
}

const impliedBy = (id: string): string[] =>
  (conceptOf(id)?.implies ?? []).flatMap((name) => [`#${name}`, ...impliedBy(`#${name}`)]);

export const distinct = (terms: readonly Term[]): Term[] => [
  ...new Map(terms.map((term) => [term.id, term])).values(),
];

/** Once the Guide has this many different words, an entry may bring only its first few new ones. */
const MAX_VOCABULARY = 60_000;
const SPARE_WORDS = 10;

/** Every word indexed so far, with the one spelling that all entries share. */
const vocabulary = new Map<string, Spelling | undefined>();

function learn(word: string): void {
  if (vocabulary.has(word)) return;
  const spelling = termOf(word)?.spelling;
  vocabulary.set(spelling?.word ?? word, spelling);
}

function analyse(entry: Entry): Analysis {
  const keys = new Map<string, number>();
  const words = new Set<string>();
  const note = (key: string, prominence: number): void => {
    keys.set(key, Math.max(prominence, keys.get(key) ?? 0));
  };
  let room = Math.max(MAX_VOCABULARY - vocabulary.size, SPARE_WORDS);
  const read = (text: string, prominence: number): Term[] => {
    const written = wordsOf(text.replace(/https?:\/\/\S+/g, ' ')).filter(
      (word) => vocabulary.has(word) || room-- > 0,
    );
    const terms = termsOfWords(written);
    for (const word of written) words.add(word);
    for (const term of new Set(terms)) {
      for (const [key] of term.keys) note(key, prominence);
      for (const key of impliedBy(term.id)) note(key, PROMINENCE.implied);
    }
    return terms;
  };
  const subject = distinct(read(entry.subject, PROMINENCE.subject));
  read(entry.body, PROMINENCE.body);
  for (const tag of entry.tags) read(tag, PROMINENCE.tag);
  for (const [fact, id] of FACTS) {
    if (fact.test(entry.body)) for (const key of [id, ...impliedBy(id)]) note(key, PROMINENCE.body);
  }
  words.forEach(learn);
  const spellings = [...words].map((word) => vocabulary.get(word)).filter((known) => !!known);
  const subjectWords = new Set(wordsOf(entry.subject));
  const subjectSpellings = spellings.filter(({ word }) => subjectWords.has(word));
  return { entry, subject, keys: new KeySet(keys), subjectSpellings, spellings };
}

const analyses = new WeakMap<Entry, Analysis>();

function analysisOf(entry: Entry): Analysis {
  const analysis = analyses.get(entry) ?? analyse(entry);
  analyses.set(entry, analysis);
  return analysis;
}

/** For each key, the places of the entries that have it, in order. */
function postingsOf(analysed: readonly Analysis[]): (key: string) => Uint16Array {
  const starts = new Uint32Array(keyCount() + 1);
  for (const { keys } of analysed) keys.forEachNumber((key) => starts[key]!++);
  for (let key = 1; key < starts.length; key++) starts[key]! += starts[key - 1]!;
  // Each count is now its key's end, and filling from the back moves it to the start.
  const places = new Uint16Array(starts.at(-1)!);
  for (let place = analysed.length - 1; place >= 0; place--) {
    analysed[place]!.keys.forEachNumber((key) => (places[--starts[key]!] = place));
  }
  return (key) => {
    const number = numberOfKey(key) ?? Infinity;
    return places.subarray(starts[number] ?? places.length, starts[number + 1]);
  };
}

export function indexGuide(guide: readonly Entry[]): GuideIndex {
  // Shortest first, so that it is the long lists which run out of vocabulary.
  guide.toSorted((a, b) => a.body.length - b.body.length).forEach(analysisOf);
  const analysed = guide.map(analysisOf);
  const placesWith = postingsOf(analysed);
  const inSubjects = createSpeller(
    analysed.map(({ subjectSpellings }) => subjectSpellings),
    6,
  );
  const anywhere = createSpeller(
    analysed.map(({ spellings }) => spellings),
    8,
  );
  return {
    size: guide.length,
    countWith: (key) => placesWith(key).length,
    entriesWith: (key) => Array.from(placesWith(key), (place) => analysed[place]!),
    respell: (word) => inSubjects(word) ?? anywhere(word),
  };
}
