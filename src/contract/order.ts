// Money is roubles. Days are `YYYY-MM-DD` and times `HH:MM`, on the shop's clock.
import * as z from 'zod/mini';

export const ORDER_STATUSES = ['new', 'confirmed', 'ready', 'done', 'cancelled'] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export const ORDER_METHODS = ['delivery', 'pickup'] as const;
export type OrderMethod = (typeof ORDER_METHODS)[number];

const author = z.enum(['operator', 'assistant']);
export type OrderAuthor = z.infer<typeof author>;

const item = z.object({
  /** The product may have been changed or deleted since. */
  productId: z.optional(z.string()),
  name: z.string(),
  price: z.number(),
  quantity: z.number(),
  unit: z.optional(z.string()),
});
export type OrderItem = z.infer<typeof item>;

const textOrNone = z.nullable(z.string());

const fields = z.object({
  status: z.enum(ORDER_STATUSES),
  paid: z.boolean(),
  items: z.array(item),
  /** Null for a delivery whose price nobody has named. */
  deliveryPrice: z.nullable(z.number()),
  method: z.nullable(z.enum(ORDER_METHODS)),
  day: textOrNone,
  from: textOrNone,
  to: textOrNone,
  address: textOrNone,
  name: textOrNone,
  phone: textOrNone,
  recipient: textOrNone,
  comment: textOrNone,
});
/** What a person can change. Here `deliveryPrice` is the one they named, and null is the tariff's. */
export type OrderFields = z.infer<typeof fields>;

const tariff = z.nullable(z.object({ price: z.number(), freeFrom: z.optional(z.number()) }));

export const wireOrder = z.extend(fields, {
  id: z.string(),
  number: z.number(),
  chatId: textOrNone,
  total: z.number(),
  /** The shop's delivery terms when the order became a delivery. */
  tariff,
  /** Whether a person named `deliveryPrice`, which then no longer follows the tariff. */
  isDeliveryPriceNamed: z.boolean(),
  createdAt: z.string(),
  createdBy: author,
  /** Null for the assistant, and where there are no accounts. */
  creatorName: textOrNone,
  isErased: z.boolean(),
  isSample: z.boolean(),
  /** Unique, and grows with the day and time that it is due. */
  position: z.number(),
  version: z.number(),
});
export type WireOrder = z.infer<typeof wireOrder>;

/** One save. Erasing a customer leaves null on both sides of their details. */
export const wireOrderEdit = z.object({
  id: z.string(),
  madeAt: z.string(),
  author,
  authorName: textOrNone,
  before: z.partial(fields),
  after: z.partial(fields),
});
export type WireOrderEdit = z.infer<typeof wireOrderEdit>;

/** `GET /api/orders/overview`. Cancelled orders count nowhere. */
export const wireOrdersOverview = z.object({
  today: z.string(),
  tomorrow: z.string(),
  /** How long today still lasts. */
  msToMidnight: z.number(),
  timezone: z.string(),
  /** What a new delivery would be priced by. */
  tariff,
  counts: z.object({
    new: z.number(),
    today: z.number(),
    tomorrow: z.number(),
    /** Not yet done. */
    undated: z.number(),
  }),
  /** Of the day that was asked for, or else of today. */
  sum: z.object({ day: z.string(), count: z.number(), total: z.number(), unpaid: z.number() }),
});
export type WireOrdersOverview = z.infer<typeof wireOrdersOverview>;

/** `GET /api/chats/{id}/customer`: what the chat itself does not say. */
export const wireCustomer = z.object({
  username: textOrNone,
  /** The latest chats with the same phone. */
  otherChats: z.array(z.object({ id: z.string(), name: z.string(), channel: z.string() })),
});
export type WireCustomer = z.infer<typeof wireCustomer>;

/** `GET /api/chats/{id}/order-draft`: what the conversation says. A price may be a person's to name. */
export const wireOrderDraft = z.extend(
  z.omit(fields, { status: true, paid: true, deliveryPrice: true }),
  { items: z.array(z.extend(item, { price: z.nullable(z.number()) })) },
);
export type WireOrderDraft = z.infer<typeof wireOrderDraft>;
