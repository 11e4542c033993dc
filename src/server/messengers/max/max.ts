import { z } from 'zod';
import type { Messenger, MessengerSettings } from '../messenger';
import { createTransport } from '../transport/transport';
import { createMaxApi, type MaxApi } from './api';
import { createMaxSend } from './send';
import { readUpdate, updateTypes } from './updates';
import { createMaxWebhook, settleSubscriptions } from './webhook';

const pollSeconds = 30;

const bot = z.object({ user_id: z.number() });
const updateList = z.object({ updates: z.array(z.unknown()), marker: z.number().nullish() });

function createPoll(api: MaxApi): Messenger['poll'] {
  return async (cursor, signal) => {
    const request = {
      query: { marker: cursor ?? undefined, timeout: pollSeconds, types: updateTypes.join() },
      deadlineMs: (pollSeconds + 15) * 1000,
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
    async open(signal) {
      const me = await api('/me', {}, bot, signal);
      await settleSubscriptions(api, webhook, signal);
      return { account: String(me.user_id) };
    },
    ...(webhook ? { webhook: createMaxWebhook(webhook.secret) } : { poll: createPoll(api) }),
    download: (ref, signal) => transport.download(ref, signal),
    send: createMaxSend(api, transport),
  };
}
