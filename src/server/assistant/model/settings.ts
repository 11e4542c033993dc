import type { LlmProvider } from '../../../contract/connections';

export interface LlmSettings {
  baseUrl: string;
  model: string;
  apiKey: string | null;
  /** Whose variant of the API to speak. With `null` it is told from the address. */
  provider: LlmProvider | null;
  wording: 'stored' | 'model';
  /** For one question, in all. */
  timeoutMs: number;
  /** Of the prompt and the reply together. */
  contextTokens?: number;
}
