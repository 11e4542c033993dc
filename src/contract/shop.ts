import * as z from 'zod/mini';

const firstSteps = z.object({
  shop: z.boolean(),
  channel: z.boolean(),
  prices: z.boolean(),
  question: z.boolean(),
  staff: z.boolean(),
});
export type FirstSteps = z.infer<typeof firstSteps>;

/** Messages that no chat shows: a messenger has `lost` some, or passed one on `unreadable`. */
export const gap = z.object({
  channel: z.string(),
  cause: z.enum(['lost', 'unreadable']),
  noticedAt: z.string(),
});
export type Gap = z.infer<typeof gap>;

/** What holds for the shop as a whole: `GET /api/shop`. */
export const wireShop = z.object({
  /** Whether «Удалить примеры» still has something to remove. */
  hasSamples: z.boolean(),
  /** False stops the assistant in every chat, whatever their switches say. */
  assistantEnabled: z.boolean(),
  /** The configured messengers. `trouble` is a Russian sentence while one is down. */
  channels: z.array(
    z.object({
      name: z.string(),
      trouble: z.nullable(z.string()),
      /** Present while the trouble stops only incoming messages, and replies still go. */
      canSend: z.optional(z.boolean()),
    }),
  ),
  /** Those that nobody has dismissed. Absent if there are none. */
  gaps: z.optional(z.array(gap)),
  /** Which steps of setting up are done. Absent once all are, or the owner has hidden the list. */
  firstSteps: z.optional(firstSteps),
  /** The connections that wait for the owner after a restore. Absent if there are none. */
  pausedConnections: z.optional(z.array(z.string())),
});
export type WireShop = z.infer<typeof wireShop>;

export const wireHealth = z.object({ status: z.literal('ok'), version: z.string() });
