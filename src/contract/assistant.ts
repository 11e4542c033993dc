import * as z from 'zod/mini';
import { handoffReason } from './handoff';

/** `POST /api/assistant/preview`. */
export const wirePreview = z.object({
  decision: z.enum(['answer', 'handoff']),
  /** What the customer would be sent. */
  text: z.string(),
  /** Guide ids, best first. An answer with none is a courtesy, such as a greeting. */
  sources: z.array(z.string()),
  candidates: z.array(z.string()),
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

/** `GET /api/assistant/conflicts`: two entries on one subject that disagree. */
export const wireConflict = z.object({
  kind: z.enum(['hours', 'price']),
  /** Each entry's id and the words that disagree. The one the assistant follows comes first. */
  entries: z.array(z.object({ id: z.string(), statement: z.string() })),
});
export type WireConflict = z.infer<typeof wireConflict>;
