import * as z from 'zod/mini';
import { assistantPause, handoffReason } from './handoff';
import { author } from './message';

export const chatStatus = z.enum(['open', 'snoozed', 'done', 'spam']);
export type ChatStatus = z.infer<typeof chatStatus>;

export const wireChat = z.object({
  id: z.string(),
  name: z.string(),
  phone_number: z.optional(z.string()),
  ai_enabled: z.boolean(),
  last_message: z.string(),
  /** The last message's `author` and `authorName`. */
  last_author: z.optional(author),
  last_author_name: z.optional(z.string()),
  updated_at: z.string(),
  unread_count: z.number(),
  waiting_since: z.nullable(z.string()),
  /** What the customer waits on, cut short, while the last message is another: their question, or their order. */
  waiting_preview: z.optional(z.string()),
  /** The earliest message that the customer has edited and no reply has settled since. */
  edited_message_id: z.optional(z.string()),
  /** How many replies are `failed` or `unknown`, and neither retried nor dismissed. Absent if none. */
  undelivered_count: z.optional(z.number()),
  status: chatStatus,
  snoozed_until: z.nullable(z.string()),
  assignee: z.nullable(z.object({ id: z.string(), name: z.string() })),
  channel: z.string(),
  tags: z.array(z.string()),
  assistant_pause: z.nullable(assistantPause),
  /** Set from a hand-off until a person replies or the assistant is resumed. */
  handoff_reason: z.nullable(handoffReason),
  /** The Guide entries that best fit a message which the assistant did not answer. */
  suggested_sources: z.array(z.string()),
  /** For operators only: no route sends it to a customer. */
  note: z.string(),
  /** In search results: the latest message that matched, and the words around the match. */
  match: z.optional(z.object({ message_id: z.string(), excerpt: z.string() })),
  /** When the messenger stops taking the shop's replies, if it ever does. */
  reply_until: z.optional(z.string()),
  /**
   * Set if the customer writes to this person's own account, and not to the shop's bot. `obstacle`
   * says in Russian why no reply can go through it now.
   */
  personal_account: z.optional(z.object({ name: z.string(), obstacle: z.optional(z.string()) })),
  is_sample: z.boolean(),
  /** The list's order: unique, and higher for the chat whose last message arrived later. */
  position: z.number(),
  /** Grows with every change, so of two copies of a chat the newer is known. */
  version: z.number(),
});
export type WireChat = z.infer<typeof wireChat>;

export const wireChatDetails = z.extend(wireChat, {
  contactName: z.string(),
  aiEnabled: z.boolean(),
});
export type WireChatDetails = z.infer<typeof wireChatDetails>;
