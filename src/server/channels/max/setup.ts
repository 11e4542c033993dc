import type { MessengerSettings, Profile } from '../messenger';
import { webhookInTheWay } from '../setup-refusals';
import { createTransport } from '../transport/transport';
import { createMaxApi } from './api';
import { createMax } from './max';
import { otherSubscriptions, subscribe, unsubscribe } from './webhook';

/** Checks the token, and that no other service, nor another copy of ours, gets the bot's messages. */
export async function setUpMax(
  settings: NonNullable<MessengerSettings['max']>,
  takeOver: boolean,
  signal: AbortSignal,
): Promise<Profile | undefined> {
  const { profile } = await createMax(settings).check(signal);
  const api = createMaxApi(createTransport(settings), settings.apiRoot, settings.token);
  const others = await otherSubscriptions(api, settings.webhook, signal);
  if (others[0] && !takeOver) throw webhookInTheWay(others[0]);
  // Ours first: if MAX refuses it, the other service has lost nothing.
  if (settings.webhook) await subscribe(api, settings.webhook, signal);
  await unsubscribe(api, others, signal);
  return profile;
}
