import { z } from 'zod';
import {
  MessengerFault,
  type Messenger,
  type MessengerSettings,
  type Outgoing,
} from '../messenger';
import { faultOfStatus, repeatable } from '../transport/faults';
import { createTransport, photoForm, type Transport } from '../transport/transport';
import { createMaxApi, type MaxApi } from './api';
import { readUpdate, updateTypes } from './updates';
import { createMaxWebhook, settleSubscriptions, unsubscribe } from './webhook';

const uploadDeadlineMs = 120_000;

const endpoint = z.object({ url: z.string() });
const uploaded = z.object({ photos: z.record(z.string(), z.object({ token: z.string() })) });
const sent = z.object({ message: z.object({ body: z.object({ mid: z.string() }) }) });

function createMaxSend(api: MaxApi, transport: Transport): Messenger['send'] {
  // MAX takes a while to process an upload. Uploading again on each try would restart that wait.
  const waiting = new Map<string, z.infer<typeof uploaded>>();

  async function upload(photo: NonNullable<Outgoing['photo']>, signal: AbortSignal) {
    const query = { type: 'image' };
    const { url } = await api('/uploads', { method: 'POST', query }, endpoint, signal);
    const body = photoForm('data', photo);
    const reply = await transport.request({ url, body, deadlineMs: uploadDeadlineMs }, signal);
    if (reply.status !== 200) throw faultOfStatus(reply.status, reply.retryAfter);
    const payload = uploaded.safeParse(reply.body).data;
    if (!payload) throw new MessengerFault('refused', 'MAX не принял это фото.');
    return payload;
  }

  return async ({ customerId, key, text, photo }, signal) => {
    const payload = photo && (waiting.get(key) ?? (await repeatable(() => upload(photo, signal))));
    waiting.delete(key);
    const attachments = payload ? [{ type: 'image', payload }] : null;
    const request = {
      query: { user_id: customerId },
      body: { text: text || null, attachments, link: null },
    };
    try {
      return (await api('/messages', request, sent, signal)).message.body.mid;
    } catch (error) {
      const isThrottled = error instanceof MessengerFault && error.kind === 'throttled';
      if (payload && isThrottled) waiting.set(key, payload);
      throw error;
    }
  };
}

const bot = z.object({
  user_id: z.number(),
  first_name: z.string().nullish(),
  name: z.string().nullish(),
  username: z.string().nullish(),
});
const updateList = z.object({ updates: z.array(z.unknown()), marker: z.number().nullish() });

function createPoll(api: MaxApi): Messenger['poll'] {
  return async (cursor, signal, seconds) => {
    const request = {
      query: { marker: cursor ?? undefined, timeout: seconds, types: updateTypes.join() },
      deadlineMs: (seconds + 15) * 1000,
    };
    const { updates, marker } = await api('/updates', request, updateList, signal);
    return { updates: updates.flatMap(readUpdate), cursor: marker?.toString() ?? cursor };
  };
}

/** A bot in MAX. It receives by webhook if one is set, and by long polling otherwise. */
export function createMax(settings: NonNullable<MessengerSettings['max']>): Messenger {
  const transport = createTransport(settings);
  const api = createMaxApi(transport, settings.apiRoot, settings.token);
  const { webhook } = settings;

  return {
    name: 'max',
    deduplicates: false,
    limits: {
      textLength: 4000,
      captionLength: 4000,
      photoBytes: 20 * 1024 * 1024,
      // Of the 30 requests a second that MAX allows, a photo takes two.
      sendsPerSecond: 14,
      chatIntervalMs: 0,
    },
    async check(signal) {
      const me = await api('/me', {}, bot, signal);
      const link = me.username ? `https://max.ru/${encodeURIComponent(me.username)}` : null;
      const title = me.first_name ?? me.name ?? null;
      return { account: String(me.user_id), profile: { title, link } };
    },
    open: (signal) => settleSubscriptions(api, webhook, signal),
    close: async (signal) => webhook && unsubscribe(api, [webhook.url], signal),
    ...(webhook ? { webhook: createMaxWebhook(webhook.secret) } : { poll: createPoll(api) }),
    download: (ref, signal) => transport.download(ref, signal),
    send: createMaxSend(api, transport),
  };
}
