import * as z from 'zod/mini';
import { handoffReason } from './handoff';
import { asks } from './message';

/** `POST /api/assistant/preview`. */
export const wirePreview = z.object({
  decision: z.enum(['answer', 'handoff']),
  /** What the customer would be sent. */
  text: z.string(),
  /** Guide ids, best first. A courtesy has none, nor has an answer from the shop's data. */
  sources: z.array(z.string()),
  candidates: z.array(z.string()),
  products: z.array(z.string()),
  choices: z.array(z.string()),
  asks: z.nullable(asks),
  /** What the team would be left of an unfinished order. */
  gathered: z.optional(z.string()),
  /** With this reply a real chat would have had its order stored. */
  tookOrder: z.boolean(),
  reason: z.nullable(handoffReason),
  engine: z.enum(['builtin', 'model']),
  /** A Russian sentence on why it decided so. */
  explanation: z.string(),
});
export type WirePreview = z.infer<typeof wirePreview>;

/** `GET /api/assistant/unanswered`: like questions that the Guide did not cover, commonest first. */
export const wireUnanswered = z.object({
  id: z.string(),
  question: z.string(),
  /** A few other wordings of it. */
  variants: z.array(z.string()),
  count: z.number(),
  last_asked_at: z.string(),
});
export type WireUnanswered = z.infer<typeof wireUnanswered>;

/** An entry, a setting or a product, and its words that matter here. */
export const wireStatement = z.object({ id: z.string(), statement: z.string() });
export type WireStatement = z.infer<typeof wireStatement>;

/** `GET /api/assistant/conflicts/all`: an entry that disagrees with another, or with the shop's data. */
export const wireConflict = z.object({
  /** The same until the figures of either side change. */
  id: z.string(),
  /** `answer` is two examples with one question. */
  kind: z.enum(['hours', 'price', 'answer']),
  /** The side that the assistant follows comes first. */
  entries: z.array(wireStatement),
});
export type WireConflict = z.infer<typeof wireConflict>;

/** `GET /api/assistant/conflicts`: only two entries whose figures disagree. */
export const wireFigureConflict = z.extend(wireConflict, { kind: z.enum(['hours', 'price']) });
export type WireFigureConflict = z.infer<typeof wireFigureConflict>;
