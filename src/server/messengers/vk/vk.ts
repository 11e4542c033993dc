import type { Messenger, MessengerSettings } from '../messenger';
import { createTransport } from '../transport/transport';
import { createVkApi } from './api';
import { readEvent, toUpdate } from './events';
import { createLongPoll } from './long-poll';
import { createVkSend } from './send';
import { createSenders } from './senders';

/** A VK community's private messages, received by Bots Long Poll. `apiRoot` ends in `/method`. */
export function createVk(settings: NonNullable<MessengerSettings['vk']>): Messenger {
  const transport = createTransport(settings);
  const api = createVkApi(transport, settings.apiRoot, settings.token);
  const longPoll = createLongPoll(api, transport, settings.groupId);
  const senders = createSenders(api);

  return {
    name: 'vk',
    deduplicates: true,
    limits: {
      // Well within the schema's 9,000: a split costs nothing, while error 914 fails the reply.
      textLength: 4096,
      captionLength: 4096,
      photoBytes: 20 * 1024 * 1024,
      // A community may make 20 requests a second, and photos and names take their share.
      sendsPerSecond: 15,
      chatIntervalMs: 0,
    },
    async open(signal) {
      await longPoll.open(signal);
      return { account: settings.groupId };
    },
    async poll(cursor, signal) {
      const batch = await longPoll.next(cursor, signal);
      const events = batch.events.flatMap(readEvent);
      const ids = events.map(({ message }) => message.from_id);
      await senders.lookUp(ids, signal);
      const updates = events.map((it) => toUpdate(it, senders.get(it.message.from_id)));
      return { updates, cursor: batch.cursor, hasGap: batch.hasGap };
    },
    download: (ref, signal) => transport.download(ref, signal),
    send: createVkSend(api, transport),
  };
}
