// Why a messenger could not be connected, and what the owner can do about it.
import type { RefusalReason } from '../../contract/connections';
import { ConnectionRefused } from '../platform/http/failure';
import { MessengerFault, type FaultKind, type MessengerName } from './messenger';
import { UNKNOWN_AUTHORITY } from './transport/faults';

const TITLES: Record<MessengerName, string> = {
  telegram: 'Telegram',
  max: 'MAX',
  vk: 'ВКонтакте',
  whatsapp: 'WhatsApp',
};

const WRONG_TOKEN: Record<MessengerName, string> = {
  telegram:
    'Telegram не принял токен. Скопируйте его из сообщения @BotFather целиком: цифры, двоеточие и всё, что после него.',
  max: 'MAX не принял токен. Скопируйте его из настроек бота целиком и убедитесь, что бот прошёл модерацию.',
  vk: 'ВКонтакте не принимает ключ. Скопируйте ключ доступа сообщества целиком или создайте новый.',
  whatsapp:
    'WhatsApp не принял токен: он неверен или истёк. Создайте постоянный токен системного пользователя.',
};

export const wrongToken = (name: MessengerName): ConnectionRefused =>
  new ConnectionRefused('token', WRONG_TOKEN[name]);

/** Names only the host: the rest of a webhook's address is often that service's secret. */
export function webhookInTheWay(url: string): ConnectionRefused {
  const host = URL.canParse(url) ? ` (${new URL(url).hostname})` : '';
  return new ConnectionRefused(
    'webhook',
    `Сообщения этого бота уже получает другой сервис${host}. Если забрать бота в Прилавок, в том сервисе он работать перестанет. Чтобы сохранить оба, создайте отдельного бота.`,
  );
}

/** For `catch`: says what a fault of this kind means at this step. */
export const refusedAs =
  (reason: RefusalReason, message: string, kind: FaultKind = 'refused') =>
  (error: unknown): never => {
    const isMeant = error instanceof MessengerFault && error.kind === kind;
    throw isMeant ? new ConnectionRefused(reason, message) : error;
  };

function unreachable(name: MessengerName, { message }: MessengerFault, hasProxy: boolean): string {
  const lead = `Нет связи с ${TITLES[name]}${hasProxy ? ' через прокси' : ''}. ${message}`;
  if (hasProxy) return `${lead} Проверьте, что прокси работает, а его адрес и пароль верны.`;
  return name === 'telegram' || name === 'whatsapp'
    ? `${lead} Проверьте интернет. Если мессенджер у вас заблокирован, укажите прокси в разделе «Дополнительно».`
    : `${lead} Проверьте интернет и попробуйте ещё раз.`;
}

export function refusalOf(
  name: MessengerName,
  fault: MessengerFault,
  hasProxy: boolean,
): ConnectionRefused {
  if (fault === UNKNOWN_AUTHORITY && name === 'max') {
    return new ConnectionRefused(
      'certificate',
      'Для связи с MAX нужен корневой сертификат Минцифры. Скачайте его на gosuslugi.ru/crt и вставьте в разделе «Дополнительно».',
    );
  }
  switch (fault.kind) {
    case 'unauthorized':
      return wrongToken(name);
    case 'unreachable':
    case 'uncertain':
      return new ConnectionRefused('unreachable', unreachable(name, fault, hasProxy));
    case 'throttled':
      return new ConnectionRefused(
        'other',
        `${TITLES[name]} просит подождать. Повторите через минуту.`,
      );
    case 'conflict':
    case 'refused':
      return new ConnectionRefused('other', fault.message);
  }
}
