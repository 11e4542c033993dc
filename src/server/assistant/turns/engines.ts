import type { HandoffReason } from '../../../contract/handoff';
import { dialableOf } from '../../../contract/phone';
import type { ChatRow, Db } from '../../shop/schema/tables';
import type { Dialogue } from '../dialogue/memory';
import { readDialogue } from '../dialogue/store';
import type { Engine, Inquiry, Scope, Verdict } from '../engine';
import { createModelEngine } from '../model/model-engine';
import type { LlmSettings } from '../model/settings';
import { readScope, type Thinker } from '../thinker';
import type { Burst } from './burst';

/** Puts questions to the engines. It stores and sends nothing, and never rejects. */
export interface Engines {
  /** From the next question on, asks this language model, or none. */
  setModel(model: LlmSettings | null): void;
  /** Gets ready for this chat's question, while the customer may still be typing. */
  prepare(chat: ChatRow, signal: AbortSignal): Promise<void>;
  /** The configured engine's verdict; `FAILED` if that engine fails or `signal` aborts. */
  decide(burst: Burst, signal: AbortSignal): Promise<Verdict>;
  /** The same for a turn of an operator's trial, which may be answered from samples. */
  preview(trial: Trial, signal: AbortSignal): Promise<Verdict>;
  /** The entries for an operator's draft, if any are plausible. No model is asked. */
  suggest(burst: Burst, signal: AbortSignal): Promise<string[]>;
}

interface Options {
  /** Decides while no model is set. */
  engine?: Engine;
  thinker: Thinker;
  now: () => number;
  db: Db;
  onFault(error: unknown): void;
}

export type Trial = Pick<Burst, 'text' | 'earlier'> & { dialogue: Dialogue };
type Asked = Burst | Trial;

/** Samples are quoted only to a chat that is no real customer's. */
export const seesSamples = (chat: ChatRow): boolean => chat.sample !== null || chat.is_local === 1;

const handoff = (reason: HandoffReason, explanation: string): Verdict => ({
  kind: 'handoff',
  reason,
  explanation,
  engine: 'builtin',
  candidates: [],
});

/** Whatever led to this verdict may lead to it again, so its text is not read a second time. */
export const FAILED = handoff('unknown', 'Ассистент не смог подготовить ответ из-за сбоя.');
const HAS_ATTACHMENT = handoff('attachment', 'Вложения и пересланное смотрит сотрудник.');
const TOO_LONG = handoff('unknown', 'Клиент написал больше, чем читает ассистент.');

export function createEngines(options: Options): Engines {
  const { db, thinker, now, onFault } = options;
  const builtin: Engine = { decide: (inquiry, signal) => thinker.think('decide', inquiry, signal) };
  const own = options.engine ?? builtin;
  let engine = own;

  const scopeOf = (chat: ChatRow): Promise<Scope> => readScope(db, now(), seesSamples(chat));

  async function inquiryOf(asked: Asked): Promise<Inquiry> {
    const said = { text: asked.text, turns: asked.earlier };
    if ('dialogue' in asked) {
      return {
        ...(await readScope(db, now(), true)),
        ...said,
        dialogue: asked.dialogue,
        phone: null,
      };
    }
    const { chat } = asked;
    const dialogue = await readDialogue(db, chat.id, now());
    return {
      ...(await scopeOf(chat)),
      ...said,
      quoted: asked.quoted,
      dialogue,
      phone: dialableOf(chat.phone ?? ''),
    };
  }

  /** Ends on `signal` even if the work ignores it, so that nothing waits for a slow model. */
  async function attempt<Result>(
    work: () => Promise<Result>,
    signal: AbortSignal,
    otherwise: Result,
  ): Promise<Result> {
    if (signal.aborted) return otherwise;
    let giveUp = (): void => undefined;
    const abandoned = new Promise<Result>((resolve) => (giveUp = () => resolve(otherwise)));
    signal.addEventListener('abort', giveUp);
    try {
      return await Promise.race([abandoned, work()]);
    } catch (error) {
      if (!signal.aborted) onFault(error);
      return otherwise;
    } finally {
      signal.removeEventListener('abort', giveUp);
    }
  }

  const ask = (whom: Engine, asked: Asked, signal: AbortSignal): Promise<Verdict> =>
    attempt(async () => whom.decide(await inquiryOf(asked), signal), signal, FAILED);

  return {
    setModel(model) {
      engine = model ? createModelEngine(model, thinker.think, onFault) : own;
    },

    prepare: (chat, signal) =>
      attempt(async () => thinker.prepare(await scopeOf(chat), signal), signal, undefined),

    async decide(burst, signal) {
      if (burst.hasAttachment) return HAS_ATTACHMENT;
      if (!burst.isCut) return ask(engine, burst, signal);
      // The beginning can tell a complaint, but the rest may say anything.
      const verdict = await ask(builtin, burst, signal);
      return verdict.kind === 'handoff' ? verdict : TOO_LONG;
    },

    preview: (trial, signal) => ask(engine, trial, signal),

    suggest: (burst, signal) =>
      attempt(async () => thinker.think('suggest', await inquiryOf(burst), signal), signal, []),
  };
}
