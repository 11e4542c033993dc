import { sql } from 'kysely';
import type { OrderFields, OrderItem, WireOrder } from '../../../contract/order';
import { toKopecks, toRoubles } from '../../../contract/product';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import type { OrderRow } from '../schema/order-tables';
import type { Db } from '../schema/tables';
import { termsOf } from '../search/terms';

const MONEY = ['price', 'freeFrom', 'deliveryPrice'];

const converting =
  (convert: (sum: number) => number) =>
  (name: string, value: unknown): unknown =>
    MONEY.includes(name) && typeof value === 'number' ? convert(value) : value;

/** Stored JSON holds kopecks. */
export const toJson = (value: object): string => JSON.stringify(value, converting(toKopecks));
export const fromJson = <Value>(json: string): Value =>
  JSON.parse(json, converting(toRoubles)) as Value;

export const fieldsOf = (row: OrderRow): OrderFields => ({
  status: row.status,
  paid: row.is_paid === 1,
  items: fromJson<OrderItem[]>(row.items),
  deliveryPrice: row.named_delivery_price && toRoubles(row.named_delivery_price),
  method: row.method,
  day: row.day,
  from: row.time_from,
  to: row.time_to,
  address: row.address,
  name: row.name,
  phone: row.phone,
  recipient: row.recipient,
  comment: row.comment,
});

export const toWireOrder = (row: OrderRow): WireOrder => ({
  id: String(row.id),
  number: row.id,
  chatId: row.chat_id,
  ...fieldsOf(row),
  deliveryPrice: row.delivery_price && toRoubles(row.delivery_price),
  total: toRoubles(row.total),
  tariff: row.tariff === null ? null : fromJson(row.tariff),
  isDeliveryPriceNamed: row.named_delivery_price !== null,
  createdAt: new Date(row.created_at).toISOString(),
  createdBy: row.created_by,
  creatorName: row.creator_name,
  isErased: row.is_erased === 1,
  isSample: row.is_sample === 1,
  position: row.position,
  version: row.version,
});

export async function requireOrder(db: Db, id: string): Promise<OrderRow> {
  const orders = db.selectFrom('orders').selectAll();
  const row = await orders.where('id', '=', Number(id) || 0).executeTakeFirst();
  if (!row || String(row.id) !== id) throw new Failure('order_not_found');
  return row;
}

/** The bars keep the digits of neighbouring fields from reading as one phone. */
function searchedText(row: OrderRow): string {
  const { name, phone, address, recipient, comment, items } = fieldsOf(row);
  const goods = items.map((item) => item.name);
  return [row.id, name, phone, address, recipient, comment, ...goods].join('|');
}

const unindex = (tx: Tx, id: number): Promise<unknown> =>
  sql`DELETE FROM order_index WHERE rowid = CAST(${id} AS INTEGER)`.execute(tx.db);

const announce = (tx: Tx, id: number): void =>
  tx.announce(String(id), { kind: 'order', id: String(id) });

/** Every write to an order ends with this, which keeps the search and the pages in step. */
export async function publishOrder(tx: Tx, row: OrderRow, before?: OrderRow): Promise<void> {
  announce(tx, row.id);
  const text = searchedText(row);
  if (before && searchedText(before) === text) return;
  if (before) await unindex(tx, row.id);
  await sql`INSERT INTO order_index (rowid, terms)
    VALUES (CAST(${row.id} AS INTEGER), ${termsOf(text)})`.execute(tx.db);
}

export async function removeSampleOrders(tx: Tx): Promise<void> {
  const samples = tx.db.deleteFrom('orders').where(sql<boolean>`is_sample = 1`);
  for (const { id } of await samples.returning('id').execute()) {
    await unindex(tx, id);
    announce(tx, id);
  }
}
