// Refits the weights with which the assistant decides to answer or to ask, and shows what they
// give on a trade that they were not fitted to. Run it from the project's root with `npx tsx`.
import { writeFileSync } from 'node:fs';
import { triage } from '../../../src/server/assistant/builtin/triage';
import { indexGuide } from '../../../src/server/assistant/retrieval/guide-index';
import { readQuestion } from '../../../src/server/assistant/retrieval/question';
import { rank, type Fit } from '../../../src/server/assistant/retrieval/ranking';
import type { Signals } from '../../../src/server/assistant/retrieval/signals';
import {
  chanceOf,
  decide,
  groundsOf,
  MOST_CHOICES,
  type Grounds,
} from '../../../src/server/assistant/retrieval/sureness';
import { TUNED } from './quality';
import { readSet } from './sets';

const FILE = 'src/server/assistant/retrieval/weights.json';
const STEPS = 600;
const STEP = 1;
const MOMENTUM = 0.95;
/** Keeps a rare signal's weight small. */
const PENALTY = 0.3;

interface Case {
  trade: string;
  grounds: Grounds;
  isAnswerable: boolean;
  isRight: boolean;
  isAmongChoices: boolean;
}

/** The messages of a set that triage lets through and that match anything. */
function casesOf(trade: string): Case[] {
  const { guide, messages } = readSet(trade);
  const index = indexGuide(guide);
  return messages.flatMap(({ text, expect }) => {
    const message = triage(text, guide);
    if (message.kind !== 'question') return [];
    const reading = readQuestion(message.text, index);
    const fits = rank(reading, index);
    if (!fits[0]) return [];
    const grounds = groundsOf(fits, reading);
    const isExpected = ({ analysis }: Fit): boolean => expect.includes(analysis.entry.id);
    return {
      trade,
      grounds,
      isAnswerable: expect.length > 0,
      isRight: isExpected(fits[0]),
      isAmongChoices: grounds.choices.slice(0, MOST_CHOICES).some(isExpected),
    };
  });
}

/** Logistic regression, by gradient descent with momentum. */
function regress(cases: readonly Case[], outcome: 'isRight' | 'isAmongChoices'): Signals {
  const weights = { ...cases[0]!.grounds.signals };
  const names = Object.keys(weights) as (keyof Signals)[];
  const rows = cases.map(({ grounds }) => Object.values(grounds.signals));
  const speeds = names.map(() => 0);
  for (const name of names) weights[name] = 0;
  for (let step = 0; step < STEPS; step++) {
    const errors = cases.map(
      (one) => Number(one[outcome]) - chanceOf(one.grounds.signals, weights),
    );
    names.forEach((name, at) => {
      const slope = rows.reduce((sum, row, place) => sum + errors[place]! * row[at]!, 0);
      speeds[at] = MOMENTUM * speeds[at]! + (slope - PENALTY * weights[name]) / cases.length;
      weights[name] += STEP * speeds[at];
    });
  }
  for (const name of names) weights[name] = Number(weights[name].toFixed(2));
  return weights;
}

const fit = (cases: readonly Case[]): Record<'send' | 'offer', Signals> => ({
  send: regress(cases, 'isRight'),
  offer: regress(cases, 'isAmongChoices'),
});

const cases = TUNED.flatMap(casesOf);
writeFileSync(FILE, `${JSON.stringify(fit(cases), null, 2)}\n`);

const results = TUNED.flatMap((trade) => {
  const weights = fit(cases.filter((one) => one.trade !== trade));
  return cases
    .filter((one) => one.trade === trade)
    .map((one) => ({ ...one, ...decide(one.grounds, weights) }));
});

function rowOf(own: typeof results): Record<string, number> {
  const unsure = own.filter(({ isSure, likely }) => !isSure && likely.length > 0);
  return {
    messages: own.length,
    'sent rightly': own.filter(({ isSure, isRight }) => isSure && isRight).length,
    'sent wrongly': own.filter(({ isSure, isRight }) => isSure && !isRight).length,
    'offered rightly': unsure.filter(({ isAmongChoices }) => isAmongChoices).length,
    'asked in vain': unsure.filter(({ isAnswerable }) => !isAnswerable).length,
  };
}

console.log(`Wrote ${FILE}. Each trade, with weights fitted to the others:`);
console.table({
  ...Object.fromEntries(
    TUNED.map((trade) => [trade, rowOf(results.filter((one) => one.trade === trade))]),
  ),
  all: rowOf(results),
});
