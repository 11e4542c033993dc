// From what the owner has typed to a messenger's settings, by way of the messenger's own consent.
import { randomBytes, X509Certificate } from 'node:crypto';
import type { ConnectionRequest } from '../../../contract/connection-requests';
import {
  MessengerFault,
  type MessengerName,
  type MessengerSettings,
  type Profile,
} from '../../channels/messenger';
import { refusalOf, wrongToken } from '../../channels/setup-refusals';
import { ConnectionRefused, Failure } from '../../platform/http/failure';
import { withDeadline } from '../../platform/timers';
import { isProxyAddress, maxWebhookOf, SECRET, TELEGRAM_TOKEN } from '../messenger-settings';
import type { Settings } from '../settings';
import type { MessengerFields } from './store';

/** For all the calls of one set-up. Where a messenger is blocked, they hang rather than fail. */
const SETUP_MS = 10_000;

const TOKEN_IN_MESSAGE = /\b\d{6,}:[\w-]{10,}/;
const PEM = /-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----/g;

const badField = (message: string): ConnectionRefused => new ConnectionRefused('field', message);

/** BotFather's whole message will do. */
function tokenIn(name: MessengerName, pasted: string): string {
  if (!pasted) throw new ConnectionRefused('token', 'Вставьте токен.');
  const isTelegram = name === 'telegram';
  const isBare = (isTelegram ? TELEGRAM_TOKEN : SECRET).test(pasted);
  const token = isBare ? pasted : isTelegram && TOKEN_IN_MESSAGE.exec(pasted)?.[0];
  if (!token) throw wrongToken(name);
  return token;
}

/** Only the certificates in it, whatever has become of their line breaks. */
function certificatesIn(pasted: string): string {
  try {
    const found = [...pasted.matchAll(PEM)].map(([, body = '']) =>
      new X509Certificate(Buffer.from(body, 'base64')).toString(),
    );
    if (found.length > 0) return found.join('');
  } catch {
    // A damaged one is refused like none at all.
  }
  throw new ConnectionRefused(
    'certificate',
    'Это не похоже на сертификат. Откройте его файл в Блокноте и скопируйте всё, вместе со строками BEGIN CERTIFICATE и END CERTIFICATE.',
  );
}

function digits(value: string | undefined, label: string): string | undefined {
  if (value && !/^\d+$/.test(value)) throw badField(`${label} должен состоять из одних цифр.`);
  return value || undefined;
}

function fieldsOf(
  name: MessengerName,
  request: ConnectionRequest,
  stored: MessengerFields | undefined,
): MessengerFields {
  const all = { ...stored, ...request };
  const common = { token: tokenIn(name, all.token ?? ''), proxy: all.proxy || undefined };
  if (common.proxy && !isProxyAddress(common.proxy)) {
    throw badField(
      'Адрес прокси должен выглядеть так: socks5://имя:пароль@адрес:1080 или http://адрес:3128. Знаки %, /, ? и # в пароле замените на %25, %2F, %3F и %23.',
    );
  }
  switch (name) {
    case 'telegram':
      return common;
    case 'max': {
      const certificate = all.certificate ? certificatesIn(all.certificate) : undefined;
      // A proxy only passes on what is encrypted, unless it may also pose as MAX.
      const isNewRoute = common.proxy !== stored?.proxy || certificate !== stored?.certificate;
      if (common.proxy && certificate && isNewRoute && !request.token) {
        throw new ConnectionRefused(
          'token',
          'Прокси со своим сертификатом может прочитать токен, поэтому вставьте токен ещё раз.',
        );
      }
      return { ...common, certificate };
    }
    case 'vk': {
      // A new token may be another community's.
      const groupId = request.token ? request.groupId : all.groupId;
      return { ...common, groupId: digits(groupId, 'Номер сообщества') };
    }
    case 'whatsapp': {
      const phoneNumberId = digits(all.phoneNumberId, 'Идентификатор номера');
      if (!phoneNumberId) throw badField('Укажите идентификатор номера (Phone number ID).');
      if (!SECRET.test(all.appSecret ?? ''))
        throw badField('Вставьте секрет приложения (App secret).');
      return {
        ...common,
        phoneNumberId,
        wabaId: digits(all.wabaId, 'Идентификатор аккаунта'),
        appSecret: all.appSecret,
        verifyToken: all.verifyToken || undefined,
        madeVerifyToken: all.madeVerifyToken ?? randomBytes(16).toString('hex'),
      };
    }
  }
}

/** These fields as each adapter takes them, with what the environment gives in place of theirs. */
export function adapterSettingsOf(
  name: MessengerName,
  fields: MessengerFields,
  { messengerRoutes, publicUrl }: Settings,
): Required<MessengerSettings> {
  const { token, certificate, groupId = '', phoneNumberId = '', appSecret = '' } = fields;
  const { apiRoot, proxy = fields.proxy } = messengerRoutes[name];
  const access = { token, apiRoot, proxy };
  const verifyToken = fields.verifyToken ?? fields.madeVerifyToken ?? '';
  return {
    telegram: access,
    max: { ...access, certificate, webhook: maxWebhookOf(publicUrl, token) },
    vk: { ...access, groupId },
    whatsapp: { ...access, phoneNumberId, appSecret, verifyToken },
  };
}

/** Resolves to what should be stored, once the messenger has accepted it and is set up. */
export async function setUpMessenger(
  name: MessengerName,
  request: ConnectionRequest,
  stored: MessengerFields | undefined,
  settings: Settings,
  stopping: AbortSignal,
): Promise<{ fields: MessengerFields; profile?: Profile }> {
  if (request.proxy && settings.messengerRoutes[name].proxy) throw new Failure('setting_locked');
  const fields = fieldsOf(name, request, stored);
  const adapters = adapterSettingsOf(name, fields, settings);
  const { takeOver = false } = request;

  async function setUp(signal: AbortSignal) {
    switch (name) {
      case 'telegram': {
        const { setUpTelegram } = await import('../../channels/telegram/setup');
        return { fields, profile: await setUpTelegram(adapters.telegram, takeOver, signal) };
      }
      case 'max': {
        const { setUpMax } = await import('../../channels/max/setup');
        return { fields, profile: await setUpMax(adapters.max, takeOver, signal) };
      }
      case 'vk': {
        const { setUpVk } = await import('../../channels/vk/setup');
        const { groupId, profile } = await setUpVk(adapters.vk, signal);
        return { fields: { ...fields, groupId }, profile };
      }
      case 'whatsapp': {
        const { setUpWhatsApp } = await import('../../channels/whatsapp/setup');
        return { fields, profile: await setUpWhatsApp(adapters.whatsapp, fields.wabaId, signal) };
      }
    }
  }

  return withDeadline(SETUP_MS, stopping, setUp).catch((error: unknown) => {
    const hasProxy = adapters[name].proxy !== undefined;
    throw error instanceof MessengerFault ? refusalOf(name, error, hasProxy) : error;
  });
}
