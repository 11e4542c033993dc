import { z } from 'zod';
import type { Sender } from '../messenger';
import type { VkApi } from './api';

const maxNames = 10_000;
const lookupDeadlineMs = 5000;

const users = z.array(z.object({ id: z.number(), first_name: z.string(), last_name: z.string() }));

export interface Senders {
  /** Asks once for all the names not yet known. Never fails: a message must not wait for a name. */
  lookUp(ids: number[], signal: AbortSignal): Promise<void>;
  get(id: number): Sender;
}

/** VK's events carry no names. */
export function createSenders(api: VkApi): Senders {
  const names = new Map<number, string>();
  return {
    async lookUp(ids, signal) {
      if (names.size > maxNames) names.clear();
      const missing = [...new Set(ids)].filter((id) => !names.has(id));
      if (missing.length === 0) return;
      const found = await api('users.get', { user_ids: missing.join(), lang: 'ru' }, users, {
        signal,
        deadlineMs: lookupDeadlineMs,
      }).catch(() => []);
      for (const user of found) names.set(user.id, `${user.first_name} ${user.last_name}`.trim());
    },
    get: (id) => ({ customerId: String(id), name: names.get(id) || `Клиент ВКонтакте ${id}` }),
  };
}
