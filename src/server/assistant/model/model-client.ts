import { types } from 'node:util';
import type OpenAI from 'openai';
import { dialectOf } from './dialects';
import type { PromptMessage } from './prompt';
import { ModelFault } from './reply';
import type { LlmSettings } from './settings';

/** Resolves to the provider's reply, unchecked. */
type Complete = (messages: PromptMessage[], signal: AbortSignal) => Promise<unknown>;

export function createModelClient(settings: LlmSettings): Complete {
  const { headers, parameters } = dialectOf(settings);
  let client: OpenAI | undefined;

  return async (messages, signal) => {
    const { OpenAI, APIError } = await import('openai');
    // Whatever is left unset here, the client takes from OPENAI_* variables. No option stops it
    // adding OPENAI_CUSTOM_HEADERS, so its headers are replaced whole.
    client ??= new OpenAI({
      baseURL: settings.baseUrl,
      apiKey: 'in-headers',
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: 'off',
      // Its own retries sleep for as long as `Retry-After` says, whatever the signal.
      maxRetries: 0,
      fetch: (url, request) => fetch(url, { ...request, headers, redirect: 'error' }),
    });
    try {
      return await client.chat.completions.create(
        { ...parameters, model: settings.model, messages },
        { signal },
      );
    } catch (error) {
      if (types.isNativeError(error) && error.name === 'SyntaxError')
        throw new ModelFault('malformed');
      const status = error instanceof APIError ? error.status : undefined;
      throw new ModelFault(status ? `http_${status}` : 'network');
    }
  };
}
