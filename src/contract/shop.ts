import * as z from 'zod/mini';

/** What holds for the shop as a whole: `GET /api/shop`. */
export const wireShop = z.object({
  /** Whether «Удалить примеры» still has something to remove. */
  hasSamples: z.boolean(),
  /** False stops the assistant in every chat, whatever their switches say. */
  assistantEnabled: z.boolean(),
  /** The configured messengers. `trouble` is a Russian sentence while one is down. */
  channels: z.array(z.object({ name: z.string(), trouble: z.nullable(z.string()) })),
});
export type WireShop = z.infer<typeof wireShop>;
