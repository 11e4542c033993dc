import * as z from 'zod/mini';
import { wireAttachment } from './attachment';

export const author = z.enum(['customer', 'assistant', 'operator']);
export type Author = z.infer<typeof author>;

export const deliveryStatus = z.enum(['queued', 'sent', 'delivered', 'read', 'failed', 'unknown']);
export type DeliveryStatus = z.infer<typeof deliveryStatus>;

export const wireMessage = z.object({
  id: z.string(),
  chatId: z.string(),
  content: z.string(),
  role: z.enum(['USER', 'BOT']),
  timestamp: z.string(),
  author,
  /** The account that wrote an operator's message, if accounts were in use, and its name then. */
  authorId: z.optional(z.string()),
  authorName: z.optional(z.string()),
  /** Only on outgoing messages. */
  status: z.optional(deliveryStatus),
  /** Why it is `failed` or `unknown`, in Russian. */
  statusReason: z.optional(z.string()),
  /** A `failed` or `unknown` reply that an operator has chosen to leave so. */
  isDismissed: z.optional(z.boolean()),
  /** What a message said before each edit, oldest first. */
  earlierContents: z.optional(z.array(z.string())),
  /** Ids of the Guide entries that an assistant's answer came from. */
  sources: z.array(z.string()),
  attachments: z.array(wireAttachment),
  /** The `clientId` an operator's message was sent with. */
  clientId: z.optional(z.string()),
  /** For the team alone: an operator's note, or a line that says who took or handed over the chat. */
  internal: z.optional(z.enum(['note', 'handover'])),
  /** The order of arrival. */
  position: z.number(),
  /** Grows with every change, so of two copies of a message the newer is known. */
  version: z.number(),
});
export type WireMessage = z.infer<typeof wireMessage>;
