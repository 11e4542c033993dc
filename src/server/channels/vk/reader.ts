// VK's events leave things out: names, most of an album, and whose message got a reaction.
import { z } from 'zod';
import { each } from '../inbound/content';
import { MessengerFault, type Sender, type Update } from '../messenger';
import type { VkApi } from './api';
import {
  anyMessage,
  forwardsIn,
  readEvent,
  toUpdates,
  type AnyMessage,
  type DialogEvent,
  type Names,
} from './events';

const maxNames = 10_000;
const deadlineMs = 5000;
/** How many polls in a row may fail for want of a whole message. All other messages wait meanwhile. */
const maxFailedPolls = 2;

const users = z.array(
  z.object({
    id: z.number(),
    first_name: z.string(),
    last_name: z.string(),
    screen_name: z.string().nullish(),
  }),
);

const found = z.object({ items: each(anyMessage) });

interface Directory extends Names {
  /** Asks once for all the names not yet known. Never fails: a message must not wait for a name. */
  lookUp(ids: number[], signal: AbortSignal): Promise<void>;
}

function createDirectory(api: VkApi): Directory {
  const names = new Map<number, Pick<Sender, 'name' | 'username'>>();
  return {
    async lookUp(ids, signal) {
      if (names.size > maxNames) names.clear();
      const missing = [...new Set(ids)].filter((id) => id > 0 && !names.has(id));
      if (missing.length === 0) return;
      const asked = { user_ids: missing.join(), fields: 'screen_name', lang: 'ru' };
      const known = await api('users.get', asked, users, { signal, deadlineMs }).catch(() => []);
      for (const { id, first_name, last_name, screen_name } of known) {
        const name = `${first_name} ${last_name}`.trim();
        names.set(id, { name, username: screen_name ?? undefined });
      }
    },
    senderOf: (id) => ({
      customerId: String(id),
      name: names.get(id)?.name || `Клиент ВКонтакте ${id}`,
      username: names.get(id)?.username,
    }),
    nameOf: (id) => (id < 0 ? `сообщество vk.ru/club${-id}` : names.get(id)?.name),
  };
}

function peopleIn(event: DialogEvent): number[] {
  if (event.kind === 'gap') return [];
  if (event.kind === 'reaction') return [event.peer_id];
  const { peer_id, admin_author_id = 0 } = event.message;
  return [peer_id, admin_author_id, ...forwardsIn(event.message).map(({ from_id = 0 }) => from_id)];
}

/** Rejects if the batch is worth asking for again. */
type ReadBatch = (events: unknown[], signal: AbortSignal) => Promise<Update[]>;

export function createReader(api: VkApi): ReadBatch {
  const directory = createDirectory(api);
  let failedPolls = 0;

  async function fetchMessage(
    peer: number,
    number: number,
    signal: AbortSignal,
  ): Promise<AnyMessage | undefined> {
    // VK is silent, and a wait for each message could outlast the poll.
    if (failedPolls > maxFailedPolls) return undefined;
    const asked = { peer_id: String(peer), conversation_message_ids: String(number) };
    try {
      return (
        await api('messages.getByConversationMessageId', asked, found, { signal, deadlineMs })
      ).items[0];
    } catch (error) {
      const isFinal = error instanceof MessengerFault && error.kind === 'refused';
      if (isFinal || ++failedPolls > maxFailedPolls) return undefined;
      throw error;
    }
  }

  async function complete(event: DialogEvent, signal: AbortSignal): Promise<DialogEvent> {
    if (event.kind === 'gap') return event;
    if (event.kind === 'reaction') {
      return { ...event, target: await fetchMessage(event.peer_id, event.cmid, signal) };
    }
    const { message } = event;
    if (![message, ...forwardsIn(message)].some(({ is_cropped }) => is_cropped)) return event;
    const whole = await fetchMessage(message.peer_id, message.conversation_message_id, signal);
    if (!whole) return event;
    // The text may have been edited since, and that comes as an event of its own.
    const { attachments, fwd_messages } = whole;
    return { ...event, message: { ...message, attachments, fwd_messages, is_cropped: false } };
  }

  return async (raw, signal) => {
    const events: DialogEvent[] = [];
    for (const event of raw.flatMap(readEvent)) events.push(await complete(event, signal));
    failedPolls = 0;
    await directory.lookUp(events.flatMap(peopleIn), signal);
    return events.flatMap((event) => toUpdates(event, directory));
  };
}
