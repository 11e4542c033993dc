// A simulated customer, who writes an opening and then answers whatever the assistant asks.
import { DateTime } from 'luxon';
import { z } from 'zod';
import type { WireOrderDraft } from '../../../src/contract/order';
import type { Product } from '../../../src/server/assistant/catalogue/catalogue';
import { NOW, type Say } from './local-shop';

export const scriptedOrder = z.object({
  opening: z.string(),
  answers: z.record(z.string(), z.string()),
  /** Sent once, when the order is first read back. */
  correction: z.string().optional(),
  order: z.object({
    items: z.array(z.object({ sku: z.string(), quantity: z.number() })),
    method: z.string(),
    /** So many days ahead, the next such weekday, or the next such `MM-DD`. */
    day: z.object({ in: z.number(), weekday: z.number(), date: z.string() }).partial(),
    from: z.string().nullish(),
    phone: z.string(),
    /** A part of it, in lower case. */
    address: z.string().nullish(),
  }),
});
type ScriptedOrder = z.infer<typeof scriptedOrder>;

const MAX_TURNS = 14;

function dayOf({ in: ahead, weekday, date }: ScriptedOrder['order']['day']): string | null {
  const today = DateTime.fromMillis(NOW, { zone: 'Europe/Moscow' });
  const year = Array.from({ length: 367 }, (_, days) => today.plus({ days }));
  const day = year.find(
    (one, days) =>
      days === ahead || (days > 0 && one.weekday === weekday) || one.toFormat('MM-dd') === date,
  );
  return day?.toISODate() ?? null;
}

function isAsWanted(
  stored: WireOrderDraft,
  { order }: ScriptedOrder,
  products: readonly Product[],
): boolean {
  const skuOf = (id?: string | null) => products.find((product) => product.id === id)?.sku;
  const listed = (items: { sku?: string | null; quantity: number }[]) =>
    items
      .map(({ sku, quantity }) => `${sku} ${quantity}`)
      .sort()
      .join();
  const plain = (text?: string | null) => text?.toLowerCase().replaceAll('ё', 'е');
  return (
    listed(stored.items.map(({ productId, quantity }) => ({ sku: skuOf(productId), quantity }))) ===
      listed(order.items) &&
    stored.method === order.method &&
    stored.day === dayOf(order.day) &&
    stored.from === (order.from ?? null) &&
    stored.phone === order.phone &&
    (order.address
      ? plain(stored.address)?.includes(plain(order.address)!) === true
      : stored.address === null)
  );
}

export async function placeOrder(
  say: Say,
  script: ScriptedOrder,
  products: readonly Product[],
): Promise<'right' | 'wrong' | 'not stored'> {
  let { correction } = script;
  let text: string | undefined = script.opening;
  for (let turn = 0; text !== undefined && turn < MAX_TURNS; turn++) {
    const { verdict, asks } = await say(text);
    if (verdict.kind === 'order')
      return isAsWanted(verdict.order, script, products) ? 'right' : 'wrong';
    text = asks === 'confirm' ? (correction ?? 'да') : asks && script.answers[asks];
    if (asks === 'confirm') correction = undefined;
  }
  return 'not stored';
}
