import * as z from 'zod/mini';

const entry = {
  id: z.string(),
  is_sample: z.boolean(),
  /** The order in which entries were added. */
  position: z.number(),
  /** Grows with every change. An edit that names an older one is refused. */
  version: z.number(),
};

export const wireRecord = z.object({
  ...entry,
  title: z.string(),
  content: z.string(),
  tags: z.array(z.string()),
  /** The first and last day of a dated record, as `YYYY-MM-DD`; null on an ordinary one. */
  valid_from: z.nullable(z.string()),
  valid_to: z.nullable(z.string()),
  /** The ids of the entries and settings that a dated record stands in for on its days. */
  replaces: z.array(z.string()),
});
export type WireRecord = z.infer<typeof wireRecord>;

export const wireExample = z.object({
  ...entry,
  category: z.string(),
  query: z.string(),
  response: z.string(),
});
export type WireExample = z.infer<typeof wireExample>;
