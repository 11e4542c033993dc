import { builtinVerdict } from '../../../src/server/assistant/builtin/builtin-engine';
import type { Question, Verdict } from '../../../src/server/assistant/engine';
import { createModelEngine } from '../../../src/server/assistant/model/model-engine';
import type { LlmSettings } from '../../../src/server/assistant/model/settings';
import { tasksOver } from '../../../src/server/assistant/tasks';
import type { Think } from '../../../src/server/assistant/thinker';

/** An engine that is given its Guide with each question, and needs no database or thread. */
export interface LocalEngine {
  decide(question: Question, signal: AbortSignal): Promise<Verdict>;
}

export const builtinEngine: LocalEngine = { decide: async (question) => builtinVerdict(question) };

export const aModelEngine = (
  settings: LlmSettings,
  onFault: (code: string) => void,
): LocalEngine => ({
  decide({ guide, ...question }, signal) {
    const tasks = tasksOver(() => ({ all: guide, own: guide }));
    const inquiry = { ...question, withSamples: true, synonyms: [] };
    tasks.prepare({ ...inquiry, stamp: '' });
    const think: Think = async (task, input) => tasks[task](input as never) as never;
    return createModelEngine(settings, think, onFault).decide(inquiry, signal);
  },
});
