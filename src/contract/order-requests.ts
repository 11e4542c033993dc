// What the orders' routes accept. See `requests.ts` for how errors are worded.
import * as z from 'zod/mini';
import {
  figure,
  MAX_ENTRY_ID_LENGTH,
  MAX_NAME_LENGTH,
  MAX_PRICE,
  MAX_PRODUCT_LABEL_LENGTH,
  MAX_PRODUCT_NAME_LENGTH,
  MAX_QUERY_LENGTH,
} from './limits';
import { ORDER_METHODS, ORDER_STATUSES } from './order';
import {
  isOrderDay,
  isQuantity,
  MAX_ORDER_COMMENT_LENGTH,
  MAX_ORDER_ITEMS,
  MAX_ORDER_LINE_LENGTH,
  MAX_QUANTITY,
  NO_DAY,
} from './order-rules';
import { dialableOf } from './phone';
import { textOrNone } from './product-requests';
import {
  entityVersion,
  flag,
  idUpTo,
  moneyWithin,
  notBlank,
  pageQuery,
  string,
  text,
} from './requests';
import { time } from './shop-requests';

const id = idUpTo(MAX_ENTRY_ID_LENGTH);
const price = moneyWithin(0, MAX_PRICE);
const status = z.enum(ORDER_STATUSES, `должно быть одним из: ${ORDER_STATUSES.join(', ')}`);

const DAY = 'должно быть датой ГГГГ-ММ-ДД с 2000 по 2099 год';
const day = z.iso.date(DAY).check(z.refine(isOrderDay, DAY));

const QUANTITY = `должно быть числом больше 0 и не больше ${figure(MAX_QUANTITY)}, не точнее тысячной`;

/** Without a `productId` it needs a name and a price. */
const item = z.object(
  {
    productId: z.nullish(id),
    name: z.optional(text(MAX_PRODUCT_NAME_LENGTH).check(z.trim(), notBlank)),
    price: z.nullish(price),
    quantity: z.number(QUANTITY).check(z.refine(isQuantity, QUANTITY)),
    unit: z.optional(textOrNone(MAX_PRODUCT_LABEL_LENGTH)),
  },
  'должно быть объектом',
);
export type ItemRequest = z.infer<typeof item>;

const items = z
  .array(item, 'должно быть списком позиций')
  .check(
    z.minLength(1, 'должно содержать хотя бы одну позицию'),
    z.maxLength(MAX_ORDER_ITEMS, `не должно содержать больше ${MAX_ORDER_ITEMS} позиций`),
  );

const phone = textOrNone(MAX_NAME_LENGTH).check(
  z.refine(
    (typed) => typed === null || dialableOf(typed) !== null,
    'должно быть номером вида +7 900 123-45-67',
  ),
  z.overwrite<string | null>((typed) => typed && (dialableOf(typed) ?? typed)),
);

const changes = z.partial(
  z.object({
    status,
    paid: flag,
    items,
    /** Null leaves it to the shop's tariff. */
    deliveryPrice: z.nullable(price),
    method: z.nullable(z.enum(ORDER_METHODS, 'должно быть delivery или pickup')),
    day: z.nullable(day),
    from: z.nullable(time),
    to: z.nullable(time),
    address: textOrNone(MAX_ORDER_LINE_LENGTH),
    name: textOrNone(MAX_NAME_LENGTH),
    phone,
    recipient: textOrNone(MAX_ORDER_LINE_LENGTH),
    comment: textOrNone(MAX_ORDER_COMMENT_LENGTH),
  }),
);
export type OrderChanges = z.infer<typeof changes>;

export const newOrder = z.extend(changes, {
  items,
  chatId: z.nullish(id),
  /** A repeat with the same one changes nothing, and gets the same order. */
  clientId: z.optional(id),
});
export type NewOrder = z.infer<typeof newOrder>;

export const orderPatch = z.extend(changes, {
  /** Of the copy that the edit was made on. It is refused if one of its fields has changed since. */
  version: entityVersion,
});
export type OrderPatch = z.infer<typeof orderPatch>;

export const orderParams = z.object({ id: string });

const dayOr = (...words: string[]) =>
  z.optional(
    string.check(z.refine((typed) => words.includes(typed) || day.safeParse(typed).success, DAY)),
  );

export const orderFilter = z.object({
  day: dayOr(NO_DAY, 'today', 'tomorrow'),
  status: z.optional(status),
  chatId: z.optional(id),
  q: z.optional(text(MAX_QUERY_LENGTH)),
  limit: pageQuery.shape.limit,
});

const CURSOR = 'должно быть взято из заголовка Link предыдущей страницы';

export const ordersQuery = z.extend(orderFilter, {
  after: z.optional(z.pipe(string.check(z.regex(/^\d{1,16}$/, CURSOR)), z.transform(Number))),
});
export type OrdersQuery = z.infer<typeof ordersQuery>;

export const overviewQuery = z.object({ day: dayOr('today', 'tomorrow') });
