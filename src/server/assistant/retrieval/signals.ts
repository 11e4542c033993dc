// What tells a right match from a wrong one in any trade. No signal names a word of a shop's own.
import { meetsIntent } from './intent';
import { PROMINENCE } from './key-set';
import type { Reading } from './question';
import { isMet, isTopic, type Fit, type Need } from './ranking';

/** A term this heavy may change the question, and then an entry that lacks it answers another. */
const DECISIVE_WEIGHT = 0.8;
const MINOR_WEIGHT = 0.5;
/** A question that names this much of an entry's subject repeats it. */
const SAME_SUBJECT = 0.7;

export const isLacking = (need: Need): boolean => !isMet(need) && need.weight >= DECISIVE_WEIGHT;

const isInSubject = (need: Need | undefined): boolean =>
  need !== undefined && isTopic(need) && isMet(need) && need.prominence === PROMINENCE.subject;

/**
 * «Сколько стоит почистить пальто?» is not about a coat's price. A verb is mere wording only where
 * the question repeats a subject of two topics or more.
 */
export const lacksAction = ({ needs, focus }: Fit): boolean =>
  needs.some((need) => need.term.kind === 'verb' && need.weight > MINOR_WEIGHT && !isMet(need)) &&
  (focus < SAME_SUBJECT ||
    needs.filter((need) => isInSubject(need) && need.weight > MINOR_WEIGHT).length < 2);

/** It asks for a price, a time or a manner, such as «отдельно», of which the entry says nothing. */
export const lacksAspect = ({ needs }: Fit): boolean =>
  needs.some(
    (need) => ['aspect', 'adverb'].includes(need.term.kind) && !need.isAside && !isMet(need),
  );

/** «Лазерная депиляция», «ремонт обуви»: a word that the entry lacks stands beside its subject. */
const isNarrowed = ({ needs }: Fit): boolean =>
  needs.some((need, at) => isLacking(need) && [needs[at - 1], needs[at + 1]].some(isInSubject));

/** Each subject, beyond what was asked, is largely to be found in the other entry. */
export function shareSubject(a: Fit, b: Fit): boolean {
  const isWithin = ({ analysis, needs }: Fit, other: Fit): boolean => {
    const rest = analysis.subject.filter(
      (term) =>
        !['light', 'aspect'].includes(term.kind) && !needs.some((need) => need.term.id === term.id),
    );
    const shared = rest.filter(({ keys }) =>
      keys.some(([key]) => other.analysis.keys.prominenceOf(key) > 0),
    );
    return shared.length * 2 > rest.length || rest.length === 0;
  };
  return isWithin(a, b) || isWithin(b, a);
}

/** Two entries with one subject or one text, or an example that retells a record. */
export function shareAnswer({ analysis: a }: Fit, { analysis: b }: Fit): boolean {
  if (a.entry.subject === b.entry.subject) return true;
  if (a.entry.kind === b.entry.kind) return a.entry.body === b.entry.body;
  return a.keys.countSharedWith(b.keys) * 2 > Math.min(a.keys.size, b.keys.size);
}

/** Each further word counts for less. */
const amountOf = (needs: readonly Need[], of: (need: Need) => number): number =>
  Math.log1p(needs.reduce((sum, need) => sum + of(need), 0));

/** How well the best fit answers the question, and how it stands among the others. */
export function signalsOf(best: Fit, others: readonly Fit[], { intent }: Reading) {
  const { needs, score } = best;
  const retelling = others.filter((other) => shareAnswer(best, other));
  const rivals = others.filter((other) => !retelling.includes(other));
  const lead = (rival: Fit | undefined): number => Math.sqrt(score - (rival?.score ?? 0));
  const missing = needs.filter((need) => !isMet(need) && !need.isAside);
  const unknown = (kind: Need['term']['kind']): number =>
    amountOf(missing, (need) => (need.term.kind === kind && !need.isKnown ? need.weight : 0));
  return {
    constant: 1,
    score,
    /** The rare words that they share, however long the question is. */
    evidence: amountOf(needs, (need) => need.weight * need.closeness * need.rarity),
    lead: lead(rivals[0]),
    leadOverOtherSubject: lead(rivals.find((rival) => !shareSubject(best, rival))),
    /** An entry that says the same is near too. */
    support: retelling[0]?.score ?? 0,
    lacksNothing: Number(!needs.some(isLacking) && !lacksAction(best) && !lacksAspect(best)),
    /** One word is all that they share, and the question has another that matters. */
    hangsByWord: Number(
      needs.filter((need) => isTopic(need) && isMet(need)).length < 2 &&
        missing.some(({ weight }) => weight > MINOR_WEIGHT),
    ),
    unknownNouns: unknown('noun'),
    unknownConcepts: unknown('concept'),
    isNarrowed: Number(isNarrowed(best)),
    asksForStock: Number(intent.asksForStock),
    missesIntent: Number(!meetsIntent(best, intent)),
  };
}

export type Signals = ReturnType<typeof signalsOf>;
