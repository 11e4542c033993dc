import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import type { MessengerSettings, Webhook } from '../messenger';
import { readBatch } from './updates';

const handshake = z.object({
  'hub.mode': z.literal('subscribe'),
  'hub.verify_token': z.string(),
  'hub.challenge': z.string(),
});

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Digests have one length, so the time taken gives away neither content nor length. */
const isSame = (given: string, expected: string): boolean =>
  timingSafeEqual(digest(given), digest(expected));

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    // Refusing a signed body would only have Meta send it again for a week.
    return undefined;
  }
}

export function createWebhook(settings: NonNullable<MessengerSettings['whatsapp']>): Webhook {
  return {
    verify(query) {
      const asked = handshake.safeParse(query).data;
      if (!asked || !isSame(asked['hub.verify_token'], settings.verifyToken)) return null;
      return asked['hub.challenge'];
    },

    read(body, headers) {
      const given = headers['x-hub-signature-256'];
      const expected = createHmac('sha256', settings.appSecret).update(body).digest('hex');
      if (typeof given !== 'string' || !isSame(given, `sha256=${expected}`)) return null;
      return readBatch(parseJson(body), settings.phoneNumberId);
    },
  };
}
