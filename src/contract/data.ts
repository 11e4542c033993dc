import * as z from 'zod/mini';

/** The reply of `GET /api/data`. Times are ISO 8601. */
export const wireData = z.object({
  bytes: z.object({
    database: z.number(),
    files: z.number(),
    backups: z.number(),
    free: z.number(),
  }),
  dailyBackup: z.object({
    /** Only the environment turns it off. */
    enabled: z.boolean(),
    /** The newest one on disk. */
    last: z.nullable(z.object({ at: z.string(), bytes: z.number() })),
    /** The latest attempt, if it failed. `cause` is a Russian sentence. */
    failure: z.nullable(z.object({ at: z.string(), cause: z.string() })),
  }),
});
export type WireData = z.infer<typeof wireData>;

/** A backup that was asked for, to be downloaded once. */
export const wireBackup = z.object({ id: z.string(), state: z.enum(['preparing', 'ready']) });
export type WireBackup = z.infer<typeof wireBackup>;
