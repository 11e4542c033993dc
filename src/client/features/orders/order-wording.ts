// An order in words: for its row, its history, and the customer.
import type { OrderFields } from '../../../contract/order';
import { lineSum } from '../../../contract/order-sums';
import { FIELD_NAMES, lineOf, METHOD_NAMES, STATUS_NAMES } from '../../../contract/order-words';
import { roubles } from '../../../contract/money';
import { spacedPhone } from '../../../contract/phone';
import type { Order, OrderEdit } from '../../model/ports/orders';
import { formText, orderText as text } from './orders.text';

/** A day has no time zone, so it is read and written in the same one. */
const dayIn = (day: string, format: Intl.DateTimeFormatOptions): string =>
  new Date(day).toLocaleDateString('ru', { ...format, timeZone: 'UTC' });

/** «воскресенье, 7 марта 2027 г.» */
export const fullDay = (day: string): string => dayIn(day, { dateStyle: 'full' });

/** «7 марта», with the year unless it is that of `today`. */
export const briefDay = (day: string, today: string = day): string =>
  dayIn(day, {
    day: 'numeric',
    month: 'long',
    year: day.slice(0, 4) === today.slice(0, 4) ? undefined : 'numeric',
  });

export function hoursOf({ from, to }: Pick<Order, 'from' | 'to'>): string {
  if (from && to && from !== to) return `${from}–${to}`;
  return from ?? (to ? `${text.until} ${to}` : '');
}

export const whenOf = (order: Order, today?: string): string =>
  [order.day && briefDay(order.day, today), hoursOf(order)].filter(Boolean).join(', ');

/** What a total leaves out or takes in besides the goods. */
export function deliveryNote({ deliveryPrice }: Pick<Order, 'deliveryPrice'>): string {
  if (deliveryPrice === null) return text.withoutDelivery;
  return deliveryPrice > 0 ? text.withDelivery(deliveryPrice) : '';
}

function deliveryLine({ method, deliveryPrice }: Order): string {
  if (method === 'pickup') return METHOD_NAMES.pickup;
  if (deliveryPrice === null) return `${METHOD_NAMES.delivery} — ${text.priceToFollow}`;
  if (deliveryPrice > 0) return `${METHOD_NAMES.delivery} — ${roubles(deliveryPrice)}`;
  return method ? `${METHOD_NAMES.delivery} — ${text.free}` : '';
}

const labelled = (label: string, value: string | null): string | null =>
  value && `${label}: ${value}`;

/** For the customer. The comment is left out, since it may be meant for the shop alone. */
export const summaryOf = (order: Order): string =>
  [
    text.title(order.number) +
      (order.status === 'cancelled' ? ` ${STATUS_NAMES.cancelled.toLowerCase()}` : ''),
    ...order.items.map((item) => `${lineOf(item)} — ${roubles(lineSum(item))}`),
    deliveryLine(order),
    `${text.total}: ${roubles(order.total)}` +
      (order.deliveryPrice === null ? ` ${text.withoutDelivery}` : '') +
      (order.paid ? `, ${text.paid}` : ''),
    labelled(text.when, whenOf(order)),
    order.method !== 'pickup' && labelled(FIELD_NAMES.address, order.address),
    labelled(FIELD_NAMES.recipient, order.recipient),
    labelled(FIELD_NAMES.phone, order.phone && spacedPhone(order.phone)),
  ]
    .filter(Boolean)
    .join('\n');

const VALUES: { [Name in keyof OrderFields]?: (value: NonNullable<OrderFields[Name]>) => string } =
  {
    status: (status) => STATUS_NAMES[status],
    paid: (paid) => (paid ? text.yes : text.no),
    items: (items) =>
      items.map((item) => `${lineOf(item)} ${text.each} ${roubles(item.price)}`).join('; '),
    deliveryPrice: roubles,
    method: (method) => METHOD_NAMES[method],
    day: (day) => dayIn(day, { dateStyle: 'short' }),
    phone: spacedPhone,
  };

function valueOf<Name extends keyof OrderFields>(name: Name, fields: Partial<OrderFields>): string {
  const value: OrderFields[Name] | undefined = fields[name];
  if (value == null) return name === 'deliveryPrice' ? formText.tariffPrice : formText.nothing;
  return VALUES[name]?.(value) ?? String(value);
}

/** A line for each changed field, and one for all whose values were erased. */
export function linesOfEdit({ before, after }: OrderEdit): string[] {
  const names = Object.keys(after) as (keyof OrderFields)[];
  const erased = names.filter((name) => before[name] === null && after[name] === null);
  const lines = names
    .filter((name) => !erased.includes(name))
    .map((name) => `${FIELD_NAMES[name]}: ${valueOf(name, before)} → ${valueOf(name, after)}`);
  if (erased.length === 0) return lines;
  return [...lines, `${erased.map((name) => FIELD_NAMES[name]).join(', ')}: ${formText.blanked}`];
}
