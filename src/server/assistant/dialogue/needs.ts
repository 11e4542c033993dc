// What an order still needs from the customer, in the order in which it is asked for.
import type { Asks } from '../../../contract/message';
import type { WireOrderDraft } from '../../../contract/order';
import type { Draft, Line } from './memory';

const isUnchosen = ({ item }: Line): boolean => item === null;
const isUncounted = ({ quantity }: Line): boolean => quantity === null;

const LACKS = {
  item: ({ lines }) => lines.length === 0,
  variant: ({ lines }) => lines.some(isUnchosen),
  quantity: ({ lines }) => lines.some(isUncounted),
  method: ({ method }) => method === null,
  when: ({ day, from, to, isAnyTime }) => day === null || (!from && !to && !isAnyTime),
  address: ({ method, address }) => method === 'delivery' && address === null,
  phone: ({ phone }) => phone === null,
  confirm: () => true,
} satisfies Record<string, (order: Draft) => boolean>;

export type Need = keyof typeof LACKS;

const DETAILS = ['method', 'when', 'address', 'phone'] as const;
export const isDetail = (need: string): boolean => DETAILS.some((detail) => detail === need);

export function needOf(order: Draft): Need {
  const lacking = (Object.keys(LACKS) as Need[]).filter((need) => LACKS[need](order));
  const turnOf = (need: Need): number =>
    need === 'confirm' ? Infinity : order.postponed.filter((one) => one === need).length;
  return lacking.reduce((first, need) => (turnOf(need) < turnOf(first) ? need : first));
}

export const asksOf = (need: Need): Asks => (need === 'variant' ? 'item' : need);

/** The line that the next question is about, and that «белые» or «15» amends. */
export const lineInHand = ({ lines }: Draft): Line | undefined =>
  lines.find(isUnchosen) ?? lines.find(isUncounted) ?? lines.at(-1);

/** Equal for two orders only if the next question about them asks the same thing. */
export function questionKeyOf(order: Draft): string {
  const need = needOf(order);
  if (need === 'variant' || need === 'quantity') return [need, lineInHand(order)?.ids].join();
  if (need === 'when') return [need, order.day ?? Boolean(order.from ?? order.to)].join();
  if (need !== 'confirm') return need;
  const lines = order.lines.map(({ item, quantity }) => [item, quantity]);
  return JSON.stringify({ ...order, lines, postponed: undefined });
}

/** With the prices that the customer was read. A line whose product is not chosen is left out. */
export function fieldsOf(order: Draft): WireOrderDraft {
  const { lines, method, day, from, to, address, phone, name, recipient, comment } = order;
  const items = lines.flatMap(({ item, quantity }) =>
    item ? { ...item, quantity: quantity ?? 1 } : [],
  );
  return { items, method, day, from, to, address, phone, recipient, comment, name };
}
