import * as z from 'zod/mini';

/** An owner may also change the shop's settings and erase chats. */
export const role = z.enum(['owner', 'operator']);
export type Role = z.infer<typeof role>;

export const wireOperator = z.object({ id: z.string(), name: z.string(), role });
export type WireOperator = z.infer<typeof wireOperator>;

/** The reply of `GET`, `POST` and `DELETE /api/session`. */
export const wireSession = z.object({
  /** False until the first account is made. */
  required: z.boolean(),
  operator: z.nullable(wireOperator),
});
export type WireSession = z.infer<typeof wireSession>;
