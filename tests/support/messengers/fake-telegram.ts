import { z } from 'zod';
import { startFakeBase, type FakeReply, type FakeRequest } from './fake-base';
import type { Content, FakeCustomer, FakeMessenger } from './fake-messenger';

const TOKEN = '8100000001:fake-Telegram_token';
/** Real ids do not fit in 32 bits. */
const FIRST_USER_ID = 7_100_000_000;
const MAX_DOWNLOAD = 20 * 1024 * 1024;
/** Telegram would hold a poll for its whole time-out. */
const LONGEST_POLL_MS = 1000;

const pollRequest = z.strictObject({
  offset: z.int().default(0),
  limit: z.int().min(1).max(100).default(100),
  timeout: z.int().default(0),
  allowed_updates: z.array(z.string()).optional(),
});
const chatId = z.coerce.number().int().min(FIRST_USER_ID);
const textRequest = z.strictObject({ chat_id: chatId, text: z.string().min(1).max(4096) });
const photoRequest = z.object({
  chat_id: chatId,
  photo: z.string().startsWith('attach://'),
  caption: z.string().max(1024).default(''),
  parse_mode: z.never().optional(),
});

const ok = (result: unknown): FakeReply => ({ json: { ok: true, result } });
const fail = (status: number, description: string, parameters?: object): FakeReply => ({
  status,
  json: { ok: false, error_code: status, description, parameters },
});
const seconds = () => Math.floor(Date.now() / 1000);
const sizeOf = (bytes: Buffer | number) => (typeof bytes === 'number' ? bytes : bytes.length);

/** grammY leaves part names unquoted and the file untyped, which `Response.formData` refuses. */
function partsOf({ headers, body }: FakeRequest) {
  const boundary = headers['content-type']?.split('boundary=')[1];
  const parts = body.toString('latin1').split(`--${boundary}`).slice(1, -1);
  return new Map(
    parts.map((part) => [
      /name="?([^";\r]+)/.exec(part)?.[1],
      Buffer.from(part.slice(part.indexOf('\r\n\r\n') + 4, -2), 'latin1'),
    ]),
  );
}

export interface FakeTelegram extends FakeMessenger {
  /** What Telegram does after a silent week. */
  restartNumbering(updateId: number): void;
  /** Another service takes the bot's updates by webhook. */
  setWebhook(): void;
  hasWebhook(): boolean;
  allowedUpdates(): string[];
}

export async function startFakeTelegram(): Promise<FakeTelegram> {
  const files = new Map<string, Buffer | number>();
  const written = new Map<string, { update_id: number; message: Record<string, unknown> }>();
  let queue: { update_id: number }[] = [];
  let nextUpdateId = 7001;
  let nextMessageId = 1;
  let hasWebhook = false;
  let allowedUpdates = ['callback_query'];

  function enqueue<Body extends object>(body: Body) {
    const update = { update_id: nextUpdateId++, ...body };
    queue.push(update);
    return update;
  }

  function aFile(bytes: Buffer | number) {
    const id = `file-${files.size + 1}`;
    files.set(id, bytes);
    return { file_id: id, file_unique_id: id, file_size: sizeOf(bytes) };
  }

  function fieldsOf(content: Content): object {
    switch (content.kind) {
      case 'text':
        return { text: content.text };
      case 'photo': {
        const full = { ...aFile(content.bytes), width: 1280, height: 960 };
        const thumbnail = { ...aFile(Buffer.from('thumbnail')), width: 90, height: 68 };
        return { photo: [full, thumbnail], caption: content.caption };
      }
      case 'voice':
        return { voice: { ...aFile(content.bytes), duration: 2, mime_type: 'audio/ogg' } };
      case 'file':
        return { document: { ...aFile(content.bytes), file_name: content.name } };
      case 'video':
        return { video: { ...aFile(content.size), width: 1280, height: 720, duration: 30 } };
      case 'location':
        return { location: { latitude: content.latitude, longitude: content.longitude } };
      case 'contact':
        return { contact: { first_name: content.name, phone_number: content.phone } };
      case 'sticker':
        return { sticker: { ...aFile(16), type: 'regular', width: 512, height: 512, emoji: '🌷' } };
      case 'unknown':
        return { hologram: { depth: 3 } };
    }
  }

  function writeOne(customer: FakeCustomer, content: Content) {
    const user = { id: FIRST_USER_ID + customer.id, first_name: customer.name };
    const message = {
      message_id: nextMessageId++,
      date: seconds(),
      from: { ...user, is_bot: false },
      chat: { ...user, type: 'private' },
      ...fieldsOf(content),
    };
    written.set(String(message.message_id), enqueue({ message }));
    return String(message.message_id);
  }

  function updateOf(messageId: string) {
    const update = written.get(messageId);
    if (!update) throw new Error(`No message ${messageId} was written`);
    return update;
  }

  async function getUpdates(request: FakeRequest) {
    const { offset, limit, timeout, allowed_updates } = pollRequest.parse(request.json());
    if (base.outage() === 'conflict') {
      return fail(409, 'Conflict: terminated by other getUpdates request');
    }
    if (hasWebhook)
      return fail(409, "Conflict: can't use getUpdates method while webhook is active");
    allowedUpdates = allowed_updates ?? allowedUpdates;
    queue = queue.filter((update) => update.update_id >= offset);
    await base.wait(request, Math.min(timeout * 1000, LONGEST_POLL_MS), () => queue.length > 0);
    return ok(base.outage() ? [] : queue.slice(0, limit));
  }

  function getFile(request: FakeRequest) {
    const { file_id } = z.object({ file_id: z.string() }).parse(request.json());
    const bytes = files.get(file_id);
    if (bytes === undefined) return fail(400, 'Bad Request: invalid file_id');
    if (sizeOf(bytes) > MAX_DOWNLOAD) return fail(400, 'Bad Request: file is too big');
    return ok({ file_id, file_unique_id: file_id, file_path: `files/${file_id}` });
  }

  function send(chat: number, content: { text: string; photo?: Buffer }) {
    const customerId = chat - FIRST_USER_ID;
    return base.send(customerId, {
      throttle: fail(429, 'Too Many Requests: retry after 1', { retry_after: 1 }),
      refuse: fail(403, 'Forbidden: bot was blocked by the user'),
      accept() {
        base.deliver({ customerId, ...content });
        return ok({
          message_id: nextMessageId++,
          date: seconds(),
          chat: { id: chat, type: 'private' },
        });
      },
    });
  }

  function sendMessage(request: FakeRequest) {
    const { chat_id, text } = textRequest.parse(request.json());
    return send(chat_id, { text });
  }

  function sendPhoto(request: FakeRequest) {
    const parts = partsOf(request);
    const fields = Object.fromEntries([...parts].map(([name, bytes]) => [name, String(bytes)]));
    const { chat_id, caption, photo: link } = photoRequest.parse(fields);
    const photo = parts.get(link.replace('attach://', ''));
    if (!photo || photo.length > 10 * 1024 * 1024) return fail(400, 'Bad Request: PHOTO_INVALID');
    return send(chat_id, { text: caption, photo });
  }

  const getMe = () => ok({ id: 8100000001, is_bot: true, first_name: 'Цветы', username: 'a_bot' });
  const getWebhookInfo = () => ok({ url: hasWebhook ? 'https://crm.example/hook/their-key' : '' });
  const deleteWebhook = () => ((hasWebhook = false), ok(true));
  const methods = new Map(
    Object.entries({
      getMe,
      getWebhookInfo,
      deleteWebhook,
      getUpdates,
      getFile,
      sendMessage,
      sendPhoto,
    }),
  );

  const base = await startFakeBase(async (request): Promise<FakeReply> => {
    const [, isFile, token, rest = ''] =
      /^(\/file)?\/bot([^/]+)\/(.+)$/.exec(request.url.pathname) ?? [];
    if (token !== TOKEN || base.outage() === 'badToken') return fail(401, 'Unauthorized');
    const bytes = isFile ? files.get(rest.replace('files/', '')) : undefined;
    if (bytes !== undefined) return { bytes };
    return methods.get(rest)?.(request) ?? fail(404, 'Not Found');
  });

  return {
    ...base.shared,
    name: 'telegram',
    token: TOKEN,
    env: { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_API_ROOT: base.url },
    lacks: [],
    deliverTo: () => undefined,
    write(customer, ...contents) {
      const ids = contents.map((content) => writeOne(customer, content));
      base.wake();
      return ids;
    },
    edit(_customer, messageId, text) {
      const { message } = updateOf(messageId);
      const field = 'text' in message ? 'text' : 'caption';
      enqueue({ edited_message: { ...message, [field]: text, edit_date: seconds() } });
      base.wake();
    },
    repeat(messageId) {
      // Under its old number the next poll's offset would confirm it unseen.
      const { message } = updateOf(messageId);
      enqueue({ message });
      enqueue({ message });
      base.wake();
    },
    writeGarbage() {
      enqueue({ message: { message_id: 'one', chat: null } });
      base.wake();
    },
    unconfirmed: () => queue.length,
    restartNumbering: (updateId) => void (nextUpdateId = updateId),
    setWebhook: () => void (hasWebhook = true),
    hasWebhook: () => hasWebhook,
    allowedUpdates: () => allowedUpdates,
  };
}
