import type { Question, Verdict } from '../../../src/server/assistant/engine';
import type { LlmSettings } from '../../../src/server/assistant/model/settings';
import { aLocalShop, type ShopData } from './local-shop';

/** An engine that is given its Guide with each question, and needs no database or thread. */
export interface LocalEngine {
  decide(question: Question, signal: AbortSignal): Promise<Verdict>;
}

/** The whole dialogue, in a shop that has nothing but a Guide. */
const engineWith = (model?: ShopData['model']): LocalEngine => ({
  async decide({ guide, text, turns, today }, signal) {
    const say = aLocalShop({ guide, model, now: Date.parse(`${today}T12:00:00+03:00`) })(turns);
    return (await say(text, signal)).verdict;
  },
});

export const builtinEngine = engineWith();

export const aModelEngine = (settings: LlmSettings, onFault: (code: string) => void): LocalEngine =>
  engineWith({ settings, onFault });
