// Takes a customer out of their orders. The goods, the sums, the day and who did what all stay.
import { sql } from 'kysely';
import type { Tx } from '../events';
import type { OrderRow } from '../schema/order-tables';
import { recordEdit, type Maker } from './history';
import { publishOrder } from './store';

const NOBODY = { name: null, phone: null, address: null, recipient: null, comment: null };

const blanked = (column: string) =>
  sql<string>`json_replace(${sql.ref(column)}, ${sql.join(
    Object.keys(NOBODY).map((name) => sql`${`$.${name}`}, NULL`),
  )})`;

export async function eraseCustomerOf(tx: Tx, before: OrderRow, maker: Maker): Promise<OrderRow> {
  await tx.db
    .updateTable('order_edits')
    .set({ before: blanked('before'), after: blanked('after') })
    .where('order_id', '=', before.id)
    .execute();
  // So that a form which was open meanwhile does not quietly bring the details back.
  await recordEdit(tx, before.id, { ...maker, before: NOBODY, after: NOBODY });
  const order = await tx.db
    .updateTable('orders')
    .set({ ...NOBODY, chat_id: null, is_erased: 1, version: tx.seq })
    .where('id', '=', before.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  await publishOrder(tx, order, before);
  return order;
}

/** Erases the customer from one of the chat's orders. False if none was left. */
export async function eraseFromNextOrder(tx: Tx, chatId: string, maker: Maker): Promise<boolean> {
  const orders = tx.db.selectFrom('orders').selectAll().where('chat_id', '=', chatId);
  const order = await orders.limit(1).executeTakeFirst();
  if (order) await eraseCustomerOf(tx, order, maker);
  return order !== undefined;
}
