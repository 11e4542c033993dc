import type { Entry } from '../engine';
import { conceptOf } from './concepts';
import { createSpeller, type Spelling } from './spelling';
import { termOf, termsOfWords, wordsOf, type Term } from './terms';

/** How much a word says about an entry, by where it stands. */
export const PROMINENCE = { subject: 1, body: 0.7, tag: 0.6, implied: 0.55 } as const;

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
  /** Each key of its terms, with its best prominence. */
  keys: ReadonlyMap<string, number>;
  subjectSpellings: readonly Spelling[];
  spellings: readonly Spelling[];
}

export interface GuideIndex {
  size: number;
  entriesWith(key: string): readonly Analysis[];
  /** The Guide's word that a misspelt one was meant to be. */
  respell(word: string): string | undefined;
}

const impliedBy = (id: string): string[] =>
  (conceptOf(id)?.implies ?? []).flatMap((name) => [`#${name}`, ...impliedBy(`#${name}`)]);

export const distinct = (terms: readonly Term[]): Term[] => [
  ...new Map(terms.map((term) => [term.id, term])).values(),
];

function analyse(entry: Entry): Analysis {
  const keys = new Map<string, number>();
  const words = new Set<string>();
  const note = (key: string, prominence: number): void => {
    keys.set(key, Math.max(prominence, keys.get(key) ?? 0));
  };
  const read = (text: string, prominence: number): Term[] => {
    const written = wordsOf(text.replace(/https?:\/\/\S+/g, ' '));
    const terms = termsOfWords(written);
    for (const word of written) words.add(word);
    for (const term of terms) {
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
  const spellings = [...words].flatMap((word) => termOf(word)?.spelling ?? []);
  const subjectWords = new Set(wordsOf(entry.subject));
  const subjectSpellings = spellings.filter(({ word }) => subjectWords.has(word));
  return { entry, subject, keys, subjectSpellings, spellings };
}

const analyses = new WeakMap<Entry, Analysis>();

function analysisOf(entry: Entry): Analysis {
  const analysis = analyses.get(entry) ?? analyse(entry);
  analyses.set(entry, analysis);
  return analysis;
}

export function indexGuide(guide: readonly Entry[]): GuideIndex {
  const postings = new Map<string, Analysis[]>();

  const analysed = guide.map(analysisOf);
  for (const analysis of analysed) {
    for (const key of analysis.keys.keys()) {
      const holders = postings.get(key);
      if (holders) holders.push(analysis);
      else postings.set(key, [analysis]);
    }
  }
  const inSubjects = createSpeller(
    analysed.flatMap(({ subjectSpellings }) => subjectSpellings),
    6,
  );
  const anywhere = createSpeller(
    analysed.flatMap(({ spellings }) => spellings),
    8,
  );
  return {
    size: guide.length,
    entriesWith: (key) => postings.get(key) ?? [],
    respell: (word) => inSubjects(word) ?? anywhere(word),
  };
}
