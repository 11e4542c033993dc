// Only grammY's API client is used. Its polling loop confirms an update before it is stored, and
// deletes a webhook that another service may depend on.
import { InputFile, type Api } from 'grammy';
import { z } from 'zod';
import type { Messenger, MessengerSettings, Outgoing } from '../messenger';
import { createTransport } from '../transport/transport';
import { createCaller } from './api';
import { cursorAfter, offsetOf } from './cursor';
import { readUpdate } from './updates';

const POLL_SECONDS = 25;

/** Named in every poll: otherwise Telegram keeps whatever an earlier program asked for. */
const ALLOWED_UPDATES = ['message', 'edited_message'] as const;

const wireBot = z.object({ id: z.number() });
const wireBatch = z.array(z.unknown());
const wireFile = z.object({ file_path: z.string() });
const wireSent = z.object({ message_id: z.number() });

function sendWith(api: Api, { customerId, text, photo }: Outgoing): Promise<unknown> {
  if (!photo) return api.sendMessage(customerId, text);
  const file = new InputFile(photo.bytes, photo.mime === 'image/png' ? 'photo.png' : 'photo.jpg');
  return api.sendPhoto(customerId, file, text ? { caption: text } : {});
}

export function createTelegram(settings: NonNullable<MessengerSettings['telegram']>): Messenger {
  const transport = createTransport(settings);
  const call = createCaller(settings, transport);

  return {
    name: 'telegram',
    deduplicates: false,
    limits: {
      textLength: 4096,
      captionLength: 1024,
      photoBytes: 10_000_000,
      sendsPerSecond: 30,
      chatIntervalMs: 1000,
    },

    async open(signal) {
      const bot = await call((api) => api.getMe(), wireBot, signal);
      return { account: String(bot.id) };
    },

    async poll(cursor, signal) {
      const query = {
        offset: offsetOf(cursor, Date.now()),
        timeout: POLL_SECONDS,
        allowed_updates: ALLOWED_UPDATES,
      };
      const batch = await call((api) => api.getUpdates(query), wireBatch, signal);
      return { updates: batch.flatMap(readUpdate), cursor: cursorAfter(batch, Date.now()) };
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
