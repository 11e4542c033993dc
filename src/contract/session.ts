import * as z from 'zod/mini';

/** The reply of `GET`, `POST` and `DELETE /api/session`. */
export const wireSession = z.object({
  /** False until the first account is made. */
  required: z.boolean(),
  operator: z.nullable(z.object({ name: z.string() })),
});
export type WireSession = z.infer<typeof wireSession>;
