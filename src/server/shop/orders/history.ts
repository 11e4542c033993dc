// Who changed what in an order. It also tells which edits clash.
import { sql } from 'kysely';
import type { OrderAuthor, OrderFields, WireOrderEdit } from '../../../contract/order';
import type { PageQuery } from '../../../contract/requests';
import { readPage, type Page } from '../../platform/database/page';
import type { Caller } from '../../platform/http/guard';
import type { Tx } from '../events';
import type { OrderEditRow } from '../schema/order-tables';
import type { Db } from '../schema/tables';
import { fromJson, toJson } from './store';

export interface Maker {
  author: OrderAuthor;
  /** Absent for the assistant, and where there are no accounts. */
  operator?: { id: number; name: string };
}

export const makerOf = ({ session }: Caller): Maker => ({
  author: 'operator',
  operator: session?.operator,
});

export async function recordEdit(
  tx: Tx,
  orderId: number,
  { author, operator, before, after }: Maker & Record<'before' | 'after', Partial<OrderFields>>,
): Promise<void> {
  await tx.db
    .insertInto('order_edits')
    .values({
      order_id: orderId,
      made_at: tx.now,
      author,
      author_name: operator?.name,
      before: toJson(before),
      after: toJson(after),
      version: tx.seq,
    })
    .execute();
}

export async function fieldsEditedSince(
  db: Db,
  orderId: number,
  version: number,
): Promise<string[]> {
  const { rows } = await sql<{ key: string }>`
    SELECT DISTINCT key FROM order_edits, json_each(after)
    WHERE order_id = ${orderId} AND version > ${version}
  `.execute(db);
  return rows.map(({ key }) => key);
}

/** Latest first. */
export function listEdits(
  db: Db,
  orderId: number,
  { limit, before }: PageQuery,
): Promise<Page<OrderEditRow>> {
  let query = db.selectFrom('order_edits').selectAll().where('order_id', '=', orderId);
  if (before !== undefined) query = query.where('id', '<', before);
  return readPage(query.orderBy('id', 'desc'), limit);
}

export const toWireEdit = (row: OrderEditRow): WireOrderEdit => ({
  id: String(row.id),
  madeAt: new Date(row.made_at).toISOString(),
  author: row.author,
  authorName: row.author_name,
  before: fromJson(row.before),
  after: fromJson(row.after),
});
