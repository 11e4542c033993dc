import * as z from 'zod/mini';
import { handoffReason } from './handoff';

/** The figures of the last `days` days of the shop's calendar, today included. */
export const wireAnalytics = z.object({
  days: z.number(),
  totalChats: z.number(),
  /** Chats where a customer wrote in the period. */
  activeChats: z.number(),
  /** In both directions. */
  messagesToday: z.number(),
  /** Пн…Вс. Over the period's dates on that weekday, the sum of the chats where a customer wrote. */
  weekdays: z.array(z.object({ name: z.string(), chats: z.number() })),
  /** 0…23 on the shop's clock. Customers' messages only. */
  hours: z.array(z.object({ hour: z.number(), messages: z.number() })),
  /** Customers' waits for a first reply. The seconds are null when there were none to count. */
  firstReply: z.object({
    count: z.number(),
    medianSeconds: z.nullable(z.number()),
    p90Seconds: z.nullable(z.number()),
  }),
  assistant: z.object({
    /** The active chats with an answer from the Guide, no hand-off and no operator's reply. */
    answeredAlone: z.number(),
    /** Commonest first. A reason that did not occur is left out. */
    handoffs: z.array(z.object({ reason: handoffReason, count: z.number() })),
  }),
  hasSamples: z.boolean(),
});
export type WireAnalytics = z.infer<typeof wireAnalytics>;
