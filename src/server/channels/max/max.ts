import { z } from 'zod';
import type { Messenger, MessengerSettings } from '../messenger';
import { createTransport } from '../transport/transport';
import { createMaxApi, type MaxApi } from './api';
import { createMaxSend, removeButtons } from './send';
import { readUpdate, updateTypes } from './updates';
import { addressOf } from './videos';
import { createMaxWebhook, settleSubscriptions, unsubscribe } from './webhook';

const bot = z.object({
  user_id: z.number(),
  first_name: z.string().nullish(),
  name: z.string().nullish(),
  username: z.string().nullish(),
});
const updateList = z.object({ updates: z.array(z.unknown()), marker: z.number().nullish() });

function createPoll(api: MaxApi): Messenger['poll'] {
  return async (cursor, signal, seconds) => {
    // Without a marker MAX gives only the latest update, so that poll just asks for one.
    const timeout = cursor === null ? 0 : seconds;
    const request = {
      query: { marker: cursor ?? undefined, timeout, types: updateTypes.join() },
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
      albumSize: 10,
      // Removing a message's buttons would remove its photo too.
      buttons: { count: 30, titleLength: 128, textLength: 4000, fitPhoto: false },
      // Of the 30 requests a second that MAX allows, a photo takes two.
      sendsPerSecond: 14,
      chatIntervalMs: 500,
      pollIntervalMs: 500,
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
    download: async (ref, signal) => transport.download(await addressOf(api, ref, signal), signal),
    send: createMaxSend(api, transport),
    removeButtons: (sent, signal) => removeButtons(api, sent, signal),
  };
}
