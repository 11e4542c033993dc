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

/** A term of the question, and how one entry meets it. */
export interface Need {
  term: Term;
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

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A word all over the Guide, such as the name of what the shop sells, tells entries apart least. */
function weightOf(term: Term, index: GuideIndex): number {
  const holders = Math.max(...term.keys.map(([key]) => index.entriesWith(key).length));
  const spread = Math.min(1, (4 * Math.max(0, holders - 2)) / (index.size + 4));
  const isListed = term.kind === 'concept' || term.kind === 'aspect';
  return WEIGHT[term.kind] * (1 - spread * (isListed ? 0.2 : 0.7));
}

function meet(term: Term, weight: number, { keys }: Analysis): Need {
  const need = { term, weight, closeness: 0, prominence: 0 };
  for (const [key, closeness] of term.keys) {
    const prominence = keys.get(key) ?? 0;
    if (closeness * prominence > need.closeness * need.prominence)
      Object.assign(need, { closeness, prominence });
  }
  return need;
}

/** The entries that share anything with the question, best first. */
export function rank(terms: readonly Term[], index: GuideIndex, most: number): Fit[] {
  const asked = terms.map((term) => ({ term, weight: weightOf(term, index) }));
  const askedKeys = new Set(terms.flatMap(({ keys }) => keys.map(([key]) => key)));
  const total = sum(asked.map(({ weight }) => weight));

  const fitOf = (analysis: Analysis): Fit => {
    const needs = asked.map(({ term, weight }) => meet(term, weight, analysis));
    const coverage = sum(needs.map((need) => need.weight * need.closeness)) / total;
    const relevance =
      sum(needs.map((need) => need.weight * need.closeness * need.prominence)) / total;
    const named = analysis.subject.filter(({ keys }) => keys.some(([key]) => askedKeys.has(key)));
    const weigh = (subject: readonly Term[]): number =>
      sum(subject.map((term) => weightOf(term, index)));
    const focus = named.length === 0 ? 0 : weigh(named) / weigh(analysis.subject);
    return {
      analysis,
      needs,
      coverage,
      focus,
      score: 0.35 * coverage + 0.45 * relevance + 0.2 * focus * Math.sqrt(coverage),
    };
  };

  const holders = new Set<Analysis>();
  for (const key of askedKeys) for (const analysis of index.entriesWith(key)) holders.add(analysis);
  return [...holders]
    .map(fitOf)
    .sort((a, b) => b.score - a.score)
    .slice(0, most);
}
