import { MessengerFault } from '../messenger';

const noSuchHost = /^(ENOTFOUND|EAI_AGAIN|EAI_FAIL)$/;
const unknownAuthority = /^(UNABLE_TO_GET_ISSUER_CERT|UNABLE_TO_VERIFY_LEAF|SELF_SIGNED_CERT)/;
const badCertificate = /^(CERT_|DEPTH_ZERO_SELF_SIGNED_CERT|ERR_TLS_CERT_)/;

export const UNKNOWN_AUTHORITY = new MessengerFault(
  'unreachable',
  'Сертификат мессенджера выдан неизвестным центром.',
);

/** HTTP clients wrap the error that matters, under `cause` or `error`. */
function unwrap(error: unknown, depth = 0): object[] {
  if (typeof error !== 'object' || error === null || depth > 5) return [];
  const inner = 'error' in error ? error.error : 'cause' in error ? error.cause : undefined;
  return [error, ...unwrap(inner, depth + 1)];
}

/**
 * Words a failed request. The original error is dropped, since it holds the URL and the headers.
 * A caller who knows that no connection was made says so; otherwise the error's code decides.
 */
export function faultOf(error: unknown, mayHaveLeft = true): MessengerFault {
  const layers = unwrap(error);
  const known = layers.find((layer) => layer instanceof MessengerFault);
  if (known) return known;

  const has = (code: RegExp) => layers.some((it) => 'code' in it && code.test(String(it.code)));
  if (has(noSuchHost)) {
    return new MessengerFault('unreachable', 'Не удалось найти сервер мессенджера по его имени.');
  }
  if (has(unknownAuthority)) return UNKNOWN_AUTHORITY;
  if (has(badCertificate)) {
    return new MessengerFault('unreachable', 'Сертификат мессенджера не прошёл проверку.');
  }
  return !mayHaveLeft || has(/^ECONNREFUSED$/)
    ? new MessengerFault('unreachable', 'Не удалось соединиться с сервером мессенджера.')
    : new MessengerFault('uncertain', 'Мессенджер не ответил.');
}

/** What a failing HTTP status means when the messenger's own error code says no more. */
export function faultOfStatus(status: number, retryAfter?: string): MessengerFault {
  if (status === 401) return new MessengerFault('unauthorized', 'Мессенджер не принял токен.');
  if (status === 429) {
    const seconds = Number(retryAfter) > 0 ? Number(retryAfter) : 1;
    return new MessengerFault('throttled', 'Мессенджер просит подождать.', seconds * 1000);
  }
  return status >= 500
    ? new MessengerFault('uncertain', `Сбой на стороне мессенджера (код ${status}).`)
    : new MessengerFault('refused', `Мессенджер отклонил запрос (код ${status}).`);
}

export function unreadableReply(): MessengerFault {
  return new MessengerFault('uncertain', 'Мессенджер прислал непонятный ответ.');
}
