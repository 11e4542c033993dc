import type { Entry, Verdict } from '../../../src/server/assistant/engine';
import type { LocalEngine } from './engines';
import type { LabelledSet } from './sets';

export const ask = (engine: LocalEngine, guide: readonly Entry[], text: string): Promise<Verdict> =>
  engine.decide({ text, guide, turns: [], today: '2026-10-14' }, new AbortController().signal);

export type Share = [part: number, whole: number];

export const percent = ([part, whole]: Share): string =>
  whole === 0 ? '-' : `${Math.round((100 * part) / whole)}% (${part}/${whole})`;

export interface Measures {
  precision: Share;
  answered: Share;
  /** Answered rightly, or offered the right entry as a choice. */
  reached: Share;
  heldBack: Share;
  /** Of the messages that need a person, those that were offered choices first. */
  askedInVain: Share;
  top1: Share;
}

const sourceOf = (verdict: Verdict): string | undefined =>
  verdict.kind === 'answer' && !verdict.asks ? (verdict.sources[0] ?? '') : undefined;

const choicesOf = ({ dialogue }: Verdict): string[] =>
  dialogue?.memory.clarification?.options.map(({ id }) => id) ?? [];

export async function measure(
  engine: LocalEngine,
  { guide, messages }: LabelledSet,
): Promise<Measures> {
  const results: { expect: string[]; verdict: Verdict }[] = [];
  for (const { text, expect } of messages)
    results.push({ expect, verdict: await ask(engine, guide, text) });

  type Test = (result: (typeof results)[number]) => boolean;
  const share = (isPart: Test, isCounted: Test): Share => {
    const whole = results.filter(isCounted);
    return [whole.filter(isPart).length, whole.length];
  };
  const isAnswerable: Test = ({ expect }) => expect.length > 0;
  const needsPerson: Test = (result) => !isAnswerable(result);
  const isAnswer: Test = ({ verdict }) => sourceOf(verdict) !== undefined;
  const isRight: Test = ({ expect, verdict }) => expect.includes(sourceOf(verdict) ?? '');
  const isOffered: Test = ({ expect, verdict }) =>
    choicesOf(verdict).some((id) => expect.includes(id));
  return {
    precision: share(isRight, isAnswer),
    answered: share(isRight, isAnswerable),
    reached: share((result) => isRight(result) || isOffered(result), isAnswerable),
    heldBack: share((result) => !isAnswer(result), needsPerson),
    askedInVain: share(({ verdict }) => choicesOf(verdict).length > 0, needsPerson),
    top1: share(
      ({ expect, verdict }) => expect.includes(verdict.candidates[0] ?? ''),
      isAnswerable,
    ),
  };
}
