import { createHash } from 'node:crypto';
import { z } from 'zod';
import { MessengerFault, type Messenger, type Outgoing } from '../messenger';
import { faultOfStatus, repeatable } from '../transport/faults';
import { photoForm } from '../transport/photo-form';
import type { Transport } from '../transport/transport';
import type { VkApi } from './api';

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

export function createVkSend(api: VkApi, transport: Transport): Messenger['send'] {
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
