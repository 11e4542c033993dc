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

interface Subscription {
  url: string;
  secret: string;
}

/** The addresses to which MAX posts this bot's updates, but for ours. */
export async function otherSubscriptions(
  api: MaxApi,
  ours: Subscription | undefined,
  signal: AbortSignal,
): Promise<string[]> {
  const { subscriptions } = await api('/subscriptions', {}, subscriptionList, signal);
  return subscriptions.map(({ url }) => url).filter((url) => url !== ours?.url);
}

export async function unsubscribe(api: MaxApi, urls: string[], signal: AbortSignal): Promise<void> {
  for (const url of urls) {
    await api('/subscriptions', { method: 'DELETE', query: { url } }, outcome, signal);
  }
}

export async function subscribe(
  api: MaxApi,
  ours: Subscription,
  signal: AbortSignal,
): Promise<void> {
  const body = { ...ours, update_types: updateTypes };
  const { success } = await api('/subscriptions', { body }, outcome, signal);
  if (success) return;
  throw new MessengerFault(
    'refused',
    'MAX не принял вебхук: адрес Прилавка (PUBLIC_URL) должен открываться из интернета по HTTPS.',
  );
}

/**
 * Leaves `wanted`, or none, as our only subscription. Ours are known by their path; another
 * program's is never removed, and rules out polling.
 */
export async function settleSubscriptions(
  api: MaxApi,
  wanted: Subscription | undefined,
  signal: AbortSignal,
): Promise<void> {
  const others = await otherSubscriptions(api, wanted, signal);
  const stale = others.filter((url) => url.endsWith('/webhooks/max'));
  await unsubscribe(api, stale, signal);
  if (wanted) await subscribe(api, wanted, signal);
  else if (others.length > stale.length) throw anotherReceiver();
}
