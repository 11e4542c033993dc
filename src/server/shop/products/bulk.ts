// One change to a selection of products. The preview and the write share their SQL. Samples stay
// samples, so that «+10%» on everything does not put invented goods on sale.
import { sql, type RawBuilder } from 'kysely';
import { MAX_PRICE } from '../../../contract/limits';
import { toKopecks, type WireBulkPreview } from '../../../contract/product';
import type { BulkChange, BulkRequest } from '../../../contract/product-requests';
import { writeOnce } from '../database';
import type { Tx } from '../events';
import type { Db } from '../schema/tables';
import { selectedIds } from './list';
import { announceCatalogue, catalogueRevision, raiseRevision, toWireProduct } from './store';

const EXAMPLES = 8;
const HUNDREDTHS_OF_PERCENT = 10_000;

interface Plan {
  /** The columns as they would be. */
  next: {
    price: RawBuilder<number | null>;
    is_price_from: RawBuilder<0 | 1>;
    in_stock: RawBuilder<0 | 1>;
  };
  isSkipped: RawBuilder<boolean>;
  isChanged: RawBuilder<boolean>;
}

const whole = (value: number) => sql<never>`CAST(${value} AS INTEGER)`;

function planOf(change: BulkChange): Plan {
  const same: Plan['next'] = {
    price: sql`price`,
    is_price_from: sql`is_price_from`,
    in_stock: sql`in_stock`,
  };
  const setting = (columns: Partial<Plan['next']>, isSkipped = sql<boolean>`false`): Plan => {
    const next = { ...same, ...columns };
    const differs = sql`(${sql.join(Object.values(next))}) IS NOT (${sql.join(Object.values(same))})`;
    return { next, isSkipped, isChanged: sql`(NOT ${isSkipped} AND ${differs})` };
  };
  const repricing = (price: RawBuilder<number>): Plan =>
    setting({ price }, sql`(price IS NULL OR ${price} NOT BETWEEN 1 AND ${toKopecks(MAX_PRICE)})`);

  switch (change.type) {
    case 'stock':
      return setting({ in_stock: whole(Number(change.inStock)) });
    case 'set':
      return setting({ price: whole(toKopecks(change.price)), is_price_from: whole(0) });
    case 'add':
      return repricing(sql`(price + ${whole(toKopecks(change.sum))})`);
    case 'percent': {
      // In whole numbers, so that half a step always rounds up.
      const factor = whole(HUNDREDTHS_OF_PERCENT + Math.round(change.percent * 100));
      const step = toKopecks(change.roundTo ?? 0.01);
      const divisor = whole(step * HUNDREDTHS_OF_PERCENT);
      return repricing(sql`((price * ${factor} + ${divisor} / 2) / ${divisor} * ${whole(step)})`);
    }
    case 'delete':
      return { ...setting({}), isChanged: sql`true` };
  }
}

export async function previewBulk(
  db: Db,
  { selection, change }: BulkRequest,
): Promise<WireBulkPreview> {
  // First, so that a write between these reads makes the preview stale rather than wrong.
  const revision = await catalogueRevision(db);
  const { next, isChanged, isSkipped } = planOf(change);
  const selected = db.selectFrom('products').where('id', 'in', selectedIds(selection));
  const counts = await selected
    .select(({ fn }) => [
      fn.countAll<number>().as('selected'),
      fn.countAll<number>().filterWhere(isChanged).as('changed'),
      fn.countAll<number>().filterWhere(isSkipped).as('skipped'),
    ])
    .executeTakeFirstOrThrow();
  const rows = await selected
    .selectAll()
    .select([next.price.as('price2'), next.is_price_from.as('from2'), next.in_stock.as('stock2')])
    .where(isChanged)
    .orderBy('id')
    .limit(EXAMPLES)
    .execute();
  const examples = rows.map(({ price2, from2, stock2, ...row }) => ({
    before: toWireProduct(row),
    after:
      change.type === 'delete'
        ? null
        : toWireProduct({ ...row, price: price2, is_price_from: from2, in_stock: stock2 }),
  }));
  return { revision, ...counts, examples };
}

async function applyBulk(tx: Tx, { selection, change }: BulkRequest): Promise<number> {
  const { next, isChanged } = planOf(change);
  const isTouched = sql<boolean>`id IN ${selectedIds(selection)} AND ${isChanged}`;
  const write =
    change.type === 'delete'
      ? tx.db.deleteFrom('products').where(isTouched)
      : tx.db
          .updateTable('products')
          .set({ ...next, version: tx.seq })
          .where(isTouched);
  const { numAffectedRows } = await tx.db.executeQuery(write.compile());
  await raiseRevision(tx);
  await announceCatalogue(tx);
  return Number(numAffectedRows);
}

/** The worker's side. It resolves to the number of products changed. */
export const bulkTasks = ({ dataDir }: { dataDir: string }) => ({
  apply: ({ now, ...request }: BulkRequest & { now: number }): Promise<number> =>
    writeOnce(dataDir, now, (tx) => applyBulk(tx, request)),
});
export type BulkTasks = ReturnType<typeof bulkTasks>;
