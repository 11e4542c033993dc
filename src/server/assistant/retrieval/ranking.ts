// Scores the entries by two signals: the question's words and their synonyms, and its letters.
import { conceptOf } from './concepts';
import type { Analysis, GuideIndex } from './guide-index';
import { PROMINENCE, type KeySet } from './key-set';
import type { Asked, Reading } from './question';
import type { Term } from './terms';

/** How much of a question's meaning a term carries, before the Guide is considered. */
const WEIGHT: Readonly<Record<Term['kind'], number>> = {
  noun: 1,
  concept: 1,
  adjective: 0.85,
  verb: 0.65,
  aspect: 0.6,
  adverb: 0.35,
  number: 0.15,
  light: 0.15,
};

/** «Почистить» and «чистите» name what is asked for, and «входит» or «отойдёт» only words it. */
const REQUESTED = /(?:т[ьие]|чь)(?:с[ья])?$/;
const WORDING_WEIGHT = 0.4;
const ASIDE_WEIGHT = 0.3;
/** So many answers are looked at closely. */
const MOST_FITS = 12;
/** The letters' share of a score: the more wordings an answer has, the more there is to learn from. */
const LETTERS = { oneWording: 0.25, manyWordings: 0.7 };

/** A term of the question, and how one entry meets it. */
export interface Need extends Asked {
  weight: number;
  /** From 0, when all the answers have the term, to 1, when one has it or none. */
  rarity: number;
  /** Some entry has it. */
  isKnown: boolean;
  /** From 0, when the entry lacks it, to 1, when it has the very word. */
  closeness: number;
  prominence: number;
}

export interface Fit {
  analysis: Analysis;
  needs: readonly Need[];
  /** The share of the question that the entry holds. */
  coverage: number;
  /** The share of the entry's subject that the question names. */
  focus: number;
  /** From 0 to 1. */
  score: number;
}

export const isMet = ({ closeness }: Need): boolean => closeness > 0.6;
export const isTopic = ({ term }: Pick<Need, 'term'>): boolean =>
  !['aspect', 'light', 'number', 'adverb'].includes(term.kind);

const holdersOf = ({ keys }: Term, index: GuideIndex): number =>
  keys.reduce((most, [key]) => Math.max(most, index.countWith(key)), 0);

/** From 0 for a rare term to 1 for one all over the Guide, such as the name of what the shop sells. */
function spreadOf(term: Term, index: GuideIndex): number {
  const holders = holdersOf(term, index);
  return Math.min(1, (4 * Math.max(0, holders - 2)) / (index.answerSizes.length + 4));
}

/** A widespread word may go unmatched, but «доставка» matters however many entries have it. */
function weightOf(term: Term, index: GuideIndex): number {
  const concept = conceptOf(term.id);
  const isWording = term.kind === 'verb' && !REQUESTED.test(term.spelling?.word ?? '');
  const weight = isWording ? WORDING_WEIGHT : WEIGHT[term.kind];
  return weight * (1 - spreadOf(term, index) * (concept && !concept.isTrade ? 0.2 : 0.7));
}

export function meet(asked: Omit<Need, 'closeness' | 'prominence'>, keys: KeySet): Need {
  const need = { ...asked, closeness: 0, prominence: 0 };
  for (const [key, closeness] of asked.term.keys) {
    const prominence = keys.prominenceOf(key);
    if (closeness * prominence > need.closeness * need.prominence) {
      need.closeness = closeness;
      need.prominence = prominence;
    }
  }
  return need;
}

/** The places of the entries that share most with the question, by its terms and its n-grams. */
function nearest({ asked, likeness }: Reading, shares: number[], index: GuideIndex): number[] {
  const { answers } = index;
  const nearness = Float32Array.from(
    answers,
    (answer) => likeness.subject[answer]! + likeness.body[answer]!,
  );
  const closest = new Float32Array(answers.length);
  asked.forEach(({ term }, at) => {
    closest.fill(0);
    for (const [key, closeness] of term.keys) {
      for (const place of index.placesWith(key)) {
        nearness[place]! += shares[at]! * Math.max(0, closeness - closest[place]!);
        closest[place] = Math.max(closeness, closest[place]!);
      }
    }
  });

  // Of equals the later edit stays, since it would win the tie.
  const editedAt = (place: number): number => index.entries[place]!.entry.editedAt;
  const order = (a: number, b: number): number =>
    nearness[b]! - nearness[a]! || editedAt(b) - editedAt(a) || b - a;
  const leaders = new Int16Array(index.answerSizes.length).fill(-1);
  answers.forEach((answer, place) => {
    if (leaders[answer]! < 0 || order(place, leaders[answer]!) < 0) leaders[answer] = place;
  });
  const best: number[] = [];
  for (const place of leaders) {
    if (nearness[place] === 0 || order(place, best[MOST_FITS - 1] ?? place) > 0) continue;
    best.push(place);
    best.sort(order).splice(MOST_FITS);
  }
  return best;
}

/** The entry of each near answer that fits the question best, and any at `places`. Best first. */
export function rank(reading: Reading, index: GuideIndex, places: readonly number[] = []): Fit[] {
  const asked = reading.asked.map(({ term, isAside }) => {
    const weight = weightOf(term, index) * (isAside ? ASIDE_WEIGHT : 1);
    const holders = holdersOf(term, index);
    const rarity = 1 - Math.log(Math.max(1, holders)) / Math.log(index.answerSizes.length + 1);
    return { term, isAside, weight, rarity, isKnown: holders > 0 };
  });
  const stakes = asked.map(({ term, weight }) => weight * (1 - 0.5 * spreadOf(term, index)));
  const totalWeight = asked.reduce((sum, { weight }) => sum + weight, 0);
  const totalStake = stakes.reduce((sum, stake) => sum + stake, 0);
  const askedKeys = new Set(
    asked.flatMap(({ term }) => term.keys.filter(([, close]) => close > 0.6).map(([key]) => key)),
  );

  function focusOf({ subject }: Analysis): number {
    let named = 0;
    let whole = 0;
    for (const term of subject) {
      const weight = weightOf(term, index);
      whole += weight;
      if (term.keys.some(([key]) => askedKeys.has(key))) named += weight;
    }
    return named === 0 ? 0 : named / whole;
  }

  const shares = asked.map(({ weight }) => weight / totalWeight);
  const near = [...new Set([...nearest(reading, shares, index), ...places])];
  const sizes = near.map((place) => index.answerSizes[index.answers[place]!]!);
  const taught = 1 - sizes.length / sizes.reduce((sum, size) => sum + size, 0);
  const mix = LETTERS.oneWording + (LETTERS.manyWordings - LETTERS.oneWording) * taught;

  const fits = near.map((place): Fit => {
    const analysis = index.entries[place]!;
    const needs = asked.map((one) => meet(one, analysis.keys));
    let [coverage, relevance] = [0, 0];
    needs.forEach(({ closeness, prominence }, at) => {
      coverage += shares[at]! * closeness;
      relevance += (stakes[at]! / totalStake) * closeness * prominence;
    });
    const focus = focusOf(analysis);
    const answer = index.answers[place]!;
    const { subject, body } = reading.likeness;
    const likeness = Math.min(1, subject[answer]! + PROMINENCE.body * body[answer]!);
    const byWords = 0.35 * coverage + 0.45 * relevance + 0.2 * focus * coverage;
    const score = Math.min(1, (1 - mix) * byWords + mix * likeness);
    return { analysis, needs, coverage, focus, score };
  });
  return fits.sort((a, b) => b.score - a.score);
}
