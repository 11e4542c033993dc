import type { LlmSettings } from './settings';

type Provider = NonNullable<LlmSettings['provider']>;

export const REPLY_TOKENS = 600;

const JSON_OBJECT = { type: 'json_object' } as const;
const JSON_SCHEMA = {
  type: 'json_schema',
  json_schema: {
    name: 'reply',
    strict: true,
    schema: {
      type: 'object',
      properties: {
        answer: { type: ['string', 'null'] },
        sources: { type: 'array', items: { type: 'string' } },
      },
      required: ['answer', 'sources'],
      additionalProperties: false,
    },
  },
} as const;

const PLAIN = { max_tokens: REPLY_TOKENS, temperature: 0, response_format: JSON_OBJECT };

const PARAMETERS: Record<Provider, object> = {
  // Its reasoning models refuse `max_tokens` and a temperature, and think within the limit.
  openai: { max_completion_tokens: 4000, response_format: JSON_SCHEMA },
  ollama: { ...PLAIN, response_format: JSON_SCHEMA, reasoning_effort: 'none' },
  yandex: PLAIN,
  deepseek: { ...PLAIN, thinking: { type: 'disabled' } },
  other: PLAIN,
};

function providerOf({ provider, baseUrl, model }: LlmSettings): Provider {
  if (provider) return provider;
  const { hostname, port } = new URL(baseUrl);
  if (hostname === 'api.openai.com') return 'openai';
  if (hostname === 'api.deepseek.com') return 'deepseek';
  if (model.startsWith('gpt://')) return 'yandex';
  return port === '11434' ? 'ollama' : 'other';
}

/** What a request to this provider carries besides the model's name and the messages. */
export function dialectOf(settings: LlmSettings): {
  headers: Record<string, string>;
  parameters: object;
} {
  const provider = providerOf(settings);
  const headers: Record<string, string> = {
    Accept: 'application/json',
    'Content-Type': 'application/json',
  };
  if (settings.apiKey) {
    headers.Authorization = `${provider === 'yandex' ? 'Api-Key' : 'Bearer'} ${settings.apiKey}`;
  }
  const folder = /^gpt:\/\/([\w-]+)\//.exec(settings.model)?.[1];
  if (provider === 'yandex' && folder) headers['OpenAI-Project'] = folder;
  return { headers, parameters: PARAMETERS[provider] };
}
