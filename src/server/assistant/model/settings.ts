export const LLM_PROVIDERS = ['openai', 'ollama', 'yandex', 'deepseek', 'other'] as const;

export interface LlmSettings {
  baseUrl: string;
  model: string;
  apiKey: string | null;
  /** Whose variant of the API to speak. With `null` it is told from the address. */
  provider: (typeof LLM_PROVIDERS)[number] | null;
  wording: 'stored' | 'model';
  /** For one question, in all. */
  timeoutMs: number;
}
