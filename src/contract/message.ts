import * as z from 'zod/mini';
import { wireAttachment } from './attachment';

export const author = z.enum(['customer', 'assistant', 'operator']);
export type Author = z.infer<typeof author>;

export const deliveryStatus = z.enum(['queued', 'sent', 'delivered', 'read', 'failed', 'unknown']);
export type DeliveryStatus = z.infer<typeof deliveryStatus>;

/** What a question of the assistant's asks for. */
export const asks = z.enum([
  'choice',
  'item',
  'quantity',
  'method',
  'when',
  'address',
  'phone',
  'name',
  'comment',
  'confirm',
]);
export type Asks = z.infer<typeof asks>;

/** The message that another one answers, as it read at that time. */
export const quote = z.object({
  /** Absent if the inbox does not hold that message. */
  messageId: z.optional(z.string()),
  author: z.optional(author),
  /** The words that were picked, the beginning of its text, or else what it carries: «Фото». */
  content: z.string(),
  /** Of its first photo. */
  thumbnailUrl: z.optional(z.string()),
});
export type Quote = z.infer<typeof quote>;

/** What brought the customer: an advertisement, a post, or a link with a label of the shop's. */
export const origin = z.object({
  kind: z.enum(['ad', 'post', 'link']),
  detail: z.optional(z.string()),
  url: z.optional(z.string()),
});
export type Origin = z.infer<typeof origin>;

export const wireMessage = z.object({
  id: z.string(),
  chatId: z.string(),
  content: z.string(),
  role: z.enum(['USER', 'BOT']),
  timestamp: z.string(),
  /** When the customer sent it, by the messenger's clock. `timestamp` is when it arrived. */
  sentAt: z.optional(z.string()),
  author,
  /** The account that wrote an operator's message, if accounts were in use, and its name then. */
  authorId: z.optional(z.string()),
  authorName: z.optional(z.string()),
  /** On the shop's, if it was written in the messenger itself. An `automatic` one is no reply. */
  external: z.optional(z.enum(['person', 'automatic'])),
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
  /** Ids of the products that the assistant presents as what was asked for. */
  products: z.optional(z.array(z.string())),
  /** Labels that the customer may press, or type. */
  choices: z.optional(z.array(z.string())),
  asks: z.optional(asks),
  attachments: z.array(wireAttachment),
  quote: z.optional(quote),
  /** All that it holds is somebody else's, named if the messenger names them. */
  forwarded: z.optional(z.object({ from: z.optional(z.string()) })),
  origin: z.optional(origin),
  /** Shared by the messages that were sent as one album. */
  album: z.optional(z.string()),
  /** The customer's reactions to it. */
  reactions: z.optional(z.array(z.string())),
  /** It has been deleted in the messenger. */
  isDeleted: z.optional(z.boolean()),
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
