// The assistant's stock phrases, as the owner has worded them.
import { DateTime } from 'luxon';
import type { HandoffReason } from '../../../contract/handoff';
import { STOCK_PHRASES, type PhraseName } from '../../../contract/phrases';
import type { ShopSettings } from '../../../contract/shop-settings';
import { nextOpening } from '../../shop/settings/opening-hours';
import type { Verdict } from '../engine';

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

/** Outside opening hours it also says when the shop will answer. */
export function handoffNotice(shop: ShopSettings, reason: HandoffReason, now: number): string {
  const opens = nextOpening(shop, now);
  if (!opens) return phrase(shop, reason);
  const when = `Ответим ${dayInWords(opens, now)} после ${opens.toFormat('H:mm')}.`;
  return [phrase(shop, reason), phrase(shop, 'closed'), when].join(' ');
}

/** What the customer is sent for a verdict. An engine knows only the stock wording of a courtesy. */
export function replyFor(shop: ShopSettings, verdict: Verdict, now: number): string {
  if (verdict.kind === 'handoff') return handoffNotice(shop, verdict.reason, now);
  if (verdict.kind === 'answer') return verdict.text;
  const names = Object.keys(STOCK_PHRASES) as PhraseName[];
  const name = names.find((one) => STOCK_PHRASES[one] === verdict.text);
  return name ? phrase(shop, name) : verdict.text;
}
