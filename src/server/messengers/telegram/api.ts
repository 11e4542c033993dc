import type { Readable } from 'node:stream';
import { Api } from 'grammy';
import { z } from 'zod';
import type { MessengerSettings } from '../messenger';
import { faultOfStatus, unreadableReply } from '../transport/faults';
import type { Transport } from '../transport/transport';
import { telegramFault } from './faults';

/** Longer than a long poll, and enough to upload a photo through a slow proxy. */
const DEADLINE_MS = 45_000;

const envelope = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), result: z.unknown() }),
  z.object({
    ok: z.literal(false),
    error_code: z.number(),
    description: z.string().default(''),
    parameters: z.object({ retry_after: z.number().optional() }).optional(),
  }),
]);

interface GrammyRequest {
  headers: Record<string, string>;
  /** JSON, or a multipart form. */
  body: string | Readable;
}

/** As much of `fetch` as grammY uses. The transport knows whether a failed request ever left. */
const fetchThrough =
  (transport: Transport, signal: AbortSignal) =>
  async (url: string, { headers, body }: GrammyRequest) => {
    const reply = await transport.request(
      {
        url,
        headers: { ...headers, connection: 'close' },
        body: typeof body === 'string' ? Buffer.from(body) : body,
        deadlineMs: DEADLINE_MS,
      },
      signal,
    );
    const answer = envelope.safeParse(reply.body).data;
    if (answer) return { json: () => answer };
    throw reply.status >= 400 ? faultOfStatus(reply.status, reply.retryAfter) : unreadableReply();
  };

export type CallTelegram = <Result>(
  method: (api: Api) => Promise<unknown>,
  result: z.ZodType<Result>,
  signal: AbortSignal,
) => Promise<Result>;

export function createCaller(
  { token, apiRoot }: NonNullable<MessengerSettings['telegram']>,
  transport: Transport,
): CallTelegram {
  return async (method, result, signal) => {
    const api = new Api(token, { apiRoot, fetch: fetchThrough(transport, signal) });
    const answer = await method(api).catch((error: unknown) => {
      throw telegramFault(error);
    });
    const parsed = result.safeParse(answer);
    if (!parsed.success) throw unreadableReply();
    return parsed.data;
  };
}
