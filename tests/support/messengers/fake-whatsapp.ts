import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { startFakeBase, type FakeReply, type FakeRequest } from './fake-base';
import { createPusher, type Push } from './fake-base-pusher';
import type { Content, FakeCustomer, FakeMessenger } from './fake-messenger';

const TOKEN = 'EAAfakeWhatsAppToken';
const APP_SECRET = 'fake-app-secret';
const NUMBER_ID = '900200';
export const WABA_ID = '900100';
const VERSION = '/v26.0';
const FIRST_PHONE = 79_000_000_000;

const envelope = {
  messaging_product: z.literal('whatsapp'),
  recipient_type: z.literal('individual'),
  to: z.string().regex(/^\d+$/).optional(),
  recipient: z
    .string()
    .regex(/^RU\.\d+$/)
    .optional(),
  biz_opaque_callback_data: z.string().max(512).optional(),
};
const sendRequest = z
  .union([
    z.strictObject({
      ...envelope,
      type: z.literal('text'),
      text: z.strictObject({ body: z.string().min(1).max(4096) }),
    }),
    z.strictObject({
      ...envelope,
      type: z.literal('image'),
      image: z.strictObject({ id: z.string(), caption: z.string().min(1).max(1024).optional() }),
    }),
  ])
  .refine(({ to, recipient }) => !to !== !recipient);
const uploadRequest = z.object({
  messaging_product: z.literal('whatsapp'),
  type: z.enum(['image/jpeg', 'image/png']),
  file: z.file().max(5 * 1024 * 1024),
});

const fail = (code: number, message: string, status = 400): FakeReply => ({
  status,
  json: { error: { message, type: 'OAuthException', code } },
});
const invalid = fail(100, 'Invalid parameter');
const timestamp = () => String(Math.floor(Date.now() / 1000));
const idsOf = (id: number) => ({ wa_id: String(FIRST_PHONE + id), user_id: `RU.${id}` });

function signed(value: object): Push {
  const metadata = { display_phone_number: '70000000001', phone_number_id: NUMBER_ID };
  const change = {
    field: 'messages',
    value: { messaging_product: 'whatsapp', metadata, ...value },
  };
  // Meta escapes all but ASCII, so a signature checked over re-serialised JSON fails.
  const body = JSON.stringify({
    object: 'whatsapp_business_account',
    entry: [{ id: WABA_ID, changes: [change] }],
  }).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const signature = createHmac('sha256', APP_SECRET).update(body).digest('hex');
  return { body, headers: { 'x-hub-signature-256': `sha256=${signature}` } };
}

function batchFrom(customer: FakeCustomer, messages: object[]): Push {
  const ids = idsOf(customer.id);
  const stamp = { from: ids.wa_id, from_user_id: ids.user_id, timestamp: timestamp() };
  return signed({
    contacts: [{ profile: { name: customer.name }, ...ids }],
    messages: messages.map((message) => ({ ...stamp, ...message })),
  });
}

export interface FakeWhatsApp extends FakeMessenger {
  /** Reports on `delivered[index]`. `errorCode` goes with `failed`. */
  pushStatus(
    index: number,
    status: 'sent' | 'delivered' | 'read' | 'played' | 'failed',
    errorCode?: number,
  ): void;
  /** Names another origin in the addresses of files. */
  serveMediaFrom(origin: string): void;
  isSubscribed(): boolean;
}

export async function startFakeWhatsApp(): Promise<FakeWhatsApp> {
  const media = new Map<string, Buffer | number>();
  const written = new Map<string, Push>();
  const accepted: { id: string; customerId: number; key?: string }[] = [];
  let webhookUrl: string | undefined;
  let mediaOrigin: string | undefined;
  let isSubscribed = false;
  let lastMessage = 0;
  const pusher = createPusher(() => webhookUrl);
  const nextId = () => `wamid.IN${++lastMessage}`;

  function store(bytes: Buffer | number) {
    const id = String(5000 + media.size);
    media.set(id, bytes);
    return id;
  }

  function fieldsOf(content: Content): object {
    const typed = (type: string, body: object) => ({ type, [type]: body });
    const file = (bytes: Buffer | number, mime_type: string) => ({ id: store(bytes), mime_type });
    switch (content.kind) {
      case 'text':
        return typed('text', { body: content.text });
      case 'photo':
        return typed('image', { ...file(content.bytes, 'image/jpeg'), caption: content.caption });
      case 'voice':
        return typed('audio', { ...file(content.bytes, 'audio/ogg; codecs=opus'), voice: true });
      case 'file':
        return typed('document', {
          ...file(content.bytes, 'application/pdf'),
          filename: content.name,
        });
      case 'video':
        return typed('video', file(content.size, 'video/mp4'));
      case 'location':
        return typed('location', { latitude: content.latitude, longitude: content.longitude });
      case 'contact':
        return typed('contacts', [
          { name: { formatted_name: content.name }, phones: [{ phone: content.phone }] },
        ]);
      case 'sticker':
        return typed('sticker', file(16, 'image/webp'));
      case 'unknown':
        return typed('hologram', { depth: 3 });
    }
  }

  function send(request: FakeRequest): FakeReply {
    const wire = sendRequest.safeParse(request.json()).data;
    if (!wire) return invalid;
    const photo = wire.type === 'image' ? media.get(wire.image.id) : undefined;
    if (typeof photo === 'number' || (wire.type === 'image' && !photo)) return invalid;
    const text = wire.type === 'image' ? (wire.image.caption ?? '') : wire.text.body;
    const customerId = wire.to ? Number(wire.to) - FIRST_PHONE : Number(wire.recipient?.slice(3));
    return base.send(customerId, {
      throttle: fail(130429, 'Rate limit hit'),
      refuse: fail(131026, 'Message undeliverable'),
      accept() {
        const id = `wamid.OUT${accepted.length + 1}`;
        accepted.push({ id, customerId, key: wire.biz_opaque_callback_data });
        base.deliver({ customerId, text, ...(photo && { photo }) });
        return { json: { messaging_product: 'whatsapp', messages: [{ id }] } };
      },
    });
  }

  async function upload(request: FakeRequest): Promise<FakeReply> {
    const wire = uploadRequest.safeParse(Object.fromEntries(await request.form())).data;
    if (!wire || wire.file.type !== wire.type) return invalid;
    return { json: { id: store(Buffer.from(await wire.file.arrayBuffer())) } };
  }

  const base = await startFakeBase((request): FakeReply | Promise<FakeReply> => {
    if (request.headers.authorization !== `Bearer ${TOKEN}` || base.outage() === 'badToken') {
      return fail(190, 'Invalid OAuth access token', 401);
    }
    const route = `${request.method} ${request.url.pathname}`;
    const proof = request.url.searchParams.get('appsecret_proof');
    if (proof && proof !== createHmac('sha256', APP_SECRET).update(TOKEN).digest('hex'))
      return invalid;
    if (route === `GET ${VERSION}/${NUMBER_ID}`) {
      return {
        json: { id: NUMBER_ID, verified_name: 'Букеты', display_phone_number: '+7 000 000-00-01' },
      };
    }
    if (route === `POST ${VERSION}/${WABA_ID}/subscribed_apps`) {
      isSubscribed = true;
      return { json: { success: true } };
    }
    if (route === `POST ${VERSION}/${NUMBER_ID}/messages`) return send(request);
    if (route === `POST ${VERSION}/${NUMBER_ID}/media`) return upload(request);

    const id = route.slice(route.lastIndexOf('/') + 1);
    const bytes = media.get(id);
    if (bytes === undefined) return invalid;
    if (route === `GET /attachments/${id}`) return { bytes };
    if (route !== `GET ${VERSION}/${id}`) return invalid;
    const file_size = typeof bytes === 'number' ? bytes : bytes.length;
    return { json: { id, file_size, url: `${mediaOrigin ?? base.url}/attachments/${id}` } };
  });

  return {
    ...base.shared,
    name: 'whatsapp',
    token: TOKEN,
    env: {
      WHATSAPP_TOKEN: TOKEN,
      WHATSAPP_PHONE_NUMBER_ID: NUMBER_ID,
      WHATSAPP_APP_SECRET: APP_SECRET,
      WHATSAPP_VERIFY_TOKEN: 'fake-verify-token',
      WHATSAPP_API_ROOT: base.url + VERSION,
    },
    lacks: [],
    deliverTo: (serverUrl) => void (webhookUrl = `${serverUrl}/webhooks/whatsapp`),
    write(customer, ...contents) {
      const messages = contents.map((content) => ({ id: nextId(), ...fieldsOf(content) }));
      for (const message of messages) written.set(message.id, batchFrom(customer, [message]));
      pusher.push(batchFrom(customer, messages));
      return messages.map(({ id }) => id);
    },
    edit(customer, messageId, body) {
      const edit = { original_message_id: messageId, message: { type: 'text', text: { body } } };
      pusher.push(batchFrom(customer, [{ id: nextId(), type: 'edit', edit }]));
    },
    repeat(messageId) {
      const push = written.get(messageId);
      if (!push) throw new Error(`No message ${messageId} was written`);
      pusher.push(push, push);
    },
    writeGarbage: () => pusher.push(signed({ messages: [{ id: 7 }, null], statuses: 'none' })),
    unconfirmed: () => pusher.unconfirmed(),
    pushStatus(index, status, errorCode = 131026) {
      const message = accepted[index];
      if (!message) throw new Error(`Nothing was delivered at ${index}`);
      const report = {
        id: message.id,
        status,
        timestamp: timestamp(),
        recipient_user_id: idsOf(message.customerId).user_id,
        biz_opaque_callback_data: message.key,
        errors: status === 'failed' ? [{ code: errorCode, title: 'Not delivered' }] : undefined,
      };
      pusher.push(signed({ statuses: [report] }));
    },
    isSubscribed: () => isSubscribed,
    serveMediaFrom: (origin) => void (mediaOrigin = origin),
    close() {
      pusher.close();
      return base.shared.close();
    },
  };
}
