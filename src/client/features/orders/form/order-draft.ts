// An order as it stands in the form's fields, and how that is checked and saved.
import { MAX_PRICE } from '../../../../contract/limits';
import type { OrderFields, OrderItem } from '../../../../contract/order';
import { endsAfterStart, isOrderDay, isQuantity } from '../../../../contract/order-rules';
import { dialableOf } from '../../../../contract/phone';
import { changesOf, isSame, type Edit, type Form } from '../../../model/editor.machine';
import { refusalCodeOf } from '../../../model/failure';
import { readSum, typedOf } from '../../../../contract/money';
import { spacedPhone } from '../../../../contract/phone';
import type { Order, OrdersPort, ToldOrder } from '../../../model/ports/orders';
import type { Product } from '../../../model/ports/products';

export interface Line extends Pick<OrderItem, 'productId' | 'name' | 'unit'> {
  price: string;
  quantity: string;
}

type Typed = 'day' | 'from' | 'to' | 'address' | 'name' | 'phone' | 'recipient' | 'comment';

export interface OrderDraft extends Record<Typed, string>, Pick<Order, 'chatId' | 'method'> {
  items: Line[];
  /** Empty leaves it to the tariff. */
  deliveryPrice: string;
}

/** All of an order, or whatever is known of a new one. */
export const draftOf = (order: Partial<Omit<Order, 'items'> & ToldOrder>): OrderDraft => ({
  chatId: order.chatId ?? null,
  items: (order.items ?? []).map(({ productId, name, unit, price, quantity }) => ({
    productId,
    name,
    unit,
    price: typedOf(price ?? undefined),
    quantity: typedOf(quantity),
  })),
  method: order.method === undefined ? 'delivery' : order.method,
  deliveryPrice: order.isDeliveryPriceNamed ? typedOf(order.deliveryPrice ?? undefined) : '',
  day: order.day ?? '',
  from: order.from ?? '',
  to: order.to ?? '',
  address: order.address ?? '',
  name: order.name ?? '',
  phone: spacedPhone(order.phone ?? ''),
  recipient: order.recipient ?? '',
  comment: order.comment ?? '',
});

/** For each field that a conversation may fill, the others whose typed value it could spoil. */
const FILLABLE = {
  items: [],
  method: ['address', 'deliveryPrice'],
  day: [],
  from: ['to'],
  to: ['from'],
  address: [],
  name: [],
  phone: [],
  recipient: [],
  comment: [],
} satisfies Record<keyof ToldOrder, (keyof OrderDraft)[]>;

/** What the conversation adds to a form, leaving alone all that the operator has changed. */
export function additionsTo(edit: Edit<OrderDraft>, told: ToldOrder): Partial<OrderDraft> {
  const [typed, heard] = [changesOf(edit), draftOf(told)];
  const names = (Object.keys(FILLABLE) as (keyof ToldOrder)[]).filter(
    (name) =>
      told[name] !== null &&
      !isSame(heard[name], edit.fields[name]) &&
      ![name, ...FILLABLE[name]].some((one) => one in typed),
  );
  return Object.fromEntries(names.map((name) => [name, heard[name]]));
}

export const freeLine = (name: string): Line => ({ name, price: '', quantity: '1' });

/** A price that is only the lowest is left for the operator to name. */
export const productLine = ({ id, name, unit, price, priceFrom }: Product): Line => ({
  productId: id,
  name,
  unit: unit ?? undefined,
  price: price === null || priceFrom ? '' : typedOf(price),
  quantity: '1',
});

export const readMoney = (typed: string): number | null => readSum(typed, MAX_PRICE);

export function readQuantity(typed: string): number | null {
  const plain = typed.replace(/\s/g, '').replace(',', '.');
  return /^\d+(\.\d+)?$/.test(plain) && isQuantity(Number(plain)) ? Number(plain) : null;
}

/** Null until its price and quantity are figures. */
export function itemOf({ productId, name, unit, ...typed }: Line): OrderItem | null {
  const [price, quantity] = [readMoney(typed.price), readQuantity(typed.quantity)];
  if (price === null || quantity === null) return null;
  return { productId, name: name.trim(), price, quantity, unit };
}

const orNone = (typed: string): string | null => typed.trim() || null;

export const fieldsOf = (draft: OrderDraft): Omit<OrderFields, 'status' | 'paid'> => ({
  items: draft.items.flatMap((line) => itemOf(line) ?? []),
  method: draft.method,
  deliveryPrice: draft.method === 'pickup' ? null : readMoney(draft.deliveryPrice),
  day: orNone(draft.day),
  from: orNone(draft.from),
  to: orNone(draft.to),
  address: orNone(draft.address),
  name: orNone(draft.name),
  phone: dialableOf(draft.phone),
  recipient: orNone(draft.recipient),
  comment: orNone(draft.comment),
});

/** Which of the fields that may stay empty hold something wrong. */
export const faultsOf = (draft: OrderDraft) => ({
  deliveryPrice:
    draft.method !== 'pickup' &&
    draft.deliveryPrice.trim() !== '' &&
    readMoney(draft.deliveryPrice) === null,
  day: draft.day !== '' && !isOrderDay(draft.day),
  to: !endsAfterStart(draft),
  phone: draft.phone.trim() !== '' && dialableOf(draft.phone) === null,
});

const NEW = 'form ';
export const idOfNew = (random: string): string => NEW + random;

export const orderForm = (orders: OrdersPort): Form<OrderDraft, Order> => ({
  isValid: (draft) =>
    draft.items.length > 0 &&
    draft.items.every((line) => itemOf(line)?.name) &&
    !Object.values(faultsOf(draft)).includes(true),

  async save(edit) {
    const fields = fieldsOf(edit.fields);
    const { chatId } = edit.fields;
    const made = edit.id.startsWith(NEW)
      ? await orders.add({ ...fields, chatId, clientId: edit.id })
      : null;
    // They differ if only the reply to an earlier try was lost, and the form has changed since.
    if (made && isSame(fieldsOf(draftOf(made)), fields)) return { kind: 'saved', saved: made };

    const id = made?.id ?? edit.id;
    const edited = changesOf(edit);
    const changes = Object.entries(fields).filter(([name]) => made || name in edited);
    try {
      const patch = { ...Object.fromEntries(changes), version: edit.version ?? 0 };
      return { kind: 'saved', saved: await orders.change(id, patch) };
    } catch (error) {
      if (refusalCodeOf(error) !== 'stale_version') throw error;
      const theirs = await orders.read(id);
      return { kind: 'stale', theirs: draftOf(theirs), version: theirs.version };
    }
  },
});
