import { z } from 'zod';
import type { Messenger, MessengerSettings, Profile } from '../messenger';
import { createTransport } from '../transport/transport';
import { createVkApi, type VkApi } from './api';
import { createLongPoll } from './long-poll';
import { createReader } from './reader';
import { createVkSend, randomIdOf } from './send';

const community = z.object({ id: z.number(), name: z.string(), screen_name: z.string().nullish() });
const communities = z.object({ groups: z.tuple([community], z.unknown()) });

/** Without an id, the community to which the token belongs. */
export async function findCommunity(
  api: VkApi,
  groupId: string | undefined,
  signal: AbortSignal,
): Promise<{ groupId: string; profile: Profile }> {
  const asked: Record<string, string> = groupId ? { group_id: groupId } : {};
  const [{ id, name, screen_name }] = (await api('groups.getById', asked, communities, { signal }))
    .groups;
  const link = `https://vk.me/${encodeURIComponent(screen_name || `club${id}`)}`;
  return { groupId: String(id), profile: { title: name, link } };
}

/** A VK community's private messages, received by Bots Long Poll. `apiRoot` ends in `/method`. */
export function createVk(settings: NonNullable<MessengerSettings['vk']>): Messenger {
  const transport = createTransport(settings);
  const api = createVkApi(transport, settings.apiRoot, settings.token);
  const longPoll = createLongPoll(api, transport, settings.groupId);
  const read = createReader(api);
  let profile: Profile | undefined;

  return {
    name: 'vk',
    deduplicates: true,
    limits: {
      // Well within the schema's 9,000: a split costs nothing, while error 914 fails the reply.
      textLength: 4096,
      captionLength: 4096,
      photoBytes: 20 * 1024 * 1024,
      photoRatio: 20,
      albumSize: 10,
      buttons: { count: 10, titleLength: 40, textLength: 4096, fitPhoto: true },
      // A community may make 20 requests a second, and photos and names take their share.
      sendsPerSecond: 15,
      chatIntervalMs: 0,
    },
    async check(signal) {
      await longPoll.check(signal);
      // Messages do not depend on the community's name.
      profile ??= (await findCommunity(api, settings.groupId, signal).catch(() => null))?.profile;
      return { account: settings.groupId, profile };
    },
    markOf: (key) => String(randomIdOf(key)),
    open: longPoll.open,
    async poll(cursor, signal, seconds) {
      const batch = await longPoll.next(cursor, signal, seconds);
      if (batch.hasGap) return { updates: [{ kind: 'gap', cause: 'lost' }], cursor: batch.cursor };
      return { updates: await read(batch.events, signal), cursor: batch.cursor };
    },
    download: (ref, signal) => transport.download(ref, signal),
    send: createVkSend(api, transport),
  };
}
