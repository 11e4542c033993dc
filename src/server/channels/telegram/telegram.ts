// Only grammY's API client is used. Its polling loop confirms an update before it is stored, and
// deletes a webhook that another service may depend on.
import type { Readable } from 'node:stream';
import { Api } from 'grammy';
import { z } from 'zod';
import type { Messenger, MessengerSettings, Update } from '../messenger';
import { faultOfStatus, unreadableReply } from '../transport/faults';
import { createTransport, type Transport } from '../transport/transport';
import { UPLOAD_DEADLINE_MS } from '../transport/uploads';
import { BUSINESS_UPDATES, createBusinessReader, wireConnection } from './business';
import { telegramFault } from './faults';
import { sendWith } from './send';
import { readUpdate } from './updates';

// After a silent week Telegram numbers updates from a random point, and an offset kept from before
// could confirm new ones unseen. So a cursor lasts only while it has something to confirm: until an
// empty poll, and no longer than Telegram keeps an update.

const RETENTION_MS = 24 * 60 * 60 * 1000;

const numbered = z.object({ update_id: z.int() });

export function cursorAfter(batch: unknown[], now: number): string | null {
  const last = batch.flatMap((update) => numbered.safeParse(update).data ?? []).at(-1);
  return last ? `${last.update_id + 1}@${now}` : null;
}

export function offsetOf(cursor: string | null, now: number): number | undefined {
  const [, offset, madeAt] = /^(\d+)@(\d+)$/.exec(cursor ?? '') ?? [];
  return offset && now - Number(madeAt) < RETENTION_MS ? Number(offset) : undefined;
}

/** Longer than a long poll. */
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
        deadlineMs: typeof body === 'string' ? DEADLINE_MS : UPLOAD_DEADLINE_MS,
      },
      signal,
    );
    const answer = envelope.safeParse(reply.body).data;
    if (answer) return { json: () => answer };
    throw reply.status >= 400 ? faultOfStatus(reply.status, reply.retryAfter) : unreadableReply();
  };

type CallTelegram = <Result>(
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

/** Named in every poll: otherwise Telegram keeps whatever an earlier program asked for. */
const ALLOWED_UPDATES = [
  'message',
  'edited_message',
  'message_reaction',
  ...BUSINESS_UPDATES,
] as const;

const wireBot = z.object({
  id: z.number(),
  first_name: z.string().nullish(),
  username: z.string().nullish(),
});
const wireBatch = z.array(z.unknown());
const wireFile = z.object({ file_path: z.string() });
const wireSent = z.object({ message_id: z.number() });

export function createTelegram(settings: NonNullable<MessengerSettings['telegram']>): Messenger {
  const transport = createTransport(settings);
  const call = createCaller(settings, transport);
  // A token begins with its bot's id.
  const readBusiness = createBusinessReader(settings.token.replace(/:.*/, ''), (id, signal) =>
    call((api) => api.getBusinessConnection(id), wireConnection, signal),
  );

  return {
    name: 'telegram',
    deduplicates: false,
    retentionMs: RETENTION_MS,
    limits: {
      textLength: 4096,
      captionLength: 1024,
      photoBytes: 10_000_000,
      photoRatio: 20,
      albumSize: 10,
      // Telegram states no limits. A title is the text that a press sends, so it is never cut.
      buttons: {
        count: 10,
        titleLength: Infinity,
        textLength: 4096,
        fitPhoto: true,
        outlastAlbum: true,
      },
      sendsPerSecond: 30,
      chatIntervalMs: 1000,
    },
    // A reply keyboard cannot be sent in a person's name, so the text lists the choices.
    personalLimits: {
      buttons: { count: 0, titleLength: Infinity, textLength: 4096, fitPhoto: false },
      replyWindowMs: 24 * 60 * 60 * 1000,
    },

    async check(signal) {
      const bot = await call((api) => api.getMe(), wireBot, signal);
      const link = bot.username ? `https://t.me/${encodeURIComponent(bot.username)}` : null;
      return { account: String(bot.id), profile: { title: bot.first_name ?? null, link } };
    },

    async poll(cursor, signal, seconds) {
      const query = {
        offset: offsetOf(cursor, Date.now()),
        timeout: seconds,
        allowed_updates: ALLOWED_UPDATES,
      };
      const batch = await call((api) => api.getUpdates(query), wireBatch, signal);
      const updates: Update[] = [];
      for (const raw of batch)
        updates.push(...readUpdate(raw), ...(await readBusiness(raw, signal)));
      return { updates, cursor: cursorAfter(batch, Date.now()) };
    },

    async download(fileId, signal) {
      const { file_path: path } = await call((api) => api.getFile(fileId), wireFile, signal);
      return transport.download(`${settings.apiRoot}/file/bot${settings.token}/${path}`, signal);
    },

    async send(outgoing, signal) {
      const sent = await call((api) => sendWith(api, outgoing), wireSent, signal);
      return String(sent.message_id);
    },
  };
}
