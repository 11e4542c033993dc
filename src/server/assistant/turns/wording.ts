// The assistant's stock phrases, as the owner has worded them.
import { DateTime } from 'luxon';
import { STOCK_PHRASES, type PhraseName } from '../../../contract/phrases';
import type { ShopSettings } from '../../../contract/shop-settings';
import { nextOpening } from '../../shop/settings/opening-hours';
import { orderTaken } from '../dialogue/dialogue.text';
import type { Decision, Reply } from '../engine';

const ON_WEEKDAY = [
  'в понедельник',
  'во вторник',
  'в среду',
  'в четверг',
  'в пятницу',
  'в субботу',
  'в воскресенье',
];

const phrase = ({ phrases }: ShopSettings, name: PhraseName): string =>
  phrases[name] ?? STOCK_PHRASES[name];

function dayInWords(day: DateTime, now: number): string {
  const today = DateTime.fromMillis(now, { zone: day.zone });
  if (day.hasSame(today, 'day')) return 'сегодня';
  if (day.hasSame(today.plus({ days: 1 }), 'day')) return 'завтра';
  return `${ON_WEEKDAY[day.weekday - 1]}, ${day.toFormat('d MMMM', { locale: 'ru' })},`;
}

/** Outside opening hours a promise of a person also says when the shop will answer. */
function withOpening(shop: ShopSettings, promise: string, now: number): string {
  const opens = nextOpening(shop, now);
  if (!opens) return promise;
  const when = `Ответим ${dayInWords(opens, now)} после ${opens.toFormat('H:mm')}.`;
  return [promise, phrase(shop, 'closed'), when].join(' ');
}

/** An engine knows only the stock wording of a courtesy. */
function courtesyIn(shop: ShopSettings, stock: string): string {
  const names = Object.keys(STOCK_PHRASES) as PhraseName[];
  const name = names.find((one) => STOCK_PHRASES[one] === stock);
  return name ? phrase(shop, name) : stock;
}

/** What the customer is sent. A trial's order has no number. */
export function replyFor(
  shop: ShopSettings,
  decision: Decision,
  now: number,
  orderNumber?: number,
): Reply {
  switch (decision.kind) {
    case 'answer':
      return decision;
    case 'courtesy':
      return { text: courtesyIn(shop, decision.text) };
    case 'order':
      return { text: withOpening(shop, orderTaken(orderNumber), now) };
    case 'handoff': {
      const { before, reason, after } = decision;
      const notice = withOpening(shop, phrase(shop, reason), now);
      return { ...after, text: [before, notice, after?.text].filter(Boolean).join('\n\n') };
    }
  }
}
