import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { IANAZone } from 'luxon';
import * as z from 'zod/mini';
import { isLoopback } from '../http/loopback';
import { codeOf, StartError } from './start-error';

export interface Settings {
  host: string;
  port: number;
  /** A full path. */
  dataDir: string;
  shopTimezone: string;
  sampleData: boolean;
  newChatAi: boolean;
  extendedApi: boolean;
  rateLimits: boolean;
  environment: string;
}

type Variables = Record<string, string | undefined>;

const NO_ACCOUNTS = 'без учётных записей операторов сервер работает только на этом компьютере';

const checked = (fallback: string, isValid: (value: string) => boolean, error: string) =>
  z._default(z.string().check(z.refine(isValid, error)), fallback);

const toggle = z._default(
  z.stringbool({ truthy: ['on'], falsy: ['off'], error: 'укажите on или off' }),
  true,
);
const needsAccounts = z.optional(z.never(`${NO_ACCOUNTS}, уберите эту настройку`));

const variables = z.object({
  HOST: checked('127.0.0.1', isLoopback, `${NO_ACCOUNTS}, укажите 127.0.0.1`),
  PORT: checked(
    '8788',
    (port) => /^\d+$/.test(port) && Number(port) <= 65_535,
    'укажите число от 0 до 65535',
  ),
  PUBLIC_URL: needsAccounts,
  TRUST_PROXY: needsAccounts,
  DATA_DIR: z._default(z.string(), './data'),
  SHOP_TIMEZONE: checked(
    'Europe/Moscow',
    (zone) => IANAZone.isValidZone(zone),
    'укажите часовой пояс, например Europe/Moscow',
  ),
  SAMPLE_DATA: toggle,
  NEW_CHAT_AI: toggle,
  EXTENDED_API: toggle,
  RATE_LIMITS: toggle,
  NODE_ENV: z._default(z.string(), 'production'),
});

function readEnvFile(path: string): Variables {
  try {
    // Notepad begins a file with a byte order mark, which would join the first name.
    return { ...parseEnv(readFileSync(path, 'utf8').replace(/^\uFEFF/, '')) };
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return {};
    throw new StartError(`Не удалось прочитать файл настроек ${path} (${codeOf(error)}).`);
  }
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
  return {
    host: data.HOST,
    port: Number(data.PORT),
    dataDir: resolve(folder, data.DATA_DIR),
    shopTimezone: data.SHOP_TIMEZONE,
    sampleData: data.SAMPLE_DATA,
    newChatAi: data.NEW_CHAT_AI,
    extendedApi: data.EXTENDED_API,
    rateLimits: data.RATE_LIMITS,
    environment: data.NODE_ENV,
  };
}
