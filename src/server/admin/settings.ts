import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { parse } from 'dotenv';
import { IANAZone } from 'luxon';
import * as z from 'zod/mini';
import {
  LLM_CONTEXT_TOKENS,
  LLM_PROVIDERS,
  LLM_TIMEOUT_MS,
  LLM_WORDINGS,
} from '../../contract/connections';
import type { LlmSettings } from '../assistant/model/settings';
import type { MessengerSettings } from '../channels/messenger';
import { codeOf, StartError } from '../platform/errors';
import { LOG_LEVELS, type LogLevel } from '../platform/log';
import {
  isApiAddress,
  messengerRoutesOf,
  messengerSettingsOf,
  messengerVariables,
  type MessengerRoutes,
} from './messenger-settings';

export interface Settings {
  host: string;
  port: number;
  /** The origin that browsers know the server by, such as `https://chat.shop.example`. */
  publicUrl: string | null;
  /** The addresses and subnets whose `X-Forwarded-` headers are believed. */
  trustProxy: string[];
  /** A full path. */
  dataDir: string;
  dailyBackup: boolean;
  /** With `null` the owner chooses it in Settings. */
  shopTimezone: string | null;
  sampleData: boolean;
  newChatAi: boolean;
  extendedApi: boolean;
  rateLimits: boolean;
  environment: string;
  /** With `null` it depends on whether a terminal is reading. */
  logLevel: LogLevel | null;
  /** How long a customer must be quiet before the assistant answers. */
  assistantDelayMs: number;
  llm: LlmSettings | null;
  /** What the environment gives even to a model that is connected on the page. */
  llmLocks: Partial<Pick<LlmSettings, 'wording' | 'timeoutMs' | 'contextTokens'>>;
  messengers: MessengerSettings;
  messengerRoutes: MessengerRoutes;
  /** A push service that may be at a private address, or on plain HTTP. */
  pushApiRoot?: string;
}

type Variables = Record<string, string | undefined>;

const checked = (fallback: string, isValid: (value: string) => boolean, error: string) =>
  z._default(z.string().check(z.refine(isValid, error)), fallback);

const integer = (fallback: number, min: number, max: number) =>
  z.pipe(
    checked(
      String(fallback),
      (value) => /^\d+$/.test(value) && Number(value) >= min && Number(value) <= max,
      `укажите число от ${min} до ${max}`,
    ),
    z.transform(Number),
  );

const optional = (isValid: (value: string) => boolean, error: string) =>
  z.optional(z.string().check(z.refine(isValid, error)));

const isApiRoot = (address: string): boolean =>
  isApiAddress(address) && !/\/chat\/completions\/?$/.test(address);

const isHost = (host: string): boolean => isIP(host) !== 0 || /^[\w.-]+$/.test(host);

const isOrigin = (address: string): boolean =>
  /^https?:\/\/[^\s/\\?#@]+\/?$/i.test(address) && URL.canParse(address);

const listOf = (value: string | undefined): string[] => value?.split(/\s*,\s*/) ?? [];

/** Nothing here means "everybody": then any caller could name their own address. */
function isProxy(entry: string): boolean {
  const [, address = '', prefix = '1'] = /^([^/%]+)(?:\/([1-9]\d*))?$/.exec(entry) ?? [];
  const family = isIP(address);
  return entry === 'loopback' || (family !== 0 && Number(prefix) <= (family === 4 ? 32 : 128));
}

const toggle = z._default(
  z.stringbool({ truthy: ['on'], falsy: ['off'], error: 'укажите on или off' }),
  true,
);

const variables = z.object({
  HOST: checked('127.0.0.1', isHost, 'укажите адрес без порта, например 127.0.0.1'),
  PORT: integer(8788, 0, 65_535),
  PUBLIC_URL: optional(isOrigin, 'укажите адрес без пути, например https://chat.example.ru'),
  TRUST_PROXY: optional(
    (list) => listOf(list).every(isProxy),
    'укажите адреса или подсети прокси через запятую, например 127.0.0.1',
  ),
  DATA_DIR: z._default(z.string(), './data'),
  SHOP_TIMEZONE: optional(
    (zone) => IANAZone.isValidZone(zone),
    'укажите часовой пояс, например Europe/Moscow',
  ),
  DAILY_BACKUP: toggle,
  SAMPLE_DATA: toggle,
  NEW_CHAT_AI: toggle,
  EXTENDED_API: toggle,
  RATE_LIMITS: toggle,
  LOG_LEVEL: z.optional(z.enum(LOG_LEVELS, `укажите одно из: ${LOG_LEVELS.join(', ')}`)),
  NODE_ENV: z._default(z.string(), 'production'),
  ASSISTANT_DELAY_MS: integer(2500, 0, 600_000),
  LLM_BASE_URL: optional(
    isApiRoot,
    'укажите адрес API без пароля, параметров и /chat/completions, например http://localhost:11434/v1',
  ),
  LLM_MODEL: z.optional(z.string()),
  LLM_API_KEY: optional((key) => /^[!-~]+$/.test(key), 'укажите ключ латиницей, без пробелов'),
  LLM_PROVIDER: z.optional(z.enum(LLM_PROVIDERS, `укажите одно из: ${LLM_PROVIDERS.join(', ')}`)),
  LLM_WORDING: z._default(z.enum(LLM_WORDINGS, 'укажите stored или model'), 'stored'),
  LLM_TIMEOUT_MS: integer(LLM_TIMEOUT_MS.usual, LLM_TIMEOUT_MS.min, LLM_TIMEOUT_MS.max),
  LLM_CONTEXT_TOKENS: integer(
    LLM_CONTEXT_TOKENS.usual,
    LLM_CONTEXT_TOKENS.min,
    LLM_CONTEXT_TOKENS.max,
  ),
  PUSH_API_ROOT: optional(isOrigin, 'укажите адрес без пути, например https://push.example.ru'),
  ...messengerVariables.shape,
});

export const SETTING_NAMES: string[] = Object.keys(variables.shape);

function llmOf(data: z.infer<typeof variables>): LlmSettings | null {
  const { LLM_BASE_URL: baseUrl, LLM_MODEL: model, LLM_API_KEY, LLM_PROVIDER, LLM_WORDING } = data;
  if (baseUrl && model) {
    return {
      baseUrl,
      model,
      apiKey: LLM_API_KEY ?? null,
      provider: LLM_PROVIDER ?? null,
      wording: LLM_WORDING,
      timeoutMs: data.LLM_TIMEOUT_MS,
      contextTokens: data.LLM_CONTEXT_TOKENS,
    };
  }
  if (!(baseUrl ?? model ?? LLM_API_KEY ?? LLM_PROVIDER) && LLM_WORDING === 'stored') return null;
  throw new StartError(
    `Неверная настройка ${baseUrl ? 'LLM_MODEL' : 'LLM_BASE_URL'}: языковой модели нужны и адрес, и название; укажите их или уберите все настройки LLM_.`,
  );
}

function readEnvFile(path: string): Variables {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return {};
    throw new StartError(`Не удалось прочитать файл настроек ${path} (${codeOf(error)}).`);
  }
  const given = parse(text);
  // Comments that are garbled do no harm.
  if (text.includes('\0') || SETTING_NAMES.some((name) => given[name]?.includes('\uFFFD'))) {
    throw new StartError(
      `Файл настроек ${path} записан не в UTF-8. Сохраните его в этой кодировке.`,
    );
  }
  return given;
}

/** The environment outranks `.env` in `folder`. An empty value means the default. */
export function readSettings(environment: Variables, folder: string): Settings {
  const given = Object.entries({ ...readEnvFile(resolve(folder, '.env')), ...environment });
  const { data, error } = variables.safeParse(
    Object.fromEntries(given.map(([name, value]) => [name, value?.trim() || undefined])),
  );
  if (!data) {
    // Values are left out, since some settings are secrets.
    const faults = error.issues.map(({ path, message }) => `${path.join()}: ${message}.`);
    throw new StartError(`Неверная настройка ${faults.join(' ')}`);
  }
  const isGiven = (wanted: string): boolean =>
    given.some(([name, value]) => name === wanted && value?.trim());
  const publicUrl = data.PUBLIC_URL ? new URL(data.PUBLIC_URL).origin : null;
  return {
    host: data.HOST,
    port: data.PORT,
    publicUrl,
    trustProxy: listOf(data.TRUST_PROXY),
    dataDir: resolve(folder, data.DATA_DIR),
    dailyBackup: data.DAILY_BACKUP,
    shopTimezone: data.SHOP_TIMEZONE ?? null,
    sampleData: data.SAMPLE_DATA,
    newChatAi: data.NEW_CHAT_AI,
    extendedApi: data.EXTENDED_API,
    rateLimits: data.RATE_LIMITS,
    environment: data.NODE_ENV,
    logLevel: data.LOG_LEVEL ?? null,
    assistantDelayMs: data.ASSISTANT_DELAY_MS,
    llm: llmOf(data),
    llmLocks: {
      ...(isGiven('LLM_WORDING') && { wording: data.LLM_WORDING }),
      ...(isGiven('LLM_TIMEOUT_MS') && { timeoutMs: data.LLM_TIMEOUT_MS }),
      ...(isGiven('LLM_CONTEXT_TOKENS') && { contextTokens: data.LLM_CONTEXT_TOKENS }),
    },
    messengers: messengerSettingsOf(data, publicUrl),
    messengerRoutes: messengerRoutesOf(data),
    pushApiRoot: data.PUSH_API_ROOT,
  };
}
