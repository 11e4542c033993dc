import { z } from 'zod';
import { MessengerFault } from '../messenger';
import { faultOfStatus, unreadableReply } from '../transport/faults';
import type { HttpReply, HttpRequest, Transport } from '../transport/transport';

export type MaxApi = <T>(
  path: string,
  request: Omit<HttpRequest, 'url' | 'headers'>,
  schema: z.ZodType<T>,
  signal: AbortSignal,
) => Promise<T>;

const failure = z.object({ code: z.string() });

export function anotherReceiver(): MessengerFault {
  return new MessengerFault(
    'conflict',
    'Сообщения этого бота MAX получает другая программа. Отключите её вебхук или заведите отдельного бота.',
  );
}

function faultOfReply(path: string, { status, retryAfter, body }: HttpReply): MessengerFault {
  const code = failure.safeParse(body).data?.code;
  if (status === 401 || code === 'verify.token') {
    return new MessengerFault('unauthorized', 'MAX не принял токен.');
  }
  if (code === 'attachment.not.ready') {
    return new MessengerFault('throttled', 'MAX ещё обрабатывает файл.', 1000);
  }
  if (path === '/updates' && status === 405) return anotherReceiver();
  if (path === '/messages' && status === 403) {
    return new MessengerFault('refused', 'Клиент остановил или заблокировал бота в MAX.');
  }
  if (path === '/messages' && status === 404) {
    return new MessengerFault('refused', 'MAX не нашёл диалог с этим клиентом.');
  }
  return faultOfStatus(status, retryAfter);
}

export function createMaxApi(transport: Transport, apiRoot: string, token: string): MaxApi {
  return async (path, request, schema, signal) => {
    const reply = await transport.request(
      { ...request, url: apiRoot + path, headers: { authorization: token } },
      signal,
    );
    if (reply.status !== 200) throw faultOfReply(path, reply);
    const parsed = schema.safeParse(reply.body);
    if (parsed.success) return parsed.data;
    throw failure.safeParse(reply.body).success ? faultOfReply(path, reply) : unreadableReply();
  };
}
