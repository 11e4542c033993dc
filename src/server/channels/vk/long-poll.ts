import { z } from 'zod';
import { MessengerFault } from '../messenger';
import { faultOfStatus, unreadableReply } from '../transport/faults';
import type { Transport } from '../transport/transport';
import { apiVersion, type VkApi } from './api';

/** Versions before 5.103 give `message_new` another shape. */
const oldestMinorVersion = 103;
const wantedEvents = ['message_new', 'message_reply', 'message_edit', 'message_reaction_event'];
const failed = { outdatedPosition: 1, expiredKey: 2 };

const position = z.union([z.string(), z.number()]).transform(String);
const server = z.object({ server: z.string(), key: z.string(), ts: position });
const settings = z.object({
  is_enabled: z.coerce.boolean(),
  api_version: z.string().optional(),
  events: z.record(z.string(), z.unknown()),
});
const answer = z.union([
  z.object({ failed: z.number(), ts: position.optional() }),
  z.object({ ts: position, updates: z.array(z.unknown()) }),
]);

interface LongPoll {
  /** Passes if the token may manage this community. */
  check(signal: AbortSignal): Promise<unknown>;
  /** Turns on the events we need, and takes a key. */
  open(signal: AbortSignal): Promise<void>;
  next(
    cursor: string | null,
    signal: AbortSignal,
    seconds: number,
  ): Promise<{ events: unknown[]; cursor: string; hasGap?: boolean }>;
}

function blameSettings(error: unknown): never {
  if (!(error instanceof MessengerFault) || error.kind !== 'refused') throw error;
  throw new MessengerFault(
    'unauthorized',
    'Не удалось включить Long Poll API. Нужен ключ этого сообщества с доступом к управлению и сообщениям.',
  );
}

export function createLongPoll(api: VkApi, transport: Transport, groupId: string): LongPoll {
  const group = { group_id: groupId };
  let session: z.infer<typeof server> | undefined;

  async function connect(signal: AbortSignal) {
    session = await api('groups.getLongPollServer', group, server, { signal });
    return session;
  }

  const readSettings = (signal: AbortSignal) =>
    api('groups.getLongPollSettings', group, settings, { signal });

  async function enableEvents(signal: AbortSignal) {
    const now = await readSettings(signal);
    const isRecent = Number(now.api_version?.split('.')[1]) >= oldestMinorVersion;
    if (now.is_enabled && isRecent && wantedEvents.every((name) => now.events[name])) return;
    const events = Object.fromEntries(wantedEvents.map((name) => [name, '1']));
    const wanted = { enabled: '1', api_version: apiVersion, ...events };
    await api('groups.setLongPollSettings', { ...group, ...wanted }, z.unknown(), { signal });
  }

  return {
    check: (signal) => readSettings(signal).catch(blameSettings),

    async open(signal) {
      await enableEvents(signal).catch(blameSettings);
      await connect(signal).catch(blameSettings);
    },

    async next(cursor, signal, seconds) {
      const current = session ?? (await connect(signal));
      const ts = cursor ?? current.ts;
      // VK keeps no position for us, so the very first poll is short: a cursor gets stored at once.
      const wait = cursor === null ? 1 : seconds;
      const query = { act: 'a_check', key: current.key, ts, wait };
      const request = { url: current.server, query, deadlineMs: (wait + 15) * 1000 };
      const reply = await transport.request(request, signal);
      if (reply.status !== 200) {
        session = undefined;
        throw faultOfStatus(reply.status, reply.retryAfter);
      }

      const it = answer.safeParse(reply.body).data;
      if (!it) throw unreadableReply();
      if ('updates' in it) return { events: it.updates, cursor: it.ts };
      if (it.failed === failed.outdatedPosition && it.ts) {
        return { events: [], cursor: it.ts, hasGap: true };
      }
      const fresh = await connect(signal);
      // Taking the new key's position would skip whatever came while the old key was expiring.
      if (it.failed === failed.expiredKey) return { events: [], cursor: ts };
      return { events: [], cursor: fresh.ts, hasGap: true };
    },
  };
}
