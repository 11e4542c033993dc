import * as z from 'zod/mini';

/** The body of every 4xx and 5xx reply: a stable code and a Russian sentence. */
export const wireFailure = z.object({ error: z.string(), message: z.string() });
export type WireFailure = z.infer<typeof wireFailure>;
