import * as z from 'zod/mini';

export const attachmentKind = z.enum(['image', 'voice', 'file', 'location', 'contact', 'other']);
export type AttachmentKind = z.infer<typeof attachmentKind>;

/** Whatever a message carries besides its text. */
export const wireAttachment = z.object({
  id: z.string(),
  kind: attachmentKind,
  /** What it is, in Russian: «Фото», «Видео», «Стикер». */
  label: z.string(),
  /** `pending` while the server fetches it; `unavailable` if it never will, for the reason in `detail`. */
  state: z.enum(['pending', 'ready', 'unavailable']),
  /** A file's name, a contact's name and phone, a place's address, or why there is no file. */
  detail: z.optional(z.string()),
  /** The file, on this server. */
  url: z.optional(z.string()),
  size: z.optional(z.number()),
  image: z.optional(z.object({ thumbnailUrl: z.string(), width: z.number(), height: z.number() })),
  /** A `file` that a browser may be able to play. */
  isVideo: z.optional(z.boolean()),
  /** The customer's edit has taken it out of its message. */
  isReplaced: z.optional(z.boolean()),
  location: z.optional(z.object({ latitude: z.number(), longitude: z.number() })),
});
export type WireAttachment = z.infer<typeof wireAttachment>;
