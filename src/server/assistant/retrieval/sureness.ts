// Whether to send the best entry, to ask about a few, or to do neither. Two logistic models weigh
// the signals, and a few kinds of mismatch forbid an answer whatever they say.
import { excerptOf } from './excerpt';
import type { Reading } from './question';
import { isMet, isTopic, type Fit } from './ranking';
import {
  isLacking,
  lacksAction,
  lacksAspect,
  shareAnswer,
  shareSubject,
  signalsOf,
  type Signals,
} from './signals';
import WEIGHTS from './weights.json';

/** The chances at which an entry is sent, and at which choices are offered. */
const LEAST_CHANCE = { send: 0.7, offer: 0.22 };
export const MOST_CHOICES = 3;
/** Scores closer than this do not tell two entries apart. */
const TIE = 0.02;
/** The share of the best score that earns a place among the choices. */
const RUNNER_UP = 0.4;

export function chanceOf(signals: Signals, weights: Signals): number {
  const names = Object.keys(signals) as (keyof Signals)[];
  return 1 / (1 + Math.exp(-names.reduce((sum, name) => sum + signals[name] * weights[name], 0)));
}

/** «Модель 13» does not answer a question about model 15. */
const namesOtherNumber = ({ analysis, needs }: Fit): boolean =>
  needs.some((need) => need.term.kind === 'number' && !isMet(need)) &&
  analysis.subject.some(
    (term) => term.kind === 'number' && !needs.some((need) => need.term.id === term.id),
  );

/** The price or the stock of one thing says nothing of another's. */
const isAboutOtherThing = (fit: Fit, { intent }: Reading): boolean =>
  (intent.asksForStock || fit.needs.some(({ term }) => term.id === '#price')) &&
  (fit.needs.some(isLacking) || lacksAction(fit));

const isOnTopic = ({ focus, needs }: Fit): boolean =>
  focus === 1 || needs.some((need) => isTopic(need) && need.closeness > 0);

const isTied = (best: Fit, other: Fit): boolean =>
  best.score - other.score < TIE && !shareSubject(best, other) && !shareAnswer(best, other);

/** The entries that could be offered, best first. No two have one answer. */
function choicesAmong(fits: readonly Fit[]): Fit[] {
  const choices: Fit[] = [];
  for (const fit of fits) {
    if (fit.score < RUNNER_UP * fits[0]!.score || !isOnTopic(fit) || namesOtherNumber(fit))
      continue;
    if (!choices.some((other) => shareAnswer(fit, other))) choices.push(fit);
  }
  return choices;
}

/** All that a decision rests on, but for the weights. */
export interface Grounds {
  signals: Signals;
  maySend: boolean;
  choices: Fit[];
}

/** `fits` are best first, and there is at least one. */
export function groundsOf(fits: readonly Fit[], reading: Reading): Grounds {
  const [best, others] = [fits[0]!, fits.slice(1)];
  const signals = signalsOf(best, others, reading);
  const maySend =
    (best.focus === 1 || best.needs.some((need) => isTopic(need) && isMet(need))) &&
    signals.unknownConcepts === 0 &&
    !(signals.isNarrowed && signals.hangsByWord) &&
    !signals.missesIntent &&
    !lacksAspect(best) &&
    !(reading.intent.asksHow && lacksAction(best)) &&
    !namesOtherNumber(best) &&
    !isAboutOtherThing(best, reading) &&
    !others.some((other) => isTied(best, other)) &&
    excerptOf(best)?.isWhole !== false;
  return { signals, maySend, choices: choicesAmong(fits) };
}

export interface Decision {
  /** The best fit may be sent. */
  isSure: boolean;
  /** The entries worth asking the customer about, best first. */
  likely: Fit[];
}

export const decide = ({ signals, maySend, choices }: Grounds, weights = WEIGHTS): Decision => ({
  isSure: maySend && chanceOf(signals, weights.send) >= LEAST_CHANCE.send,
  likely: chanceOf(signals, weights.offer) >= LEAST_CHANCE.offer ? choices : [],
});
