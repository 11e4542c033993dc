import { z } from 'zod';
import { MessengerFault, type Messenger, type Outgoing } from '../messenger';
import { faultOfStatus, repeatable } from '../transport/faults';
import { photoForm } from '../transport/photo-form';
import type { Transport } from '../transport/transport';
import type { MaxApi } from './api';

const uploadDeadlineMs = 120_000;

const endpoint = z.object({ url: z.string() });
const uploaded = z.object({ photos: z.record(z.string(), z.object({ token: z.string() })) });
const sent = z.object({ message: z.object({ body: z.object({ mid: z.string() }) }) });

export function createMaxSend(api: MaxApi, transport: Transport): Messenger['send'] {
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
