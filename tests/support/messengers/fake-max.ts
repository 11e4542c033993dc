import { z } from 'zod';
import { startFakeBase, type FakeReply, type FakeRequest } from './fake-base';
import { createPusher } from './fake-base-pusher';
import { maxManner } from './fake-manners';
import type { Content, FakeCustomer, FakeMessenger, Manner } from './fake-messenger';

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
  update_types: z.array(z.string()).optional(),
});
const photos = z.record(z.string(), z.object({ token: z.string() }));
const image = z.object({ type: z.literal('image'), payload: z.object({ photos }) });
const button = z.strictObject({ type: z.literal('message'), text: z.string().min(1).max(128) });
const keyboard = z.object({
  type: z.literal('inline_keyboard'),
  payload: z.object({ buttons: z.array(z.array(button)).min(1) }),
});
const file = z.object({ type: z.literal('file'), payload: z.object({ token: z.string() }) });
const newMessage = z.object({
  text: z.string().max(4000).nullable(),
  // A file must be its message's only attachment.
  attachments: z.union([z.tuple([file]), z.array(z.union([image, keyboard]))]).nullable(),
  link: z.object({ type: z.literal('reply'), mid: z.string() }).nullable(),
});

const failure = (status: number, code: string): FakeReply => ({
  status,
  json: { code, message: code },
});

export async function startFakeMax({ webhook = false } = {}): Promise<FakeMax> {
  const subscriptions = new Map<string, string | undefined>();
  const log: unknown[] = [];
  const created = new Map<string, { message: { body: object | null } }>();
  const videos = new Map<string, string>();
  const uploads = new Map<string, { name: string; bytes: Buffer; unreadyFor: number }>();
  /** Of both sides' messages, by their id. */
  const texts = new Map<string, string>();
  /** By the id of the message that has them. */
  const keyboards = new Map<string, { customerId: number; titles: string[] }>();
  let committed = 0;
  let hasMarker = false;
  let lastId = 0;
  let photoDelay = 0;
  let wantedTypes: string[] | undefined;
  let serverUrl: string | undefined;

  const base = await startFakeBase(handle);
  // The subscribed address is a public one; `deliverTo` says where it leads.
  const pusher = createPusher(() => {
    const [url] = subscriptions.keys();
    return serverUrl && url && serverUrl + new URL(url).pathname;
  });

  async function getUpdates(request: FakeRequest): Promise<FakeReply> {
    const query = request.url.searchParams;
    wantedTypes = query.get('types')?.split(',');
    committed = Math.min(log.length, Math.max(committed, Number(query.get('marker'))));
    hasMarker ||= query.has('marker');
    const timeoutMs = Number(query.get('timeout') ?? 30) * 1000;
    if (subscriptions.size === 0) await base.wait(request, timeoutMs, () => log.length > committed);
    if (subscriptions.size > 0 || base.outage() === 'conflict') return failure(405, 'not.allowed');
    const from = query.has('marker') ? committed : Math.max(committed, log.length - 1);
    const updates = base.outage() ? [] : log.slice(from, from + 100);
    return { json: { updates, marker: from + updates.length } };
  }

  function sendMessage(request: FakeRequest): FakeReply {
    const customerId = Number(request.url.searchParams.get('user_id')) - firstUserId;
    if (!(customerId >= 0)) return failure(404, 'dialog.not.found');
    return base.send(customerId, {
      throttle: failure(429, 'too.many.requests'),
      refuse: failure(403, 'chat.denied'),
      accept() {
        const body = newMessage.safeParse(request.json()).data;
        const attachments = [...(body?.attachments ?? [])];
        const files = attachments
          .flatMap((it) =>
            it.type === 'image'
              ? Object.values(it.payload.photos)
              : it.type === 'file'
                ? it.payload
                : [],
          )
          .map(({ token }) => uploads.get(token)!);
        const quote = body?.link ? texts.get(body.link.mid) : undefined;
        if (!body || (!body.text && files.length === 0)) return failure(400, 'proto.payload');
        if (files.some((it) => it.unreadyFor-- > 0)) return failure(400, 'attachment.not.ready');
        const carried =
          attachments[0]?.type === 'file'
            ? { document: { name: files[0]!.name, bytes: files[0]!.bytes } }
            : { photos: files.map(({ bytes }) => bytes) };
        base.deliver({ customerId, text: body.text ?? '', quote, ...carried });
        const mid = `mid.${++lastId}`;
        texts.set(mid, body.text ?? '');
        const rows = attachments.find((it) => it.type === 'inline_keyboard')?.payload.buttons;
        if (rows) keyboards.set(mid, { customerId, titles: rows.flat().map(({ text }) => text) });
        return { json: { message: { body: { mid, text: body.text } } } };
      },
    });
  }

  function editMessage(request: FakeRequest): FakeReply {
    const { attachments } = newMessage.parse(request.json());
    if (attachments?.length === 0) keyboards.delete(request.url.searchParams.get('message_id')!);
    return { json: { success: true } };
  }

  const buttonsOf = ({ id }: FakeCustomer) =>
    [...keyboards.values()].flatMap(({ customerId, titles }) => (customerId === id ? titles : []));

  async function receiveUpload(request: FakeRequest): Promise<FakeReply> {
    const file = (await request.form()).get('data');
    if (!(file instanceof File)) return failure(400, 'no.file');
    const token = `upload-${++lastId}`;
    const bytes = Buffer.from(await file.arrayBuffer());
    uploads.set(token, { name: file.name, bytes, unreadyFor: photoDelay });
    const isImage = request.url.searchParams.get('type') === 'image';
    return { json: isImage ? { photos: { [token]: { token } } } : { fileId: lastId, token } };
  }

  async function handle(request: FakeRequest): Promise<FakeReply> {
    const route = `${request.method} ${request.url.pathname}`;
    const query = request.url.searchParams;
    if (route === 'POST /upload.do') return receiveUpload(request);
    if (request.headers.authorization !== token || base.outage() === 'badToken') {
      return failure(401, 'verify.token');
    }
    const video = videos.get(route.replace('GET /videos/', ''));
    if (video) return { json: { urls: { mp4_1080: null, mp4_480: video }, duration: 2 } };
    switch (route) {
      case 'GET /me':
        return {
          json: { user_id: botId, first_name: 'Лавка', username: 'lavka_bot', is_bot: true },
        };
      case 'GET /updates':
        return getUpdates(request);
      case 'POST /messages':
        return sendMessage(request);
      case 'PUT /messages':
        return editMessage(request);
      case 'POST /uploads':
        if (!/^(image|file)$/.test(query.get('type') ?? '')) return failure(400, 'proto.payload');
        return { json: { url: `${base.url}/upload.do?${query}` } };
      case 'GET /subscriptions':
        return { json: { subscriptions: [...subscriptions.keys()].map((url) => ({ url })) } };
      case 'POST /subscriptions': {
        const body = subscription.safeParse(request.json()).data;
        if (body) subscriptions.set(body.url, body.secret);
        wantedTypes = body?.update_types;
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
      case 'video': {
        // Only `/videos` is promised to name a file.
        const token = `video-${lastId}`;
        videos.set(token, base.host(content.bytes ?? content.size));
        return { type: 'video', payload: { url: base.host(Buffer.from('<html>')), token } };
      }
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

  function create(customer: FakeCustomer, content: Content & Manner): string {
    const mid = `mid.${++lastId}`;
    const timestamp = Date.now();
    const caption = content.kind === 'photo' ? content.caption : undefined;
    const body =
      content.kind === 'text'
        ? { mid, seq: lastId, text: content.text }
        : { mid, seq: lastId, text: caption ?? '', attachments: [attachmentOf(content)] };
    const message = {
      sender: { user_id: firstUserId + customer.id, first_name: customer.name, is_bot: false },
      recipient: { chat_id: 7_000_000 + customer.id, chat_type: 'dialog', user_id: botId },
      timestamp,
      ...maxManner(content, body, (id) => created.get(id)?.message.body),
    };
    const update = { update_type: 'message_created', timestamp, message };
    created.set(mid, update);
    texts.set(mid, body.text);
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
    isReady: () => webhook || hasMarker,
    token,
    env: {
      MAX_BOT_TOKEN: token,
      MAX_API_ROOT: base.url,
      ...(webhook && { MAX_WEBHOOK_SECRET: secret, PUBLIC_URL: 'https://shop.example' }),
    },
    lacks: [],
    subscriptions,
    emit,
    buttonsOf,
    press: (customer, index) =>
      emit(original(create(customer, { kind: 'text', text: buttonsOf(customer)[index]! }))),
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
    lastReplyId: () => `mid.${lastId}`,
    start({ id, name }, payload) {
      const user = { user_id: firstUserId + id, first_name: name, is_bot: false };
      emit({
        update_type: 'bot_started',
        timestamp: Date.now(),
        chat_id: 7_000_000 + id,
        user,
        payload,
      });
    },
    sendAlbum(customer, photos) {
      const attachments = photos.map((bytes) => (lastId++, attachmentOf({ kind: 'photo', bytes })));
      emit(original(create(customer, { kind: 'text', text: '', wire: { attachments } })));
    },
    replacePhoto(_customer, mid, bytes) {
      const { message } = original(mid);
      lastId++;
      const body = { ...message.body, attachments: [attachmentOf({ kind: 'photo', bytes })] };
      emit({ update_type: 'message_edited', timestamp: Date.now(), message: { ...message, body } });
    },
    remove({ id }, message_id) {
      if (wantedTypes && !wantedTypes.includes('message_removed')) return;
      const ids = { message_id, chat_id: 7_000_000 + id, user_id: firstUserId + id };
      emit({ update_type: 'message_removed', timestamp: Date.now(), ...ids });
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
