import type { Duplex } from 'node:stream';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Failure } from './failure';

const MAX_BODY_KB = 256;
export const MAX_BODY_BYTES = MAX_BODY_KB * 1024;

function toFailure(error: FastifyError): Failure {
  if (error instanceof Failure) return error;

  const issue = error.validation?.[0];
  if (issue) {
    const field = issue.instancePath.slice(1);
    return new Failure(
      'invalid_request',
      field ? `Поле «${field}» ${issue.message}.` : 'Тело запроса должно быть объектом JSON.',
    );
  }

  switch (error.code) {
    case 'FST_ERR_CTP_EMPTY_JSON_BODY':
    case 'FST_ERR_CTP_INVALID_JSON_BODY':
      return new Failure('invalid_json');
    case 'FST_ERR_CTP_BODY_TOO_LARGE':
      return new Failure('body_too_large', `Запрос не должен быть больше ${MAX_BODY_KB} кБ.`);
    case 'FST_ERR_CTP_INVALID_MEDIA_TYPE':
      return new Failure('unsupported_media_type');
    case 'SQLITE_FULL':
      return new Failure('storage_full');
    default:
      return new Failure((error.statusCode ?? 500) < 500 ? 'invalid_request' : 'internal');
  }
}

/** Gives every failure the shape `{ error, message }`. What went wrong inside stays in the log. */
export function sendFailure(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const failure = toFailure(error);
  if (failure.statusCode >= 500) {
    // The route, not the URL: a search query is a customer's text.
    request.log.error({ err: error, route: request.routeOptions.url }, 'Request failed');
  }
  reply.code(failure.statusCode).header('cache-control', 'no-store').send(failure.body);
}

/** The same shape for what Node refuses before it is a request, such as oversized headers. */
export function sendMalformedHttp(_error: Error, socket: Duplex): void {
  if (socket.writable) {
    const body = JSON.stringify(new Failure('invalid_request').body);
    const head = [
      'HTTP/1.1 400 Bad Request',
      'Connection: close',
      'Content-Type: application/json; charset=utf-8',
      `Content-Length: ${Buffer.byteLength(body)}`,
    ];
    socket.write([...head, '', body].join('\r\n'));
  }
  socket.destroy();
}
