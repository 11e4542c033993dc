import { ORDER_FIELDS } from './reply';
import type { LlmSettings } from './settings';

type Provider = NonNullable<LlmSettings['provider']>;

export const REPLY_TOKENS = 600;
const THINKING_TOKENS = 4000;

const JSON_OBJECT = { type: 'json_object' } as const;

/** A strict schema has no optional fields, so what may be left out is null. */
const object = (properties: object): object => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const listOf = (items: object): object => ({ type: 'array', items });
const IDS = listOf({ type: 'string' });
const TEXT = { type: ['string', 'null'] };
const QUANTITY = { type: ['number', 'null'] };
const ORDER = object({
  items: listOf(object({ ids: IDS, quantity: QUANTITY })),
  ...Object.fromEntries(ORDER_FIELDS.map((name) => [name, TEXT])),
});
const JSON_SCHEMA = {
  type: 'json_schema',
  json_schema: {
    name: 'reply',
    strict: true,
    schema: object({
      answer: TEXT,
      sources: IDS,
      products: IDS,
      quantity: QUANTITY,
      order: { anyOf: [ORDER, { type: 'null' }] },
    }),
  },
};

const PLAIN = { max_tokens: REPLY_TOKENS, temperature: 0, response_format: JSON_OBJECT };

const PARAMETERS: Record<Provider, object> = {
  // Its reasoning models refuse `max_tokens` and a temperature, and think within the limit.
  openai: { max_completion_tokens: THINKING_TOKENS, response_format: JSON_SCHEMA },
  ollama: { ...PLAIN, response_format: JSON_SCHEMA, reasoning_effort: 'none' },
  yandex: PLAIN,
  deepseek: { ...PLAIN, thinking: { type: 'disabled' } },
  other: PLAIN,
};

/** Its reasoning cannot be turned off, whoever serves it, and counts towards the reply's tokens. */
const GPT_OSS = { reasoning_effort: 'low', max_tokens: THINKING_TOKENS };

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
  // Otherwise Yandex keeps the customers' text.
  if (provider === 'yandex') headers['x-data-logging-enabled'] = 'false';
  const alwaysThinks = provider !== 'openai' && /gpt-oss/i.test(settings.model);
  return { headers, parameters: { ...PARAMETERS[provider], ...(alwaysThinks && GPT_OSS) } };
}
