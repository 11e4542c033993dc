import { startDeadline } from '../../platform/timers';
import type { Engine } from '../engine';
import type { Think } from '../thinker';
import { createModelClient } from './model-client';
import type { PromptMessage } from './prompt';
import { ModelFault, readReply, type Reply } from './reply';
import type { LlmSettings } from './settings';

const FAILED = 'Языковая модель не дала пригодного ответа, поэтому решение принято без неё.';

/**
 * Asks a language model, and leaves the decision to the built-in engine whenever that goes wrong.
 * The request is made here, not in the worker, so that chats wait for their models side by side.
 * `onFault` is told a short code, which is safe to log.
 */
export function createModelEngine(
  settings: LlmSettings,
  think: Think,
  onFault: (code: string) => void,
): Engine {
  const { wording, timeoutMs, contextTokens } = settings;
  const complete = createModelClient(settings);

  async function askModel(messages: PromptMessage[], signal: AbortSignal): Promise<Reply | null> {
    const deadline = startDeadline(timeoutMs, signal);
    try {
      return readReply(await complete(messages, deadline.signal));
    } catch (error) {
      const code = error instanceof ModelFault ? error.code : 'internal';
      if (!signal.aborted) onFault(deadline.signal.aborted ? 'timeout' : code);
      return null;
    } finally {
      deadline.abort();
    }
  }

  return {
    async decide(inquiry, signal) {
      const prompt = await think('prompt', { ...inquiry, wording, contextTokens }, signal);
      if (!prompt) return think('decide', inquiry, signal);

      const { messages, shown } = prompt;
      const reply = await askModel(messages, signal);
      const judged = reply && (await think('judge', { ...inquiry, shown, reply, wording }, signal));
      if (judged?.fault) onFault(judged.fault);
      if (judged?.verdict) return judged.verdict;

      const verdict = await think('decide', inquiry, signal);
      return { ...verdict, explanation: `${FAILED} ${verdict.explanation}` };
    },
  };
}
