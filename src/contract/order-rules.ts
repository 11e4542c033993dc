// What both the server and the order form hold an order to.
import type { OrderFields } from './order';

export const MAX_ORDER_ITEMS = 100;
export const MAX_QUANTITY = 100_000;
/** Of an address or a recipient. */
export const MAX_ORDER_LINE_LENGTH = 500;
export const MAX_ORDER_COMMENT_LENGTH = 2_000;
export const MAX_EXPORTED_ORDERS = 50_000;

/** In place of a day, it asks for the orders that have none. */
export const NO_DAY = 'none';

/** The years in which an order's `position` is exact. */
export const isOrderDay = (day: string): boolean => /^20\d\d-\d\d-\d\d$/.test(day);

export const isQuantity = (value: number): boolean =>
  value > 0 && value <= MAX_QUANTITY && Number(value.toFixed(3)) === value;

/** «00:00» ends the day. */
export const endsAfterStart = ({ from, to }: Pick<OrderFields, 'from' | 'to'>): boolean =>
  !from || !to || from <= to || to === '00:00';

/** Other lists come newest first. */
export const isInTimeOrder = ({ day, status }: { day?: string; status?: string }): boolean =>
  day !== undefined || status !== undefined;
