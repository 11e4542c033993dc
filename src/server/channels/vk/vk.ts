import { createHash } from 'node:crypto';
import { z } from 'zod';
import {
  MessengerFault,
  type Messenger,
  type MessengerSettings,
  type Outgoing,
  type Profile,
  type Sender,
} from '../messenger';
import { faultOfStatus, repeatable } from '../transport/faults';
import { createTransport, photoForm, type Transport } from '../transport/transport';
import { createVkApi, type VkApi } from './api';
import { readEvent, toUpdate } from './events';
import { createLongPoll } from './long-poll';

const maxNames = 10_000;
const lookupDeadlineMs = 5000;

const users = z.array(
  z.object({
    id: z.number(),
    first_name: z.string(),
    last_name: z.string(),
    screen_name: z.string().nullish(),
  }),
);

export interface Senders {
  /** Asks once for all the names not yet known. Never fails: a message must not wait for a name. */
  lookUp(ids: number[], signal: AbortSignal): Promise<void>;
  get(id: number): Sender;
}

/** VK's events carry no names. */
function createSenders(api: VkApi): Senders {
  const names = new Map<number, Pick<Sender, 'name' | 'username'>>();
  return {
    async lookUp(ids, signal) {
      if (names.size > maxNames) names.clear();
      const missing = [...new Set(ids)].filter((id) => !names.has(id));
      if (missing.length === 0) return;
      const asked = { user_ids: missing.join(), fields: 'screen_name', lang: 'ru' };
      const found = await api('users.get', asked, users, {
        signal,
        deadlineMs: lookupDeadlineMs,
      }).catch(() => []);
      for (const { id, first_name, last_name, screen_name } of found) {
        const name = `${first_name} ${last_name}`.trim();
        names.set(id, { name, username: screen_name ?? undefined });
      }
    },
    get: (id) => ({
      customerId: String(id),
      name: names.get(id)?.name || `Клиент ВКонтакте ${id}`,
      username: names.get(id)?.username,
    }),
  };
}

const uploadDeadlineMs = 120_000;

const uploadServer = z.object({ upload_url: z.string() });
const uploaded = z.object({
  server: z.number().transform(String),
  // This is how the upload server says that it took no photo.
  photo: z.string().refine((it) => it !== '' && it !== '[]'),
  hash: z.string(),
});
const savedPhoto = z.object({
  owner_id: z.number(),
  id: z.number(),
  access_key: z.string().optional(),
});
const saved = z.tuple([savedPhoto], z.unknown());

/** A positive int32; zero would turn VK's check for repeats off. */
export function randomIdOf(key: string): number {
  return createHash('sha256').update(key).digest().readUInt32BE() >>> 1 || 1;
}

function createVkSend(api: VkApi, transport: Transport): Messenger['send'] {
  async function upload(peer: string, photo: NonNullable<Outgoing['photo']>, signal: AbortSignal) {
    const to = await api('photos.getMessagesUploadServer', { peer_id: peer }, uploadServer, {
      signal,
    });
    const reply = await transport.request(
      { url: to.upload_url, body: photoForm('photo', photo), deadlineMs: uploadDeadlineMs },
      signal,
    );
    if (reply.status !== 200) throw faultOfStatus(reply.status, reply.retryAfter);
    const receipt = uploaded.safeParse(reply.body).data;
    if (!receipt) throw new MessengerFault('refused', 'ВКонтакте не принимает это фото.');
    const [it] = await api('photos.saveMessagesPhoto', receipt, saved, { signal });
    return [`photo${it.owner_id}`, it.id, it.access_key].filter(Boolean).join('_');
  }

  return async ({ customerId, key, text, photo }, signal) => {
    const parameters = {
      peer_id: customerId,
      random_id: String(randomIdOf(key)),
      message: text,
      disable_mentions: '1',
      ...(photo && { attachment: await repeatable(() => upload(customerId, photo, signal)) }),
    };
    // Customers' messages are numbered in another series, which a bare number could collide with.
    return `sent:${await api('messages.send', parameters, z.number(), { signal })}`;
  };
}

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
  const senders = createSenders(api);
  let profile: Profile | undefined;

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
    async check(signal) {
      await longPoll.check(signal);
      // Messages do not depend on the community's name.
      profile ??= (await findCommunity(api, settings.groupId, signal).catch(() => null))?.profile;
      return { account: settings.groupId, profile };
    },
    open: longPoll.open,
    async poll(cursor, signal, seconds) {
      const batch = await longPoll.next(cursor, signal, seconds);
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
