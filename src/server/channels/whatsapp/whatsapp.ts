import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import {
  MessengerFault,
  type Access,
  type Messenger,
  type MessengerSettings,
  type Outgoing,
  type OutgoingFile,
  type Webhook,
} from '../messenger';
import { faultOfStatus, unreadableReply } from '../transport/faults';
import { createTransport, type Transport } from '../transport/transport';
import { fileForm, UPLOAD_DEADLINE_MS, Uploads } from '../transport/uploads';
import { interactiveOf } from './buttons';
import { faultFor } from './faults';
import { readBatch } from './updates';

const META_DOMAINS = ['facebook.com', 'fbsbx.com', 'fbcdn.net', 'whatsapp.net'];

/** A file is fetched with the token, from an address that the API names. */
export function mayReceiveToken(address: string, apiRoot: string): boolean {
  if (!URL.canParse(address)) return false;
  const { origin, protocol, hostname } = new URL(address);
  if (origin === new URL(apiRoot).origin) return true;
  return protocol === 'https:' && META_DOMAINS.some((domain) => hostname.endsWith(`.${domain}`));
}

const handshake = z.object({
  'hub.mode': z.literal('subscribe'),
  'hub.verify_token': z.string(),
  'hub.challenge': z.string(),
});

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Digests have one length, so the time taken gives away neither content nor length. */
const isSame = (given: string, expected: string): boolean =>
  timingSafeEqual(digest(given), digest(expected));

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    // Refusing a signed body would only have Meta send it again for a week.
    return undefined;
  }
}

export function createWebhook(settings: NonNullable<MessengerSettings['whatsapp']>): Webhook {
  return {
    verify(query) {
      const asked = handshake.safeParse(query).data;
      if (!asked || !isSame(asked['hub.verify_token'], settings.verifyToken)) return null;
      return asked['hub.challenge'];
    },

    read(body, headers) {
      const given = headers['x-hub-signature-256'];
      const expected = createHmac('sha256', settings.appSecret).update(body).digest('hex');
      if (typeof given !== 'string' || !isSame(given, `sha256=${expected}`)) return null;
      return readBatch(parseJson(body), settings.phoneNumberId);
    },
  };
}

const wireError = z.object({ error: z.object({ code: z.number() }) });
const wireId = z.object({ id: z.string() });
const wireNumber = wireId.extend({
  verified_name: z.string().nullish(),
  display_phone_number: z.string().nullish(),
});
const wireMedia = z.object({ url: z.string() });
const wireSent = z.object({ messages: z.tuple([wireId], z.unknown()) });

/** A business-scoped user id starts with a country code and a dot; a phone is all digits. */
const addressOf = (customerId: string) =>
  /^\d+$/.test(customerId) ? { to: customerId } : { recipient: customerId };

function contentOf(
  { text, files: [file] = [], buttons }: Outgoing,
  id: string | undefined,
): object {
  if (buttons) return { type: 'interactive', interactive: interactiveOf(text, buttons) };
  if (!file) return { type: 'text', text: { body: text } };
  const media = { id, caption: text || undefined };
  return file.kind === 'photo'
    ? { type: 'image', image: media }
    : { type: 'document', document: { ...media, filename: file.name } };
}

type CallGraph = <Result>(
  path: string,
  result: z.ZodType<Result>,
  signal: AbortSignal,
  body?: object,
) => Promise<Result>;

const headersOf = ({ token }: Access) => ({ authorization: `Bearer ${token}` });

export function createCaller(access: Access, transport: Transport): CallGraph {
  const headers = headersOf(access);
  return async (path, result, signal, body) => {
    const url = `${access.apiRoot}/${path}`;
    const deadlineMs = body instanceof FormData ? UPLOAD_DEADLINE_MS : undefined;
    const reply = await transport.request({ url, headers, body, deadlineMs }, signal);
    const failure = wireError.safeParse(reply.body).data;
    if (failure) throw faultFor(failure.error.code, reply.status);
    if (reply.status >= 400) throw faultOfStatus(reply.status, reply.retryAfter);
    const parsed = result.safeParse(reply.body);
    if (!parsed.success) throw unreadableReply();
    return parsed.data;
  };
}

export function createWhatsApp(settings: NonNullable<MessengerSettings['whatsapp']>): Messenger {
  const { apiRoot, phoneNumberId } = settings;
  const transport = createTransport(settings);
  const call = createCaller(settings, transport);

  const uploads = new Uploads<string>();

  async function upload(file: OutgoingFile, signal: AbortSignal): Promise<string> {
    const form = fileForm('file', file);
    form.set('messaging_product', 'whatsapp');
    form.set('type', file.mime);
    return (await call(`${phoneNumberId}/media`, wireId, signal, form)).id;
  }

  async function send(outgoing: Outgoing, [mediaId]: string[], signal: AbortSignal) {
    const { replyTo } = outgoing;
    const { messages } = await call(`${phoneNumberId}/messages`, wireSent, signal, {
      messaging_product: 'whatsapp',
      recipient_type: 'individual',
      ...addressOf(outgoing.customerId),
      biz_opaque_callback_data: outgoing.key,
      context: replyTo === undefined ? undefined : { message_id: replyTo },
      ...contentOf(outgoing, mediaId),
    });
    return messages[0].id;
  }

  return {
    name: 'whatsapp',
    deduplicates: false,
    limits: {
      textLength: 4096,
      captionLength: 1024,
      photoBytes: 5_000_000,
      albumSize: 1,
      documentFormats: ['pdf', 'doc', 'docx', 'xls', 'xlsx', 'ppt', 'pptx', 'txt'],
      // Those of a list, which takes no photo.
      buttons: { count: 10, titleLength: 24, textLength: 1024, fitPhoto: false },
      sendsPerSecond: 80,
      // A long run to one customer is held to one message in 6 s, which comes back as a throttle.
      chatIntervalMs: 1000,
      replyWindowMs: 24 * 60 * 60 * 1000,
    },
    webhook: createWebhook(settings),

    async check(signal) {
      const number = await call(phoneNumberId, wireNumber, signal);
      const digits = number.display_phone_number?.replace(/\D/g, '');
      const title = number.verified_name ?? number.display_phone_number ?? null;
      const link = digits ? `https://wa.me/${digits}` : null;
      return { account: number.id, profile: { title, link } };
    },

    // A file's address lasts five minutes, so the ref is its id.
    async download(mediaId, signal) {
      const { url } = await call(encodeURIComponent(mediaId), wireMedia, signal);
      if (!mayReceiveToken(url, apiRoot)) {
        throw new MessengerFault('refused', 'WhatsApp указал для файла чужой адрес.');
      }
      return transport.download(url, signal, headersOf(settings));
    },

    send: (outgoing, signal) =>
      uploads.sendWith(
        outgoing,
        (file) => upload(file, signal),
        (ids) => send(outgoing, ids, signal),
      ),
  };
}
