// A half-written order in the browser's storage, where it outlasts a reload.
import * as z from 'zod/mini';
import { readJson } from '../../../../browser/storage';
import { wireOrder } from '../../../../contract/order';
import { changesOf, type Edit } from '../../../model/editor.machine';
import type { DraftsPort } from '../../../model/ports/browser';
import type { Order } from '../../../model/ports/orders';
import type { OrderDraft } from './order-draft';

const text = z.string();
const { chatId, method, items } = wireOrder.shape;

const draft = z.object({
  chatId,
  method,
  items: z.array(z.extend(items.def.element, { price: text, quantity: text })),
  deliveryPrice: text,
  day: text,
  from: text,
  to: text,
  address: text,
  name: text,
  phone: text,
  recipient: text,
  comment: text,
});

const keptOrder = z.object({
  order: z.partial(wireOrder),
  edit: z.object({ id: text, version: z.nullable(z.number()), opened: draft, fields: draft }),
});

interface KeptOrder {
  order: Partial<Order>;
  /** Its id makes one order of a save that is repeated after the reload. */
  edit: Edit<OrderDraft>;
}

/** The chat that the form stands beside, or null on «Заказы». */
export type Place = string | null;

export const readKept = (drafts: DraftsPort, place: Place): KeptOrder | null =>
  readJson(place === null ? drafts.readSheetOrder() : drafts.readOrder(place), keptOrder);

/** Without an edit, or with nothing changed in it, what was kept is removed. */
export function keep(
  drafts: DraftsPort,
  place: Place,
  order: Partial<Order>,
  edit?: Edit<OrderDraft>,
): void {
  let kept = '';
  if (edit && Object.keys(changesOf(edit)).length > 0) {
    const { id, version, opened, fields } = edit;
    kept = JSON.stringify({ order, edit: { id, version, opened, fields } } satisfies KeptOrder);
  }
  if (place === null) drafts.writeSheetOrder(order.chatId ?? '', kept);
  else drafts.writeOrder(place, kept);
}
