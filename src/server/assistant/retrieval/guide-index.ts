import { MONTHS } from '../../shop/language/calendar';
import type { Entry } from '../engine';
import { conceptOf } from './concepts';
import { keyCount, KeySet, numberOfKey, PROMINENCE } from './key-set';
import { centroidsOf, type Centroids, type Text } from './likeness';
import { createBrandSpeller, createSpeller } from './spelling';
import { termsOfWords, wordsOf, type Term } from './terms';
import { vocabulary } from './vocabulary';

/** Facts that answer a question without using its words. */
const FACTS: readonly [RegExp, string][] = [
  [/\d ?₽/, '#price'],
  [
    new RegExp(`\\d:\\d\\d|с \\d\\d? до \\d| (?:${MONTHS.join('|')})[аяеь]?(?![а-я])`, 'i'),
    '#when',
  ],
  [
    /\d (?:рабоч\S+ )?(?:мин|час|дн|день|сут|недел|месяц|год|лет)|сутки|полгода|недел[июя]/i,
    '#duration',
  ],
  [/(?:\+7|\b8)[ (-]{0,2}\d{3}[ )-]{0,2}\d{3}/, '#phone'],
  [/https?:\/\/|www\./i, '#site'],
  [/[Уу]лиц[аеы],? [А-Я\d]/, '#address'],
];

export interface Analysis {
  entry: Entry;
  subject: readonly Term[];
  keys: KeySet;
  subjectWords: Text;
  /** With the tags'. */
  bodyWords: Text;
}

export interface GuideIndex {
  /** In the Guide's order. An entry's place is its index here. */
  entries: readonly Analysis[];
  /** By an entry's place, the number of its answer. Entries with one text are one answer. */
  answers: Uint16Array;
  /** By an answer's number, how many entries have it. */
  answerSizes: readonly number[];
  placesWith(key: string): Uint16Array;
  /** How many answers have the key. */
  countWith(key: string): number;
  compare: Centroids['compare'];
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

const textOf = (words: ReadonlySet<string>): Text =>
  Uint32Array.from(words, (word) => vocabulary.learn(word));

/** The keys of a part of an entry, such as one line of a price list. */
export const keysOf = (text: string): KeySet =>
  new KeySet(
    new Map(
      termsOfWords(wordsOf(text).filter((word) => vocabulary.has(word)))
        .flatMap(({ id, keys }) => [...keys.map(([key]) => key), ...impliedBy(id)])
        .map((key) => [key, PROMINENCE.body]),
    ),
  );

function analyse(entry: Entry): Analysis {
  const keys = new Map<string, number>();
  const note = (key: string, prominence: number): void => {
    keys.set(key, Math.max(prominence, keys.get(key) ?? 0));
  };
  let room = Math.max(MAX_VOCABULARY - vocabulary.size, SPARE_WORDS);
  const read = (text: string, prominence: number, words: Set<string>): Term[] => {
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
  const [subjectWords, bodyWords] = [new Set<string>(), new Set<string>()];
  const subject = distinct(read(entry.subject, PROMINENCE.subject, subjectWords));
  read(entry.body, PROMINENCE.body, bodyWords);
  for (const tag of entry.tags) read(tag, PROMINENCE.tag, bodyWords);
  for (const [fact, id] of FACTS) {
    if (fact.test(entry.body)) for (const key of [id, ...impliedBy(id)]) note(key, PROMINENCE.body);
  }
  return {
    entry,
    subject,
    keys: new KeySet(keys),
    subjectWords: textOf(subjectWords),
    bodyWords: textOf(bodyWords),
  };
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
  const entries = guide.map(analysisOf);
  const placesWith = postingsOf(entries);

  const byBody = new Map<string, { number: number; subjects: Text[]; body: Text }>();
  const answers = Uint16Array.from(entries, ({ entry, subjectWords, bodyWords }) => {
    const answer = byBody.get(entry.body) ?? { number: byBody.size, subjects: [], body: bodyWords };
    answer.subjects.push(subjectWords);
    byBody.set(entry.body, answer);
    return answer.number;
  });
  const { spellings, compare } = centroidsOf([...byBody.values()]);

  // Only the Guide's own keys are remembered, so customers cannot make it grow.
  const counts = new Map<string, number>();
  function countWith(key: string): number {
    const places = placesWith(key);
    if (places.length < 2) return places.length;
    const count = counts.get(key) ?? new Set(places.map((place) => answers[place]!)).size;
    counts.set(key, count);
    return count;
  }

  const inSubjects = new Set(entries.flatMap(({ subjectWords }) => [...subjectWords]));
  const spellers = [
    createSpeller([[...inSubjects].flatMap((word) => vocabulary.spellings[word] ?? [])], 6),
    createSpeller([spellings], 8),
    createBrandSpeller(spellings),
  ];
  const respell = (word: string): string | undefined =>
    spellers.reduce<string | undefined>((found, speller) => found ?? speller(word), undefined);
  const answerSizes = [...byBody.values()].map(({ subjects }) => subjects.length);
  return { entries, answers, answerSizes, placesWith, countWith, compare, respell };
}
