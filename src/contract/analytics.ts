import * as z from 'zod/mini';
import { handoffReason } from './handoff';

/** The seconds are null when there were no waits to count. */
const waitFigures = z.object({
  count: z.number(),
  medianSeconds: z.nullable(z.number()),
  p90Seconds: z.nullable(z.number()),
});
export type WaitFigures = z.infer<typeof waitFigures>;

/** Orders, and their sum in roubles, paid or not. */
const takings = z.object({ count: z.number(), revenue: z.number() });
export type Takings = z.infer<typeof takings>;

/** `assistant` is the part of them that it took. */
const sales = z.extend(takings, { assistant: takings });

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
  /** Customers' waits for a first reply, anyone's, around the clock. */
  firstReply: waitFigures,
  /** The same waits, by who ended them. */
  replyTime: z.object({
    assistant: waitFigures,
    /** Less the time that the shop was shut. */
    people: waitFigures,
    /** People's replies that are left out, because the shop was shut for the whole wait. */
    outsideHours: z.number(),
    /** False until the owner sets them: the shop then counts as always open. */
    hasHours: z.boolean(),
  }),
  /** The customers who wait for a person now, whatever the period. */
  waiting: z.extend(waitFigures, { longestSeconds: z.nullable(z.number()) }),
  operators: z.array(
    z.object({
      /** Both are null for the work done before there were accounts. */
      id: z.nullable(z.string()),
      name: z.nullable(z.string()),
      isRemoved: z.boolean(),
      chats: z.number(),
      replies: z.number(),
      replyTime: waitFigures,
      orders: takings,
    }),
  ),
  /** Made in the period. Cancelled ones and samples are counted only under those names. */
  orders: z.extend(sales, {
    cancelled: takings,
    samples: z.number(),
    /** Every day of the period, oldest first. */
    days: z.array(z.extend(sales, { day: z.string() })),
    /** Highest revenue first. Null is for the orders that came with no chat. */
    channels: z.array(z.extend(sales, { channel: z.nullable(z.string()) })),
  }),
  assistant: z.object({
    /** The active chats with an assistant's answer, no hand-off, no operator's reply and no wait now. */
    answeredAlone: z.number(),
    /** Commonest first. A reason that did not occur is left out. */
    handoffs: z.array(z.object({ reason: handoffReason, count: z.number() })),
  }),
  hasSamples: z.boolean(),
});
export type WireAnalytics = z.infer<typeof wireAnalytics>;
