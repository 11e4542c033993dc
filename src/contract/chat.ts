import * as z from 'zod/mini';

export const wireChat = z.object({
  id: z.string(),
  name: z.string(),
  phone_number: z.optional(z.string()),
  ai_enabled: z.boolean(),
  last_message: z.string(),
  updated_at: z.string(),
  unread_count: z.number(),
  waiting_since: z.nullable(z.string()),
  channel: z.string(),
  tags: z.array(z.string()),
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
