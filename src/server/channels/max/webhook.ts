import { createHash, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { MessengerFault, type Webhook } from '../messenger';
import { anotherReceiver, type MaxApi } from './api';
import { readUpdate, updateTypes } from './updates';

const subscriptionList = z.object({ subscriptions: z.array(z.object({ url: z.string() })) });
const outcome = z.object({ success: z.boolean() });

const digest = (text: string) => createHash('sha256').update(text).digest();

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

export function createMaxWebhook(secret: string): Webhook {
  return {
    read(body, headers) {
      const given = headers['x-max-bot-api-secret'];
      const isSigned = typeof given === 'string' && timingSafeEqual(digest(given), digest(secret));
      return isSigned ? readUpdate(parseJson(body)) : null;
    },
  };
}

/**
 * Leaves `wanted`, or none, as our only subscription. Ours are known by their path; another
 * program's is never removed, and rules out polling.
 */
export async function settleSubscriptions(
  api: MaxApi,
  wanted: { url: string; secret: string } | undefined,
  signal: AbortSignal,
): Promise<void> {
  const { subscriptions } = await api('/subscriptions', {}, subscriptionList, signal);
  const others = subscriptions.map(({ url }) => url).filter((url) => url !== wanted?.url);
  const stale = others.filter((url) => url.endsWith('/webhooks/max'));
  for (const url of stale) {
    await api('/subscriptions', { method: 'DELETE', query: { url } }, outcome, signal);
  }
  if (!wanted) {
    if (others.length > stale.length) throw anotherReceiver();
    return;
  }

  const body = { url: wanted.url, secret: wanted.secret, update_types: updateTypes };
  const { success } = await api('/subscriptions', { body }, outcome, signal);
  if (!success) {
    throw new MessengerFault(
      'refused',
      'MAX не принял вебхук. Проверьте PUBLIC_URL (нужен HTTPS) и MAX_WEBHOOK_SECRET.',
    );
  }
}
