import type { Entry } from '../engine';
import { excerptOf, isLong, type Excerpt } from './excerpt';
import { indexGuide, type GuideIndex } from './guide-index';
import { meetsIntent } from './intent';
import { PROMINENCE } from './key-set';
import { LONGEST_QUESTION, readQuestion } from './question';
import { isMet, isTopic, rank, type Fit } from './ranking';
import { decide, groundsOf, type Decision } from './sureness';

interface Match {
  entry: Entry;
  /** From 0 to 1. */
  score: number;
  /** It is the best match, and good enough to be sent. */
  isSure: boolean;
  /** It is worth offering as a choice. */
  isLikely: boolean;
}

interface Retriever {
  /** Up to ten matches, best first. */
  search(text: string): Match[];
  /** The entry on the subject of `previous` that has all that the text asks, if there is one. */
  follow(text: string, previous: Entry): Entry | undefined;
  /** The lines of a long entry that answer the text. */
  excerpt(text: string, entry: Entry): Excerpt | undefined;
}

const MOST_MATCHES = 10;

function search(text: string, index: GuideIndex): Match[] {
  const reading = readQuestion(text, index);
  const fits = rank(reading, index);
  // The part that was not read may say anything.
  const { isSure, likely }: Decision =
    fits.length > 0 && text.length <= LONGEST_QUESTION
      ? decide(groundsOf(fits, reading))
      : { isSure: false, likely: [] };
  return fits.slice(0, MOST_MATCHES).map((fit) => ({
    entry: fit.analysis.entry,
    score: fit.score,
    isSure: isSure && fit === fits[0],
    isLikely: likely.includes(fit),
  }));
}

const placeOf = (entry: Entry, { entries }: GuideIndex): number =>
  entries.findIndex((analysis) => analysis.entry === entry);

function follow(text: string, previous: Entry, index: GuideIndex): Entry | undefined {
  const place = placeOf(previous, index);
  const { asked, intent } = readQuestion(text, index);
  const own = new Set(asked.filter(({ term }) => term.kind !== 'light').map(({ term }) => term.id));
  if (place < 0 || own.size === 0) return undefined;

  const topics = index.entries[place]!.subject.filter((term) => isTopic({ term }));
  const words = topics.flatMap(({ spelling }) => spelling?.word ?? []);
  const fits = rank(readQuestion(`${words.join(' ')}. ${text}`, index), index, [place]);
  const isOnSubject = ({ analysis, needs }: Fit): boolean => {
    const inherited = needs.filter(({ term }) => topics.some(({ id }) => id === term.id));
    return (
      analysis.entry === previous ||
      (inherited.every(isMet) && inherited.some((need) => need.prominence === PROMINENCE.subject))
    );
  };
  const found = fits.find(
    (fit) =>
      isOnSubject(fit) &&
      fit.needs.every((need) => isMet(need) || !own.has(need.term.id)) &&
      meetsIntent(fit, { ...intent, goods: [] }),
  );
  return found?.analysis.entry;
}

function excerpt(text: string, entry: Entry, index: GuideIndex): Excerpt | undefined {
  const place = isLong(entry) ? placeOf(entry, index) : -1;
  if (place < 0) return undefined;
  const fits = rank(readQuestion(text, index), index, [place]);
  return excerptOf(fits.find(({ analysis }) => analysis.entry === entry)!);
}

const retrievers = new WeakMap<readonly Entry[], Retriever>();

/** Indexes an array once, and analyses an entry once whichever arrays it appears in. */
export function retrieverFor(guide: readonly Entry[]): Retriever {
  let retriever = retrievers.get(guide);
  if (!retriever) {
    const index = indexGuide(guide);
    retriever = {
      search: (text) => search(text, index),
      follow: (text, previous) => follow(text, previous, index),
      excerpt: (text, entry) => excerpt(text, entry, index),
    };
    retrievers.set(guide, retriever);
  }
  return retriever;
}
