import { conceptOf } from './concepts';
import type { Analysis, GuideIndex } from './guide-index';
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

export interface Asked {
  term: Term;
  /** It stands only in a remark around the question, as in «иду на юбилей, доставка есть?». */
  isAside: boolean;
}

/** A term of the question, and how one entry meets it. */
export interface Asked {
  term: Term;
  /** It stands only in a remark around the question, as in «иду на юбилей, доставка есть?». */
  isAside: boolean;
}

export interface Need extends Asked {
  weight: number;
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
  score: number;
}

const ASIDE_WEIGHT = 0.3;

/** From 0 for a rare term to 1 for one all over the Guide, such as the name of what the shop sells. */
function spreadOf(term: Term, index: GuideIndex): number {
  let holders = 0;
  for (const [key] of term.keys) holders = Math.max(holders, index.countWith(key));
  return Math.min(1, (4 * Math.max(0, holders - 2)) / (index.size + 4));
}

/** A widespread word may go unmatched, but «доставка» matters however many entries have it. */
function weightOf(term: Term, index: GuideIndex): number {
  const concept = conceptOf(term.id);
  return (
    WEIGHT[term.kind] * (1 - spreadOf(term, index) * (concept && !concept.isTrade ? 0.2 : 0.7))
  );
}

function meet({ term, isAside }: Asked, weight: number, { keys }: Analysis): Need {
  const need = { term, isAside, weight, closeness: 0, prominence: 0 };
  for (const [key, closeness] of term.keys) {
    const prominence = keys.prominenceOf(key);
    if (closeness * prominence > need.closeness * need.prominence) {
      need.closeness = closeness;
      need.prominence = prominence;
    }
  }
  return need;
}

const scoreOf = (coverage: number, relevance: number, focus: number): number =>
  0.35 * coverage + 0.45 * relevance + 0.2 * focus * coverage;

/** The `most` entries that fit the question best, best first. */
export function rank(question: readonly Asked[], index: GuideIndex, most: number): Fit[] {
  const asked = question.map(({ term, isAside }) => {
    const weight = weightOf(term, index) * (isAside ? ASIDE_WEIGHT : 1);
    return { term, isAside, weight, rarity: weight * (1 - 0.5 * spreadOf(term, index)) };
  });
  const askedKeys = new Set(asked.flatMap(({ term }) => term.keys.map(([key]) => key)));
  const totalWeight = asked.reduce((total, { weight }) => total + weight, 0);
  const totalRarity = asked.reduce((total, { rarity }) => total + rarity, 0);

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

  const best: Fit[] = [];
  const holders = new Set<Analysis>();
  for (const key of askedKeys) for (const analysis of index.entriesWith(key)) holders.add(analysis);
  for (const analysis of holders) {
    let covered = 0;
    let relevant = 0;
    const needs = asked.map((one) => {
      const need = meet(one, one.weight, analysis);
      covered += one.weight * need.closeness;
      relevant += one.rarity * need.closeness * need.prominence;
      return need;
    });
    const coverage = covered / totalWeight;
    const relevance = relevant / totalRarity;
    const scoreToBeat = best[most - 1]?.score ?? 0;
    if (scoreOf(coverage, relevance, 1) <= scoreToBeat) continue;

    const focus = focusOf(analysis);
    const score = scoreOf(coverage, relevance, focus);
    if (score <= scoreToBeat) continue;
    best.push({ analysis, needs, coverage, focus, score });
    best.sort((a, b) => b.score - a.score).splice(most);
  }
  return best;
}
