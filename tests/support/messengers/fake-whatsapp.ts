import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { startFakeBase, type FakeReply, type FakeRequest } from './fake-base';
import { createPusher, type Push } from './fake-base-pusher';
import { whatsAppManner } from './fake-manners';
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
  context: z.strictObject({ message_id: z.string() }).optional(),
};
const captioned = z.strictObject({
  id: z.string(),
  caption: z.string().min(1).max(1024).optional(),
});
const optionsOf = (idLength: number, titleLength: number) =>
  z.strictObject({ id: z.string().max(idLength), title: z.string().min(1).max(titleLength) });
const interactiveBody = z.strictObject({ text: z.string().min(1).max(1024) });
const replyButton = z.strictObject({ type: z.literal('reply'), reply: optionsOf(256, 20) });
const section = z.strictObject({ rows: z.array(optionsOf(200, 24)).min(1).max(10) });
const interactive = z
  .discriminatedUnion('type', [
    z.strictObject({
      type: z.literal('button'),
      body: interactiveBody,
      action: z.strictObject({ buttons: z.array(replyButton).min(1).max(3) }),
    }),
    z.strictObject({
      type: z.literal('list'),
      body: interactiveBody,
      action: z.strictObject({ button: z.string().min(1).max(20), sections: z.tuple([section]) }),
    }),
  ])
  .transform(({ type, body, action }) => ({
    type,
    body: body.text,
    options:
      'buttons' in action ? action.buttons.map(({ reply }) => reply) : action.sections[0].rows,
  }))
  .refine(({ options }) => new Set(options.map(({ title }) => title)).size === options.length);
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
      image: captioned,
    }),
    z.strictObject({
      ...envelope,
      type: z.literal('document'),
      document: captioned.extend({ filename: z.string() }),
    }),
    z.strictObject({ ...envelope, type: z.literal('interactive'), interactive }),
  ])
  .refine(({ to, recipient }) => !to !== !recipient);
const uploadRequest = z
  .object({
    messaging_product: z.literal('whatsapp'),
    type: z
      .string()
      .regex(
        /^(image\/(jpeg|png)|text\/plain|application\/(pdf|msword|vnd\.(ms-|openxmlformats-).+))$/,
      ),
    file: z.file(),
  })
  .refine(({ type, file }) => file.size <= (type.startsWith('image/') ? 5 : 100) * 1024 * 1024);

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
  const known = idsOf(customer.id);
  const ids = { ...known, ...(customer.hides && { [customer.hides]: undefined }) };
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
  /** Answers the next send with this error code. */
  failSend(code: number): void;
  /** Names another origin in the addresses of files. */
  serveMediaFrom(origin: string): void;
  isSubscribed(): boolean;
  /** The phone or the user id that each send named. */
  readonly addressees: readonly string[];
}

export async function startFakeWhatsApp(): Promise<FakeWhatsApp> {
  const media = new Map<string, Buffer | number>();
  const written = new Map<string, Push>();
  const accepted: { id: string; customerId: number; key?: string }[] = [];
  /** Each customer's latest. Nothing can take a question's buttons away. */
  const questions = new Map<number, z.infer<typeof interactive> & { id: string }>();
  const addressees: string[] = [];
  /** Of both sides' messages, by their id. */
  const texts = new Map<string, string>();
  const failures: number[] = [];
  let webhookUrl: string | undefined;
  let mediaOrigin: string | undefined;
  let isSubscribed = false;
  let lastMessage = 0;
  const pusher = createPusher(() => webhookUrl);
  const nextId = () => `wamid.IN${++lastMessage}`;

  const act = (customer: FakeCustomer, type: string, body: object) =>
    pusher.push(batchFrom(customer, [{ id: nextId(), type, [type]: body }]));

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
        return typed('video', file(content.bytes ?? content.size, 'video/mp4'));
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
    const carried = 'image' in wire ? wire.image : 'document' in wire ? wire.document : undefined;
    const bytes = carried && media.get(carried.id);
    if (typeof bytes === 'number' || (carried && !bytes)) return invalid;
    const words = 'text' in wire ? wire.text : 'interactive' in wire ? wire.interactive : undefined;
    const text = words?.body ?? carried?.caption ?? '';
    const files =
      bytes &&
      ('document' in wire
        ? { document: { name: wire.document.filename, bytes } }
        : { photos: [bytes] });
    const quote = wire.context && texts.get(wire.context.message_id);
    const code = failures.shift();
    if (code) return fail(code, 'Try again later', 500);
    const customerId = wire.to ? Number(wire.to) - FIRST_PHONE : Number(wire.recipient?.slice(3));
    addressees.push(wire.to ?? wire.recipient!);
    return base.send(customerId, {
      throttle: fail(130429, 'Rate limit hit'),
      refuse: fail(131026, 'Message undeliverable'),
      accept() {
        const id = `wamid.OUT${accepted.length + 1}`;
        accepted.push({ id, customerId, key: wire.biz_opaque_callback_data });
        if (wire.type === 'interactive') questions.set(customerId, { ...wire.interactive, id });
        texts.set(id, text);
        base.deliver({ customerId, text, quote, ...files });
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
      const messages = contents.map((content) => ({
        id: nextId(),
        ...fieldsOf(content),
        ...whatsAppManner(content),
      }));
      for (const message of messages) written.set(message.id, batchFrom(customer, [message]));
      contents.forEach(
        (it, index) => it.kind === 'text' && texts.set(messages[index]!.id, it.text),
      );
      pusher.push(batchFrom(customer, messages));
      return messages.map(({ id }) => id);
    },
    edit(customer, messageId, body) {
      const edit = { original_message_id: messageId, message: { type: 'text', text: { body } } };
      pusher.push(batchFrom(customer, [{ id: nextId(), type: 'edit', edit }]));
    },
    lastReplyId: () => accepted.at(-1)!.id,
    start(customer, headline) {
      const referral = { source_type: 'ad', source_url: 'https://fb.example/1', headline };
      this.write(customer, { kind: 'text', text: 'Здравствуйте', wire: { referral } });
    },
    sendAlbum(customer, photos) {
      this.write(customer, ...photos.map((bytes) => ({ kind: 'photo' as const, bytes })));
    },
    replacePhoto(customer, original_message_id, bytes) {
      const message = fieldsOf({ kind: 'photo', bytes });
      act(customer, 'edit', { original_message_id, message });
    },
    like: (customer, message_id, isLiked) =>
      act(customer, 'reaction', { message_id, ...(isLiked && { emoji: '👍' }) }),
    remove: (customer, original_message_id) => act(customer, 'revoke', { original_message_id }),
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
    buttonsOf: ({ id }) => questions.get(id)?.options.map(({ title }) => title) ?? [],
    press(customer, index) {
      const question = questions.get(customer.id)!;
      const type = `${question.type}_reply`;
      const reply = { type: 'interactive', interactive: { type, [type]: question.options[index] } };
      pusher.push(batchFrom(customer, [{ id: nextId(), context: { id: question.id }, ...reply }]));
    },
    addressees,
    failSend: (code) => void failures.push(code),
    isSubscribed: () => isSubscribed,
    serveMediaFrom: (origin) => void (mediaOrigin = origin),
    close() {
      pusher.close();
      return base.shared.close();
    },
  };
}
