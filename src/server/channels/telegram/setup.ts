import { z } from 'zod';
import type { Access, Profile } from '../messenger';
import { webhookInTheWay } from '../setup-refusals';
import { createTransport } from '../transport/transport';
import { createCaller, createTelegram } from './telegram';

const wireWebhook = z.object({ url: z.string() });

/** Checks the token, and that the bot's messages are ours to poll. */
export async function setUpTelegram(
  settings: Access,
  takeOver: boolean,
  signal: AbortSignal,
): Promise<Profile | undefined> {
  const { profile } = await createTelegram(settings).check(signal);
  const call = createCaller(settings, createTransport(settings));
  const { url } = await call((api) => api.getWebhookInfo(), wireWebhook, signal);
  if (url && !takeOver) throw webhookInTheWay(url);
  if (url) await call((api) => api.deleteWebhook(), z.unknown(), signal);
  return profile;
}
