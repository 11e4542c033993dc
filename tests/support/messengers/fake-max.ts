import { z } from 'zod';
import { startFakeBase, type FakeReply, type FakeRequest } from './fake-base';
import { createPusher } from './fake-base-pusher';
import type { Content, FakeCustomer, FakeMessenger } from './fake-messenger';

export interface FakeMax extends FakeMessenger {
  /** Webhook secrets by URL. */
  readonly subscriptions: Map<string, string | undefined>;
  /** Delivers updates exactly as given. */
  emit(...updates: unknown[]): void;
  /** Each later upload is not ready for that many sends. */
  delayPhotos(sends: number): void;
}

const token = 'max-token-5f3a9c';
const secret = 'max-secret-77b1';
const botId = 900;
const firstUserId = 500_000;

const subscription = z.object({
  url: z.url({ protocol: /^https?$/ }),
  secret: z.optional(z.string().regex(/^[\w-]{5,256}$/)),
});
const photos = z.record(z.string(), z.object({ token: z.string() }));
const newMessage = z.object({
  text: z.string().max(4000).nullable(),
  attachments: z
    .array(z.object({ type: z.literal('image'), payload: z.object({ photos }) }))
    .nullable(),
  link: z.null(),
});

const failure = (status: number, code: string): FakeReply => ({
  status,
  json: { code, message: code },
});

export async function startFakeMax({ webhook = false } = {}): Promise<FakeMax> {
  const subscriptions = new Map<string, string | undefined>();
  const log: unknown[] = [];
  const created = new Map<string, { message: { body: object } }>();
  const uploads = new Map<string, { bytes: Buffer; unreadyFor: number }>();
  let committed = 0;
  let lastId = 0;
  let photoDelay = 0;
  let serverUrl: string | undefined;

  const base = await startFakeBase(handle);
  // The subscribed address is a public one; `deliverTo` says where it leads.
  const pusher = createPusher(() => {
    const [url] = subscriptions.keys();
    return serverUrl && url && serverUrl + new URL(url).pathname;
  });

  async function getUpdates(request: FakeRequest): Promise<FakeReply> {
    const query = request.url.searchParams;
    committed = Math.min(log.length, Math.max(committed, Number(query.get('marker'))));
    const timeoutMs = Number(query.get('timeout') ?? 30) * 1000;
    if (subscriptions.size === 0) await base.wait(request, timeoutMs, () => log.length > committed);
    if (subscriptions.size > 0 || base.outage() === 'conflict') return failure(405, 'not.allowed');
    const updates = base.outage() ? [] : log.slice(committed, committed + 100);
    return { json: { updates, marker: committed + updates.length } };
  }

  function sendMessage(request: FakeRequest): FakeReply {
    const customerId = Number(request.url.searchParams.get('user_id')) - firstUserId;
    if (!(customerId >= 0)) return failure(404, 'dialog.not.found');
    return base.send(customerId, {
      throttle: failure(429, 'too.many.requests'),
      refuse: failure(403, 'chat.denied'),
      accept() {
        const body = newMessage.safeParse(request.json()).data;
        const [photo] = Object.values(body?.attachments?.[0]?.payload.photos ?? {});
        const upload = photo && uploads.get(photo.token);
        if (!body || (photo ? !upload : !body.text)) return failure(400, 'proto.payload');
        if (upload && upload.unreadyFor-- > 0) return failure(400, 'attachment.not.ready');
        base.deliver({ customerId, text: body.text ?? '', ...(upload && { photo: upload.bytes }) });
        return { json: { message: { body: { mid: `mid.${++lastId}`, text: body.text } } } };
      },
    });
  }

  async function receiveUpload(request: FakeRequest): Promise<FakeReply> {
    const file = (await request.form()).get('data');
    if (!(file instanceof Blob)) return failure(400, 'no.file');
    const id = `photo-${++lastId}`;
    uploads.set(id, { bytes: Buffer.from(await file.arrayBuffer()), unreadyFor: photoDelay });
    return { json: { photos: { [id]: { token: id } } } };
  }

  async function handle(request: FakeRequest): Promise<FakeReply> {
    const route = `${request.method} ${request.url.pathname}`;
    const query = request.url.searchParams;
    if (route === 'POST /upload.do') return receiveUpload(request);
    if (request.headers.authorization !== token || base.outage() === 'badToken') {
      return failure(401, 'verify.token');
    }
    switch (route) {
      case 'GET /me':
        return {
          json: { user_id: botId, first_name: 'Лавка', username: 'lavka_bot', is_bot: true },
        };
      case 'GET /updates':
        return getUpdates(request);
      case 'POST /messages':
        return sendMessage(request);
      case 'POST /uploads':
        if (query.get('type') !== 'image') return failure(400, 'proto.payload');
        return { json: { url: `${base.url}/upload.do` } };
      case 'GET /subscriptions':
        return { json: { subscriptions: [...subscriptions.keys()].map((url) => ({ url })) } };
      case 'POST /subscriptions': {
        const body = subscription.safeParse(request.json()).data;
        if (body) subscriptions.set(body.url, body.secret);
        return { json: { success: Boolean(body) } };
      }
      case 'DELETE /subscriptions':
        return { json: { success: subscriptions.delete(query.get('url') ?? '') } };
      default:
        return failure(404, 'not.found');
    }
  }

  function attachmentOf(content: Exclude<Content, { kind: 'text' }>): object {
    const media = (bytes: Buffer | number) => ({ url: base.host(bytes), token: 'reuse' });
    switch (content.kind) {
      case 'photo':
        return { type: 'image', payload: { photo_id: lastId, ...media(content.bytes) } };
      case 'voice':
        return { type: 'audio', payload: media(content.bytes) };
      case 'file': {
        const { bytes, name } = content;
        return { type: 'file', payload: media(bytes), filename: name, size: bytes.length };
      }
      case 'video':
        return { type: 'video', payload: media(content.size) };
      case 'location':
        return { type: 'location', latitude: content.latitude, longitude: content.longitude };
      case 'contact': {
        const card = `BEGIN:VCARD\r\nTEL;TYPE=cell:${content.phone}\r\nFN:${content.name}\r\nEND:VCARD`;
        return { type: 'contact', payload: { vcf_info: card } };
      }
      case 'sticker':
        return { type: 'sticker', payload: { url: base.host(1), code: 'a' }, width: 1, height: 1 };
      case 'unknown':
        return { type: 'hologram' };
    }
  }

  function create(customer: FakeCustomer, content: Content): string {
    const mid = `mid.${++lastId}`;
    const timestamp = Date.now();
    const caption = content.kind === 'photo' ? content.caption : undefined;
    const message = {
      sender: { user_id: firstUserId + customer.id, first_name: customer.name, is_bot: false },
      recipient: { chat_id: 7_000_000 + customer.id, chat_type: 'dialog', user_id: botId },
      timestamp,
      body:
        content.kind === 'text'
          ? { mid, seq: lastId, text: content.text }
          : { mid, seq: lastId, text: caption ?? '', attachments: [attachmentOf(content)] },
    };
    const update = { update_type: 'message_created', timestamp, message };
    created.set(mid, update);
    return mid;
  }

  function original(mid: string) {
    const update = created.get(mid);
    if (!update) throw new Error(`No message ${mid}`);
    return update;
  }

  const pushOf = (update: unknown) => ({
    body: JSON.stringify(update),
    headers: { 'x-max-bot-api-secret': secret },
  });

  function emit(...updates: unknown[]) {
    if (webhook) for (const update of updates) pusher.push(pushOf(update));
    else log.push(...updates);
    base.wake();
  }

  return {
    ...base.shared,
    name: 'max',
    token,
    env: {
      MAX_BOT_TOKEN: token,
      MAX_API_ROOT: base.url,
      ...(webhook && { MAX_WEBHOOK_SECRET: secret, PUBLIC_URL: 'https://shop.example' }),
    },
    lacks: [],
    subscriptions,
    emit,
    delayPhotos: (sends) => void (photoDelay = sends),
    deliverTo: (url) => void (serverUrl = url),
    write(customer, ...contents) {
      const ids = contents.map((content) => create(customer, content));
      emit(...ids.map(original));
      return ids;
    },
    edit(_customer, mid, text) {
      const { message } = original(mid);
      const edited = { ...message, body: { ...message.body, text } };
      emit({ update_type: 'message_edited', timestamp: Date.now(), message: edited });
    },
    repeat(mid) {
      const twice = [original(mid), original(mid)];
      if (webhook) pusher.push(...twice.map(pushOf));
      else emit(...twice);
    },
    writeGarbage: () => emit({ update_type: 'message_created', message: { body: 7 } }),
    unconfirmed: () => pusher.unconfirmed() + log.length - committed,
    close() {
      pusher.close();
      return base.shared.close();
    },
  };
}
