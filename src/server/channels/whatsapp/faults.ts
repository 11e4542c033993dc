// The Graph API tells what went wrong by `error.code`; its HTTP status is 400 for nearly everything.
import { MessengerFault } from '../messenger';

const REASONS: Record<number, string> = {
  100: 'WhatsApp не нашёл номер или файл либо не принял запрос. Проверьте идентификатор номера и права токена.',
  368: 'WhatsApp временно заблокировал аккаунт магазина за нарушение правил.',
  130472:
    'WhatsApp не доставляет такие сообщения этому клиенту: его номер участвует в эксперименте.',
  130497: 'WhatsApp запрещает магазину писать клиентам из этой страны.',
  131026: 'Сообщение нельзя доставить: у клиента нет WhatsApp или приложение устарело.',
  131030: 'С тестового номера WhatsApp можно писать только получателям из списка разрешённых.',
  131031: 'WhatsApp заблокировал аккаунт магазина.',
  131042: 'В аккаунте WhatsApp не настроена оплата.',
  131047: 'Клиент писал больше 24 часов назад. WhatsApp разрешит ответить, когда он напишет снова.',
  131048: 'WhatsApp ограничил отправку с номера магазина из-за жалоб на спам.',
  131053: 'WhatsApp не принял файл.',
  133010: 'Номер магазина не зарегистрирован в WhatsApp Cloud API.',
};

/** The API names no waiting time, so these follow from what each limit counts. */
const PAUSES_MS: Record<number, number> = {
  4: 60_000,
  17: 60_000,
  613: 60_000,
  80007: 60_000,
  80008: 60_000,
  130429: 1000,
  131056: 6000,
};

const BAD_TOKEN = [0, 102, 190];
const INTERNAL = [1, 2, 131000];
/** Unavailable, or the account is under maintenance. The request was not carried out. */
const UNAVAILABLE = [131016, 131057, 133004];
const UNAVAILABLE_PAUSE_MS = 2000;

/** How long to wait, if the same request may pass later. */
export const pauseFor = (code = NaN): number | undefined =>
  UNAVAILABLE.includes(code) ? UNAVAILABLE_PAUSE_MS : PAUSES_MS[code];

export function reasonFor(code: number | undefined): string {
  if (code === undefined) return 'WhatsApp не доставил сообщение и не назвал причину.';
  if (code in PAUSES_MS) return 'WhatsApp просит отправлять сообщения реже.';
  if (BAD_TOKEN.includes(code)) {
    return 'Токен WhatsApp неверен или истёк.';
  }
  if (UNAVAILABLE.includes(code)) return 'WhatsApp временно недоступен.';
  if (INTERNAL.includes(code)) return 'В WhatsApp произошёл сбой.';
  return REASONS[code] ?? `WhatsApp ответил отказом (код ${code}).`;
}

export function faultFor(code: number, httpStatus: number): MessengerFault {
  const reason = reasonFor(code);
  if (code in PAUSES_MS) return new MessengerFault('throttled', reason, PAUSES_MS[code]);
  if (UNAVAILABLE.includes(code)) return new MessengerFault('unreachable', reason);
  if (BAD_TOKEN.includes(code)) return new MessengerFault('unauthorized', reason);
  const isInternal = INTERNAL.includes(code) || httpStatus >= 500;
  return new MessengerFault(isInternal ? 'uncertain' : 'refused', reason);
}
