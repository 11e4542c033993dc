import * as z from 'zod/mini';

/** The body of every 4xx and 5xx reply: a stable code and a Russian sentence. */
export const wireFailure = z.object({
  error: z.string(),
  message: z.string(),
  /** On `connection_refused`: which kind of cure the sentence gives. */
  reason: z.optional(z.string()),
});
export type WireFailure = z.infer<typeof wireFailure>;
