// Amends an order by what the customer has told, and holds the result to the shop's data as it is
// now: the stock, the prices, the schedule and the delivery price.
import { DateTime } from 'luxon';
import { MAX_PRICE } from '../../../contract/limits';
import { newOrder } from '../../../contract/order-requests';
import { endsAfterStart } from '../../../contract/order-rules';
import { sumsOf } from '../../../contract/order-sums';
import { nextOpening, openSpanOn } from '../../shop/settings/opening-hours';
import { datedReplacing } from '../builtin/dated-records';
import { opensText } from '../details/details.text';
import { REMARK } from './dialogue.text';
import type { Amendment, Situation } from './dialogue.types';
import type { Draft, DraftDetails } from './memory';
import { stocked } from './lines';
import { lineInHand, fieldsOf } from './needs';

const NO_TIME = { from: null, to: null, isAnyTime: false };

export const blankDraft = (phone: string | null): Draft => ({
  ...NO_TIME,
  lines: [],
  postponed: [],
  method: null,
  day: null,
  address: null,
  phone,
  name: null,
  recipient: null,
  comment: null,
  sums: null,
});

/** Drops a day or a time that has passed, or at which the shop is closed. */
function inOpeningHours(
  { shop, now, question }: Situation,
  order: Draft,
  remarks: string[],
): Draft {
  if (order.day === null) return order;
  const refuse = (remark: string, dropped: Partial<Draft>): Draft => {
    remarks.push(remark);
    return { ...order, ...dropped };
  };
  const at = (time: string): DateTime =>
    DateTime.fromISO(`${order.day}T${time}`, { zone: now.zone });
  const day = at('00:00');
  if (day < now.startOf('day')) return refuse(REMARK.dayPassed, { day: null });
  const dated = datedReplacing(question, 'settings:hours', [order.day]);
  if (dated.length > 0)
    return refuse(dated.map(({ body }) => body).join('\n'), { hasOwnHours: true });

  const span = openSpanOn(shop, day);
  const times = [order.from, order.to].flatMap((time) =>
    time && time !== '00:00' ? at(time) : [],
  );
  // The hours of the day before may run past midnight.
  const isOpen = (time: DateTime): boolean =>
    [span, openSpanOn(shop, day.minus({ days: 1 }))].some(
      (one) => one && one.opens <= time.toMillis() && time.toMillis() <= one.closes,
    );
  if (times.length === 0 && order.from) times.push(day);
  const fits = times.length > 0 && times.every(isOpen);
  if (!fits && (!span || span.closes <= now.toMillis())) {
    const opens = nextOpening(shop, day.endOf('day').toMillis());
    const closed = span ? REMARK.closedToday : REMARK.dayOff;
    return refuse(opens ? `${closed} ${opensText(opens, now)}` : closed, { day: null });
  }
  if (span && !fits && times.length > 0) {
    const clock = (time: number): string =>
      DateTime.fromMillis(time, { zone: now.zone }).toFormat('H:mm');
    return refuse(REMARK.closedThen(clock(span.opens), clock(span.closes)), NO_TIME);
  }
  return times.length > 0 && times.at(-1)! < now ? refuse(REMARK.timePassed, NO_TIME) : order;
}

function sumsFor({ shop, question }: Situation, order: Draft): Draft['sums'] {
  const request = fieldsOf(order);
  const items = request.items.flatMap(({ price, quantity }) =>
    price == null ? [] : { price, quantity },
  );
  if (items.length < order.lines.length || !newOrder.safeParse(request).success) return null;
  // A dated record says in prose what the settings would say in figures.
  const days = order.day ? [order.day] : [];
  if (order.method === 'delivery' && datedReplacing(question, 'settings:delivery', days).length > 0)
    return null;
  const sums = sumsOf({ items, method: order.method, deliveryPrice: null }, shop.delivery);
  return sums.total <= MAX_PRICE ? sums : null;
}

export function review(situation: Situation, draft: Draft): Amendment {
  const remarks: string[] = [];
  const lines = draft.lines.flatMap((line) => stocked(situation.catalogue, line, remarks) ?? []);
  const timed = inOpeningHours(situation, { ...draft, lines }, remarks);
  const order = { ...timed, sums: sumsFor(situation, timed) };
  return { order, remarks, goods: lineInHand(order)?.subject ?? null };
}

/** A new time replaces the whole of the old one. */
export function withDetails(order: Draft, details: Partial<DraftDetails>): Draft {
  const given = Object.fromEntries(Object.entries(details).filter(([, value]) => value != null));
  const next: Draft = { ...order, ...((details.from ?? details.to) && NO_TIME), ...given };
  if (!endsAfterStart(next)) next.to = null;
  if (next.method === 'pickup') next.address = null;
  return next;
}
