import { createHmac } from 'node:crypto';
import * as z from 'zod/mini';
import type { Access, MessengerName, MessengerSettings } from '../channels/messenger';
import { StartError } from '../platform/errors';

const API_ROOTS = {
  TELEGRAM: 'https://api.telegram.org',
  MAX: 'https://platform-api2.max.ru',
  VK: 'https://api.vk.ru/method',
  WHATSAPP: 'https://graph.facebook.com/v26.0',
};

const matching = (pattern: RegExp, error: string) =>
  z.optional(z.string().check(z.regex(pattern, error)));

const checked = (isValid: (value: string) => boolean, error: string) =>
  z.optional(z.string().check(z.refine(isValid, error)));

export const isApiAddress = (value: string): boolean =>
  /^https?:\/\/[^\s?#@]+$/i.test(value) && URL.canParse(value);

export function isProxyAddress(value: string): boolean {
  if (!/^(https?|socks(4a?|5h?)?):\/\/[^\s/?#]+\/?$/i.test(value)) return false;
  try {
    // The agents decode its password, and throw at a stray percent sign.
    return Boolean(decodeURIComponent(new URL(value).href));
  } catch {
    return false;
  }
}

export const SECRET = /^[!-~]+$/;
export const TELEGRAM_TOKEN = /^[\w:-]+$/;

const secret = matching(SECRET, 'укажите значение латиницей, без пробелов');
const number = matching(/^\d+$/, 'укажите номер одними цифрами');
const apiRoot = checked(isApiAddress, 'укажите адрес API без пароля и параметров');
const proxy = checked(
  isProxyAddress,
  'укажите адрес прокси, например http://127.0.0.1:3128 или socks5://127.0.0.1:1080',
);

export const messengerVariables = z.object({
  TELEGRAM_BOT_TOKEN: matching(
    TELEGRAM_TOKEN,
    'укажите токен в том виде, в каком его выдал BotFather',
  ),
  TELEGRAM_API_ROOT: apiRoot,
  TELEGRAM_PROXY: proxy,
  MAX_BOT_TOKEN: secret,
  MAX_WEBHOOK_SECRET: matching(
    /^[\w-]{5,256}$/,
    'укажите от 5 до 256 латинских букв, цифр, дефисов и подчёркиваний',
  ),
  MAX_API_ROOT: apiRoot,
  MAX_PROXY: proxy,
  VK_TOKEN: secret,
  VK_GROUP_ID: number,
  VK_API_ROOT: apiRoot,
  VK_PROXY: proxy,
  WHATSAPP_TOKEN: secret,
  WHATSAPP_PHONE_NUMBER_ID: number,
  WHATSAPP_APP_SECRET: secret,
  WHATSAPP_VERIFY_TOKEN: z.optional(z.string()),
  WHATSAPP_API_ROOT: apiRoot,
  WHATSAPP_PROXY: proxy,
});

type Variables = z.infer<typeof messengerVariables>;
type Prefix = keyof typeof API_ROOTS;

/** How each messenger is reached, whether the environment or the page connects it. */
export type MessengerRoutes = Record<MessengerName, Omit<Access, 'token'>>;

const routeOf = (data: Variables, prefix: Prefix): Omit<Access, 'token'> => ({
  apiRoot: (data[`${prefix}_API_ROOT`] ?? API_ROOTS[prefix]).replace(/\/+$/, ''),
  proxy: data[`${prefix}_PROXY`],
});

export const messengerRoutesOf = (data: Variables): MessengerRoutes => ({
  telegram: routeOf(data, 'TELEGRAM'),
  max: routeOf(data, 'MAX'),
  vk: routeOf(data, 'VK'),
  whatsapp: routeOf(data, 'WHATSAPP'),
});

/** MAX calls only HTTPS on port 443. With any other address the bot polls. */
export const maxWebhookUrlOf = (publicUrl: string | null): string | undefined =>
  publicUrl?.startsWith('https:') && new URL(publicUrl).port === ''
    ? `${publicUrl}/webhooks/max`
    : undefined;

/** The usual secret is derived, not random, so that what MAX retries across a restart is accepted. */
export function maxWebhookOf(
  publicUrl: string | null,
  token: string,
  secret = createHmac('sha256', token).update('webhook').digest('hex'),
): { url: string; secret: string } | undefined {
  const url = maxWebhookUrlOf(publicUrl);
  return url === undefined ? undefined : { url, secret };
}

/** Any of a messenger's settings but its route turns it on, and the rest must then be there. */
export function messengerSettingsOf(data: Variables, publicUrl: string | null): MessengerSettings {
  const isGiven = (prefix: Prefix): boolean =>
    Object.entries(data).some(
      ([name, value]) => value && name.startsWith(`${prefix}_`) && !/_(API_ROOT|PROXY)$/.test(name),
    );

  function required(name: keyof Variables): string {
    const value = data[name];
    if (value) return value;
    const prefix = name.slice(0, name.indexOf('_') + 1);
    throw new StartError(
      `Неверная настройка ${name}: без неё мессенджер не подключить; укажите её или уберите все настройки ${prefix}.`,
    );
  }

  const access = (prefix: Prefix, token: keyof Variables) => ({
    token: required(token),
    ...routeOf(data, prefix),
  });

  const settings: MessengerSettings = {};
  if (isGiven('TELEGRAM')) settings.telegram = access('TELEGRAM', 'TELEGRAM_BOT_TOKEN');
  if (isGiven('MAX')) {
    settings.max = access('MAX', 'MAX_BOT_TOKEN');
    settings.max.webhook = maxWebhookOf(publicUrl, settings.max.token, data.MAX_WEBHOOK_SECRET);
  }
  if (isGiven('VK'))
    settings.vk = { ...access('VK', 'VK_TOKEN'), groupId: required('VK_GROUP_ID') };
  if (isGiven('WHATSAPP')) {
    settings.whatsapp = {
      ...access('WHATSAPP', 'WHATSAPP_TOKEN'),
      phoneNumberId: required('WHATSAPP_PHONE_NUMBER_ID'),
      appSecret: required('WHATSAPP_APP_SECRET'),
      verifyToken: required('WHATSAPP_VERIFY_TOKEN'),
    };
  }
  return settings;
}
