// Making and changing an order. Each runs inside its caller's write.
import { isDeepStrictEqual } from 'node:util';
import { MAX_PRICE } from '../../../contract/limits';
import type { OrderFields, WireOrder } from '../../../contract/order';
import type { NewOrder, OrderChanges, OrderPatch } from '../../../contract/order-requests';
import { endsAfterStart } from '../../../contract/order-rules';
import { sumsOf } from '../../../contract/order-sums';
import { dialableOf } from '../../../contract/phone';
import { toKopecks } from '../../../contract/product';
import { Failure } from '../../platform/http/failure';
import { keepIfSample, requireChat } from '../chats/store';
import type { Tx } from '../events';
import type { OrderRow } from '../schema/order-tables';
import type { Db } from '../schema/tables';
import { announceShop, readShopSettings } from '../settings/store';
import { fieldsEditedSince, recordEdit, type Maker } from './history';
import { completeItems } from './items';
import { REFUSALS } from './orders.text';
import { fieldsOf, publishOrder, requireOrder, toJson, toWireOrder } from './store';

const BLANK: OrderFields = {
  status: 'new',
  paid: false,
  items: [],
  deliveryPrice: null,
  method: null,
  day: null,
  from: null,
  to: null,
  address: null,
  name: null,
  phone: null,
  recipient: null,
  comment: null,
};
const FIELDS = Object.keys(BLANK) as (keyof OrderFields)[];

async function withChanges(db: Db, base: OrderFields, changes: OrderChanges): Promise<OrderFields> {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const items = changes.items ? await completeItems(db, changes.items, base.items) : base.items;
  const fields: OrderFields = { ...base, ...Object.fromEntries(given), items };
  return fields.method === 'pickup' ? { ...fields, deliveryPrice: null } : fields;
}

/** An order keeps the tariff that it first became a delivery under, or the lack of one. */
async function tariffFor(db: Db, fields: OrderFields, stored?: OrderRow) {
  const kept: WireOrder['tariff'] = stored ? toWireOrder(stored).tariff : null;
  const becomesDelivery = fields.method === 'delivery' && stored?.method !== 'delivery';
  return kept ?? (becomesDelivery ? (await readShopSettings(db)).delivery : null);
}

async function toColumns(db: Db, fields: OrderFields, stored?: OrderRow) {
  const { paid, items, deliveryPrice: named, from, to, ...plain } = fields;
  const tariff = await tariffFor(db, fields, stored);
  const { deliveryPrice, total } = sumsOf(fields, tariff);
  if (total > MAX_PRICE) throw new Failure('invalid_request', REFUSALS.tooDear);
  if (!endsAfterStart(fields)) throw new Failure('invalid_request', REFUSALS.endsEarly);
  return {
    ...plain,
    is_paid: paid ? (1 as const) : (0 as const),
    items: toJson(items),
    tariff: tariff && toJson(tariff),
    named_delivery_price: named && toKopecks(named),
    delivery_price: deliveryPrice && toKopecks(deliveryPrice),
    total: toKopecks(total),
    time_from: from,
    time_to: to,
  };
}

/** A name or phone that the request leaves out is the chat's. */
export async function addOrder(
  tx: Tx,
  { chatId, clientId, ...changes }: NewOrder,
  { author, operator, isSample }: Maker & { isSample?: boolean },
): Promise<OrderRow> {
  const orders = tx.db.selectFrom('orders').selectAll();
  const earlier = clientId && (await orders.where('client_id', '=', clientId).executeTakeFirst());
  if (earlier) return earlier;

  const chat = chatId ? await requireChat(tx.db, chatId) : undefined;
  const customer = { name: chat?.name ?? null, phone: dialableOf(chat?.phone ?? '') };
  const fields = await withChanges(tx.db, { ...BLANK, ...customer }, changes);
  const order = await tx.db
    .insertInto('orders')
    .values({
      ...(await toColumns(tx.db, fields)),
      chat_id: chat?.id,
      channel: chat?.channel,
      created_at: tx.now,
      created_by: author,
      creator_id: operator?.id,
      creator_name: operator?.name,
      client_id: clientId,
      is_sample: isSample ? 1 : 0,
      version: tx.seq,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await publishOrder(tx, order);
  if (isSample) return order;
  if (chat) await keepIfSample(tx, chat);
  await tx.raise({ type: 'order.created', order });
  return order;
}

/** An edit makes a sample the shop's own, unless it only moves the status or «Оплачен». */
export async function editOrder(
  tx: Tx,
  id: string,
  { version, ...changes }: OrderPatch,
  maker: Maker,
): Promise<OrderRow> {
  const before = await requireOrder(tx.db, id);
  const was = fieldsOf(before);
  const fields = await withChanges(tx.db, was, changes);
  const changed = FIELDS.filter((name) => !isDeepStrictEqual(fields[name], was[name]));
  // An edit repeated after a lost reply changes nothing, and so is not stale.
  if (changed.length === 0) return before;
  if (version !== undefined) {
    const theirs = await fieldsEditedSince(tx.db, before.id, version);
    if (changed.some((name) => theirs.includes(name))) throw new Failure('stale_version');
  }

  const isMark = changed.every((name) => name === 'status' || name === 'paid');
  const is_sample = isMark ? before.is_sample : 0;
  const order = await tx.db
    .updateTable('orders')
    .set({ ...(await toColumns(tx.db, fields, before)), is_sample, version: tx.seq })
    .where('id', '=', before.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  const changedIn = (all: OrderFields): Partial<OrderFields> =>
    Object.fromEntries(changed.map((name) => [name, all[name]]));
  await recordEdit(tx, order.id, { ...maker, before: changedIn(was), after: changedIn(fields) });
  await publishOrder(tx, order, before);
  if (is_sample !== before.is_sample) {
    if (order.chat_id) await keepIfSample(tx, await requireChat(tx.db, order.chat_id));
    await announceShop(tx);
  }
  if (!is_sample) await tx.raise({ type: 'order.changed', order, before });
  return order;
}
