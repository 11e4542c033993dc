import type { Entry, Verdict } from '../../../src/server/assistant/engine';
import type { LocalEngine } from './engines';
import type { LabelledSet } from './sets';

export const ask = (engine: LocalEngine, guide: readonly Entry[], text: string): Promise<Verdict> =>
  engine.decide({ text, guide, turns: [], today: '2026-10-14' }, new AbortController().signal);

export type Share = [part: number, whole: number];

export interface Measures {
  precision: Share;
  answered: Share;
  handedOff: Share;
  top1: Share;
}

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
  const isRight: Test = ({ expect, verdict }) =>
    verdict.kind === 'answer' && expect.includes(verdict.sources[0] ?? '');
  return {
    precision: share(isRight, ({ verdict }) => verdict.kind === 'answer'),
    answered: share(isRight, isAnswerable),
    handedOff: share(
      ({ verdict }) => verdict.kind === 'handoff',
      (result) => !isAnswerable(result),
    ),
    top1: share(
      ({ expect, verdict }) => expect.includes(verdict.candidates[0] ?? ''),
      isAnswerable,
    ),
  };
}
