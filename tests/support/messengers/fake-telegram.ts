import { z } from 'zod';
import { startFakeBase, type FakeReply, type FakeRequest } from './fake-base';
import { telegramManner } from './fake-manners';
import type { Content, Delivered, FakeCustomer, FakeMessenger, Manner } from './fake-messenger';
import { createFakeBusiness, type FakePersonalAccount } from './fake-telegram-business';
import {
  albumRequest,
  fileRequest,
  FIRST_USER_ID,
  formOf,
  pollRequest,
  textRequest,
  type Addressing,
} from './fake-telegram-requests';

const TOKEN = '8100000001:fake-Telegram_token';
const BOT = { id: 8100000001, is_bot: true, first_name: 'Цветы', username: 'a_bot' };
const MAX_DOWNLOAD = 20 * 1024 * 1024;
/** Telegram would hold a poll for its whole time-out. */
const LONGEST_POLL_MS = 1000;

const ok = (result: unknown): FakeReply => ({ json: { ok: true, result } });
const fail = (status: number, description: string, parameters?: object): FakeReply => ({
  status,
  json: { ok: false, error_code: status, description, parameters },
});
const seconds = () => Math.floor(Date.now() / 1000);
const sizeOf = (bytes: Buffer | number) => (typeof bytes === 'number' ? bytes : bytes.length);

export interface FakeTelegram extends FakeMessenger {
  /** For the next calls of `getFile`. */
  withholdFiles(times: number): void;
  /** What Telegram does after a silent week. */
  restartNumbering(updateId: number): void;
  /** Another service takes the bot's updates by webhook. */
  setWebhook(): void;
  hasWebhook(): boolean;
  allowedUpdates(): string[];
  /** Somebody who can attach the bot to their own account. */
  accountOf(holder: FakeCustomer, username?: string): FakePersonalAccount;
}

export async function startFakeTelegram(): Promise<FakeTelegram> {
  const files = new Map<string, Buffer | number>();
  const written = new Map<string, { message: Record<string, unknown> }>();
  /** Even a one-time keyboard is only hidden by a press, and stays until it is removed. */
  const keyboards = new Map<number, string[]>();
  /** Of both sides' messages, by their id. */
  const texts = new Map<number, string>();
  let queue: { update_id: number }[] = [];
  let nextUpdateId = 7001;
  let nextMessageId = 1;
  let hasWebhook = false;
  let unavailableFor = 0;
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
        return {
          video: {
            ...aFile(content.bytes ?? content.size),
            width: 1280,
            height: 720,
            duration: 30,
          },
        };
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

  const userOf = ({ id, name }: FakeCustomer) => ({ id: FIRST_USER_ID + id, first_name: name });

  function compose(customer: FakeCustomer, content: Content & Manner) {
    const user = userOf(customer);
    const message = {
      message_id: nextMessageId++,
      date: seconds(),
      from: { ...user, is_bot: false },
      chat: { ...user, type: 'private' },
      ...fieldsOf(content),
      ...telegramManner(content, (id) => written.get(id)?.message),
    };
    if (content.kind === 'text') texts.set(message.message_id, content.text);
    written.set(String(message.message_id), { message });
    return message;
  }

  const business = createFakeBusiness({
    bot: BOT,
    userOf,
    compose,
    emit(kind, body) {
      if (allowedUpdates.includes(kind)) enqueue({ [kind]: body });
      base.wake();
    },
  });

  function writeOne(customer: FakeCustomer, content: Content & Manner) {
    const { message } = enqueue({ message: compose(customer, content) });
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
    if (unavailableFor-- > 0) {
      return fail(400, 'Bad Request: wrong file_id or the file is temporarily unavailable');
    }
    if (sizeOf(bytes) > MAX_DOWNLOAD) return fail(400, 'Bad Request: file is too big');
    return ok({ file_id, file_unique_id: file_id, file_path: `files/${file_id}` });
  }

  function send(to: Addressing, content: Omit<Delivered, 'customerId'>) {
    const { chat_id: id, reply_markup, reply_parameters: reply, business_connection_id: via } = to;
    const refusal = via && (reply_markup ? 'REPLY_MARKUP_INVALID' : business.refusalOf(via, id));
    if (refusal) return fail(400, `Bad Request: ${refusal}`);
    const customerId = id - FIRST_USER_ID;
    const quote = reply && texts.get(reply.message_id);
    if (reply && quote === undefined && !reply.allow_sending_without_reply) {
      return fail(400, 'Bad Request: message to be replied not found');
    }
    return base.send(customerId, {
      throttle: fail(429, 'Too Many Requests: retry after 1', { retry_after: 1 }),
      refuse: fail(403, 'Forbidden: bot was blocked by the user'),
      accept() {
        const from = via && business.connectionAt(via)?.user.first_name;
        base.deliver({ customerId, ...content, quote, ...(from && { from }) });
        if (reply_markup) keyboards.set(customerId, reply_markup);
        texts.set(nextMessageId, content.text);
        const sent = (content.photos ?? [null]).map(() => ({
          message_id: nextMessageId++,
          date: seconds(),
          chat: { id, type: 'private' },
        }));
        if (via)
          for (const one of sent) business.echo(via, Object.assign({ text: content.text }, one));
        return ok(sent.length > 1 ? sent : sent[0]);
      },
    });
  }

  function sendMessage(request: FakeRequest) {
    const { text, ...to } = textRequest.parse(request.json());
    return send(to, { text });
  }

  function sendPhoto(request: FakeRequest) {
    const { fields, fileAt } = formOf(request);
    const { caption: text, ...to } = fileRequest.parse(fields);
    return send(to, { text, photos: [fileAt(fields.photo, 10).bytes] });
  }

  function sendDocument(request: FakeRequest) {
    const { fields, fileAt } = formOf(request);
    const { caption: text, ...to } = fileRequest.parse(fields);
    return send(to, { text, document: fileAt(fields.document, 50) });
  }

  function sendMediaGroup(request: FakeRequest) {
    const { fields, fileAt } = formOf(request);
    const { media, ...to } = albumRequest.parse(fields);
    const photos = media.map((photo) => fileAt(photo.media, 10).bytes);
    return send(to, { text: media.map((photo) => photo.caption).join(''), photos });
  }

  const getMe = () => ok(BOT);
  function getBusinessConnection(request: FakeRequest) {
    const asked = z.strictObject({ business_connection_id: z.string() }).parse(request.json());
    const connection = business.connectionAt(asked.business_connection_id);
    return connection ? ok(connection) : fail(400, 'Bad Request: business connection not found');
  }
  const getWebhookInfo = () => ok({ url: hasWebhook ? 'https://crm.example/hook/their-key' : '' });
  const deleteWebhook = () => ((hasWebhook = false), ok(true));
  const methods = new Map(
    Object.entries({
      getMe,
      getBusinessConnection,
      getWebhookInfo,
      deleteWebhook,
      getUpdates,
      getFile,
      sendMessage,
      sendPhoto,
      sendDocument,
      sendMediaGroup,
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
    lastReplyId: () => String(nextMessageId - 1),
    start(customer, label) {
      writeOne(customer, { kind: 'text', text: `/start ${label}` });
      base.wake();
    },
    sendAlbum(customer, photos) {
      const wire = { media_group_id: `album-${nextMessageId}` };
      for (const bytes of photos) writeOne(customer, { kind: 'photo', bytes, wire });
      base.wake();
    },
    replacePhoto(_customer, messageId, bytes) {
      const { message } = updateOf(messageId);
      const photo = fieldsOf({ kind: 'photo', bytes });
      enqueue({ edited_message: { ...message, ...photo, edit_date: seconds() } });
      base.wake();
    },
    like({ id, name }, messageId, isLiked) {
      if (!allowedUpdates.includes('message_reaction')) return;
      const chat = { id: FIRST_USER_ID + id, first_name: name, type: 'private' };
      const like = [{ type: 'emoji', emoji: '👍' }];
      const change = { old_reaction: isLiked ? [] : like, new_reaction: isLiked ? like : [] };
      enqueue({
        message_reaction: { chat, message_id: Number(messageId), date: seconds(), ...change },
      });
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
    buttonsOf: ({ id }) => keyboards.get(id) ?? [],
    press(customer, index) {
      writeOne(customer, { kind: 'text', text: keyboards.get(customer.id)![index]! });
      base.wake();
    },
    withholdFiles: (times) => void (unavailableFor = times),
    restartNumbering: (updateId) => void (nextUpdateId = updateId),
    setWebhook: () => void (hasWebhook = true),
    hasWebhook: () => hasWebhook,
    accountOf: business.accountOf,
    allowedUpdates: () => allowedUpdates,
  };
}
