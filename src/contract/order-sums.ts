// An order's arithmetic, for the server that stores it and the form that shows it beforehand.
// It takes and gives roubles, and counts in whole kopecks.
import type { OrderFields, OrderItem, WireOrder } from './order';
import { toKopecks, toRoubles } from './product';

type Line = Pick<OrderItem, 'price' | 'quantity'>;

/** Half a kopeck rounds up. A price times a quantity's thousandths may pass 2^53. */
const kopecksOf = ({ price, quantity }: Line): number =>
  Number((BigInt(toKopecks(price)) * BigInt(Math.round(quantity * 1000)) + 500n) / 1000n);

export const lineSum = (line: Line): number => toRoubles(kopecksOf(line));

/** A `deliveryPrice` that a person named outranks the tariff. A pickup has none. */
export function sumsOf(
  order: Pick<OrderFields, 'method' | 'deliveryPrice'> & { items: readonly Line[] },
  tariff: WireOrder['tariff'],
): Pick<WireOrder, 'deliveryPrice' | 'total'> {
  const goods = order.items.reduce((sum, line) => sum + kopecksOf(line), 0);
  const isFree = tariff?.freeFrom !== undefined && goods >= toKopecks(tariff.freeFrom);
  const deliveryPrice =
    order.method === 'delivery'
      ? (order.deliveryPrice ?? (isFree ? 0 : (tariff?.price ?? null)))
      : order.method === 'pickup'
        ? 0
        : (order.deliveryPrice ?? 0);
  return { deliveryPrice, total: toRoubles(goods + toKopecks(deliveryPrice ?? 0)) };
}
