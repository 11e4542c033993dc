import * as z from 'zod/mini';

const DEFAULTS = { API_URL: '/api', VERSION: '1.0.0', ENV: 'production' };
const LOCALHOST_API = 'http://localhost:8788/api';

const textOr = (fallback: string) => z.catch(z.string().check(z.minLength(1)), fallback);

const suppliedConfig = z.object({
  API_URL: textOr(DEFAULTS.API_URL),
  VERSION: textOr(DEFAULTS.VERSION),
  ENV: textOr(DEFAULTS.ENV),
  EXTENDED_API: z.catch(z.boolean(), false),
});

export interface AppConfig {
  apiBase: string;
  version: string;
  environment: string;
  isExtended: boolean;
}

/** Reads what the host's `/config.js` left in `window.APP_CONFIG`. */
export function readAppConfig(supplied: unknown, hostname: string): AppConfig {
  const parsed = suppliedConfig.safeParse(supplied);
  if (!parsed.success) console.warn('APP_CONFIG is missing; using the defaults', DEFAULTS);
  const { API_URL, VERSION, ENV, EXTENDED_API } = parsed.data ?? {
    ...DEFAULTS,
    EXTENDED_API: false,
  };
  return {
    apiBase: hostname === 'localhost' && !EXTENDED_API ? LOCALHOST_API : API_URL.replace(/\/$/, ''),
    version: VERSION,
    environment: ENV,
    isExtended: EXTENDED_API,
  };
}
