import { sql } from 'kysely';
import { MAX_PRODUCTS } from '../../../contract/limits';
import {
  toKopecks,
  toRoubles,
  type ProductFields,
  type WireProduct,
} from '../../../contract/product';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import type { ProductRow } from '../schema/product-tables';
import type { Db } from '../schema/tables';
import { announceShop } from '../settings/store';
import { productTerms } from './terms';

export const fieldsOf = (row: ProductRow): ProductFields => ({
  name: row.name,
  price: row.price === null ? null : toRoubles(row.price),
  priceFrom: row.is_price_from === 1,
  sku: row.sku,
  unit: row.unit,
  category: row.category,
  inStock: row.in_stock === 1,
  description: row.description,
});

export function toWireProduct(row: ProductRow): WireProduct {
  const url = `/api/files/${row.photo_id}`;
  return {
    id: String(row.id),
    ...fieldsOf(row),
    photo:
      row.photo_id === null
        ? null
        : { id: row.photo_id, url, thumbnailUrl: `${url}?variant=thumbnail` },
    isSample: row.is_sample === 1,
    position: row.id,
    version: row.version,
  };
}

const COLUMNS = [
  'name',
  'price',
  'is_price_from',
  'sku',
  'unit',
  'category',
  'in_stock',
  'description',
  'terms',
  'photo_id',
  'is_sample',
] as const;

/** A product to store. With an `id` it replaces that product, or brings it back. */
type ProductDraft = Pick<ProductRow, (typeof COLUMNS)[number]> & { id?: number };

/** The product that `fields` describe: a new one, or `stored`, which is then no longer a sample. */
export const toDraft = (fields: ProductFields, stored?: ProductRow): ProductDraft => ({
  id: stored?.id,
  name: fields.name,
  price: fields.price === null ? null : toKopecks(fields.price),
  is_price_from: fields.priceFrom && fields.price !== null ? 1 : 0,
  sku: fields.sku,
  unit: fields.unit,
  category: fields.category,
  in_stock: fields.inStock ? 1 : 0,
  description: fields.description,
  terms: productTerms(fields),
  photo_id: stored?.photo_id ?? null,
  is_sample: 0,
});

/** One parameter however many ids. */
export const idList = (ids: readonly number[]) =>
  sql<number>`(SELECT value FROM json_each(${JSON.stringify(ids)}))`;

export const findProducts = (db: Db, ids: readonly number[]): Promise<ProductRow[]> =>
  db.selectFrom('products').selectAll().where('id', 'in', idList(ids)).orderBy('id').execute();

export async function requireProduct(db: Db, id: string): Promise<ProductRow> {
  const [row] = await findProducts(db, [Number(id)]);
  if (!row || String(row.id) !== id) throw new Failure('product_not_found');
  return row;
}

/** Samples too. For a worker: a full catalogue is too much for the thread that answers requests. */
export const readAllProducts = (db: Db): Promise<ProductRow[]> =>
  db.selectFrom('products').selectAll().orderBy('id').execute();

/** Equal for two moments only if the catalogue is the same. */
export async function catalogueRevision(db: Db): Promise<number> {
  return (await db.selectFrom('catalogue').select('revision').executeTakeFirstOrThrow()).revision;
}

/** Every write to `products` calls this, and announces something, which uses up its number. */
export async function raiseRevision(tx: Tx): Promise<void> {
  await tx.db.updateTable('catalogue').set({ revision: tx.seq }).execute();
}

/** Samples take no place from the shop's own products. Call after the write, to undo it. */
export async function requireWithinLimit(db: Db): Promise<void> {
  const { rows } = await sql<{ own: number }>`
    SELECT (SELECT count(*) FROM products) - (SELECT count(*) FROM products WHERE is_sample = 1) AS own
  `.execute(db);
  if (rows[0]!.own > MAX_PRODUCTS) throw new Failure('catalogue_full');
}

/**
 * Tells pages to fetch the catalogue anew. A worker's write reaches no socket, so the server calls
 * this again once the worker has committed.
 */
export async function announceCatalogue(tx: Tx): Promise<void> {
  tx.announce('catalogue', { kind: 'catalogue', revision: await catalogueRevision(tx.db) });
  await announceShop(tx);
}

/**
 * Removes and stores any number of products, as one change. New ones are listed in the order given.
 * Thousands take a second or so: do that in a worker, while `journal.hold` queues other writes.
 */
export async function writeProducts(
  tx: Tx,
  { save = [], remove = [] }: { save?: readonly ProductDraft[]; remove?: readonly number[] },
): Promise<void> {
  await tx.db.deleteFrom('products').where('id', 'in', idList(remove)).execute();
  const rows = save.map((draft) => [draft.id ?? null, ...COLUMNS.map((name) => draft[name])]);
  // One statement, because the index writes a segment for each.
  await sql`
    INSERT INTO products (version, id, ${sql.raw(COLUMNS.join(', '))})
    SELECT ${tx.seq}, value ->> 0, ${sql.raw(COLUMNS.map((_, at) => `value ->> ${at + 1}`).join(', '))}
    FROM json_each(${JSON.stringify(rows)}) WHERE true
    ON CONFLICT (id) DO UPDATE SET version = excluded.version,
      ${sql.raw(COLUMNS.map((name) => `${name} = excluded.${name}`).join(', '))}
  `.execute(tx.db);
  await requireWithinLimit(tx.db);
  await raiseRevision(tx);
  await announceCatalogue(tx);
}
