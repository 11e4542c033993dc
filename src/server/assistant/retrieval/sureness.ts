import { conceptOf } from './concepts';
import { PROMINENCE } from './key-set';
import type { Fit, Need } from './ranking';

const LEAST_COVERAGE = 0.66;

/** A term this heavy changes the question, so an entry that lacks it answers another one. */
const DECISIVE_WEIGHT = 0.8;
const MINOR_WEIGHT = 0.5;
/** A question that names this much of an entry's subject repeats it. */
const SAME_SUBJECT = 0.7;
/** Scores closer than this do not tell two entries apart. */
const TIE = 0.04;
/** An entry this far behind the best one merely mentions the matter. */
const OUTCLASSED = 0.25;

/** An entry that covers this much more of the question has a word that the other one needed. */
const FULLER = 0.15;

const isMet = ({ closeness }: Need): boolean => closeness > 0;
const isTopic = ({ term }: Need): boolean =>
  !['aspect', 'light', 'number', 'adverb'].includes(term.kind);

/** «Модель 13» does not answer a question about model 15. */
const namesOtherNumber = ({ analysis, needs }: Fit): boolean =>
  needs.some((need) => need.term.kind === 'number' && !isMet(need)) &&
  analysis.subject.some(
    (term) => term.kind === 'number' && !needs.some((need) => need.term.id === term.id),
  );

/**
 * «Сколько стоит почистить пальто?» is not about a coat's price. A verb is mere wording only where
 * the question repeats a subject of two topics or more.
 */
const lacksAction = ({ needs, focus }: Fit): boolean =>
  needs.some((need) => need.term.kind === 'verb' && need.weight > MINOR_WEIGHT && !isMet(need)) &&
  (focus < SAME_SUBJECT ||
    needs.filter(
      (need) =>
        isTopic(need) && need.prominence === PROMINENCE.subject && need.weight > MINOR_WEIGHT,
    ).length < 2);

/** It asks for a price, a time or a manner, such as «отдельно», of which the entry says nothing. */
const lacksAspect = ({ needs }: Fit): boolean =>
  needs.some(
    (need) => ['aspect', 'adverb'].includes(need.term.kind) && !need.isAside && !isMet(need),
  );

/** A shop's trade goes without saying only where the question names the entry's subject. */
const lacksTrade = ({ needs, focus }: Fit): boolean =>
  focus === 0 && needs.some((need) => conceptOf(need.term.id)?.isTrade && !isMet(need));

/** An example answers its own query, and one word of its reply does not make it answer another. */
const isPassingMention = ({ analysis, needs, focus }: Fit): boolean =>
  analysis.entry.kind === 'example' &&
  focus === 0 &&
  needs
    .filter((need) => isMet(need) && !['light', 'aspect'].includes(need.term.kind))
    .every(({ term }, at) => at === 0 && term.kind !== 'concept');

function covers(fit: Fit): boolean {
  return (
    fit.coverage >= LEAST_COVERAGE &&
    (fit.focus === 1 || fit.needs.some((need) => isTopic(need) && isMet(need))) &&
    fit.needs.every((need) => isMet(need) || need.weight < DECISIVE_WEIGHT) &&
    !lacksAction(fit) &&
    !lacksAspect(fit) &&
    !lacksTrade(fit) &&
    !isPassingMention(fit) &&
    !namesOtherNumber(fit)
  );
}

/** Each subject, beyond what was asked, is largely to be found in the other entry. */
function shareSubject(a: Fit, b: Fit): boolean {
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

/** Two examples with one reply, or an example that retells a record. */
function shareAnswer({ analysis: a }: Fit, { analysis: b }: Fit): boolean {
  if (a.entry.kind === b.entry.kind) return a.entry.body === b.entry.body;
  return a.keys.countSharedWith(b.keys) * 2 > Math.min(a.keys.size, b.keys.size);
}

/** Whether an entry may be sent, given all the best fits. */
export function isSure(fit: Fit, fits: readonly Fit[]): boolean {
  const [best = fit] = fits;
  if (!covers(fit) || best.score - fit.score > OUTCLASSED) return false;
  if (fits.some(({ coverage }) => coverage - fit.coverage > FULLER)) return false;
  const rivals = fits.filter(
    (other) => other !== fit && covers(other) && other.score > fit.score - TIE,
  );
  return rivals.every((rival) => shareSubject(fit, rival) || shareAnswer(fit, rival));
}
