import type { Entry } from '../engine';
import { indexGuide, type GuideIndex } from './guide-index';
import { meetsIntent } from './intent';
import { LONGEST_QUESTION, readQuestion } from './question';
import { rank } from './ranking';
import { isSure } from './sureness';

interface Match {
  entry: Entry;
  /** From 0 to 1. */
  score: number;
  /** This entry alone covers the question well enough to be sent. */
  isSure: boolean;
}

export interface Retriever {
  /** Up to ten matches, best first. */
  search(text: string): Match[];
}

const MOST_MATCHES = 10;

function search(text: string, index: GuideIndex): Match[] {
  const { asked, intent } = readQuestion(text, index);
  const fits = rank(asked, index, MOST_MATCHES);
  // The part that was not read may say anything.
  const isReadWhole = text.length <= LONGEST_QUESTION;
  return fits.map((fit) => ({
    entry: fit.analysis.entry,
    score: fit.score,
    isSure: isReadWhole && isSure(fit, fits) && meetsIntent(fit, intent),
  }));
}

const retrievers = new WeakMap<readonly Entry[], Retriever>();

/** Indexes an array once, and analyses an entry once whichever arrays it appears in. */
export function retrieverFor(guide: readonly Entry[]): Retriever {
  let retriever = retrievers.get(guide);
  if (!retriever) {
    const index = indexGuide(guide);
    retriever = { search: (text) => search(text, index) };
    retrievers.set(guide, retriever);
  }
  return retriever;
}
