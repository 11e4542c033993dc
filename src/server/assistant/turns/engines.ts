import { DateTime } from 'luxon';
import type { HandoffReason } from '../../../contract/handoff';
import { builtinEngine } from '../builtin/builtin-engine';
import type { Engine, Question, Verdict } from '../engine';
import type { GuideCache } from '../guide-cache';
import { createModelEngine } from '../model/model-engine';
import type { LlmSettings } from '../model/settings';
import { retrieverFor } from '../retrieval/retriever';
import { textOf, type Burst } from './burst';

/** The day on the shop's calendar at that moment, as `YYYY-MM-DD`. */
export const shopDay = (time: number, shopTimezone: string): string =>
  DateTime.fromMillis(time, { zone: shopTimezone }).toFormat('yyyy-MM-dd');

/** Puts questions to the engines. It stores and sends nothing. */
export interface Engines {
  /** From the next question on, asks this language model, or none. */
  setModel(model: LlmSettings | null): void;
  /** The configured engine's verdict; a hand-off if that engine fails or `signal` aborts. */
  decide(burst: Burst, signal: AbortSignal): Promise<Verdict>;
  /** The same for an operator's trial question, which may be answered from samples. */
  preview(text: string, signal: AbortSignal): Promise<Verdict>;
  /** The entries for an operator's draft, if any are plausible. No model is asked. */
  suggest(burst: Burst, signal: AbortSignal): Promise<string[]>;
}

interface Options {
  /** Decides while no model is set. */
  engine?: Engine;
  guide: GuideCache;
  now: () => number;
  shopTimezone: string;
  onFault(error: unknown): void;
}

const handoff = (reason: HandoffReason, explanation: string): Verdict => ({
  kind: 'handoff',
  reason,
  explanation,
  engine: 'builtin',
  candidates: [],
});

const FAILED = handoff('unknown', 'Ассистент не смог подготовить ответ из-за сбоя.');
const HAS_ATTACHMENT = handoff('attachment', 'Вложения смотрит сотрудник.');

/** Below this score an entry shares only a stray word with the question. */
const PLAUSIBLE_SCORE = 0.25;

const hasPlausibleEntry = ({ guide, text }: Question): boolean =>
  (retrieverFor(guide).search(text)[0]?.score ?? 0) >= PLAUSIBLE_SCORE;

export function createEngines(options: Options): Engines {
  const { engine: own = builtinEngine, guide, now, shopTimezone, onFault } = options;
  let engine = own;

  async function questionOf(text: string, turns: Question['turns'], withSamples: boolean) {
    const today = shopDay(now(), shopTimezone);
    return { text, turns, today, guide: await guide.read({ withSamples }) };
  }

  const questionOfBurst = ({ chat, messages, earlier }: Burst): Promise<Question> =>
    questionOf(
      textOf(messages),
      earlier.map(({ author, content }) => ({ author, content })),
      chat.sample !== null || chat.is_local === 1,
    );

  /** Ends on `signal` even if the engine ignores it, so that nothing waits for a slow model. */
  async function ask(whom: Engine, question: Question, signal: AbortSignal): Promise<Verdict> {
    if (signal.aborted) return FAILED;
    let giveUp = (): void => undefined;
    const abandoned = new Promise<Verdict>((resolve) => (giveUp = () => resolve(FAILED)));
    signal.addEventListener('abort', giveUp);
    try {
      return await Promise.race([abandoned, whom.decide(question, signal)]);
    } catch (error) {
      if (!signal.aborted) onFault(error);
      return FAILED;
    } finally {
      signal.removeEventListener('abort', giveUp);
    }
  }

  return {
    setModel(model) {
      engine = model ? createModelEngine(model, builtinEngine, onFault) : own;
    },

    async decide(burst, signal) {
      if (burst.messages.some(({ attachments }) => attachments.length > 0)) return HAS_ATTACHMENT;
      return ask(engine, await questionOfBurst(burst), signal);
    },

    preview: async (text, signal) => ask(engine, await questionOf(text, [], true), signal),

    async suggest(burst, signal) {
      const question = await questionOfBurst(burst);
      const verdict = await ask(builtinEngine, question, signal);
      if (verdict.kind === 'answer') return verdict.sources;
      // A complaint about peonies has candidates too, and their price is no reply to it.
      const isUnsure = verdict.kind === 'handoff' && verdict.reason === 'unknown';
      return isUnsure && hasPlausibleEntry(question) ? verdict.candidates.slice(0, 1) : [];
    },
  };
}
