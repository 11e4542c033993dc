import { sql, type RawBuilder } from 'kysely';
import type { WireCategories } from '../../../contract/product';
import type { ProductSelection, ProductsQuery } from '../../../contract/product-requests';
import { readPage, type Page } from '../../platform/database/page';
import type { ProductRow } from '../schema/product-tables';
import type { Db } from '../schema/tables';
import { catalogueRevision, idList } from './store';
import { productExpression } from './terms';

/**
 * The ids of the selected products in order, from the one after `after`. The index gives its matches
 * in that order too, so a page of a search stops as soon as it is full.
 */
export function selectedIds(
  { q = '', category, ids, except }: ProductSelection,
  { after = 0, limit = -1 }: { after?: number; limit?: number } = {},
): RawBuilder<number> {
  const isSearch = q.trim() !== '';
  const expression = productExpression(q);
  const key = sql.raw(isSearch ? 'product_index.rowid' : 'id');
  const conditions = [
    // The index uses a bound only if it is an integer, and a parameter is bound as a real.
    sql`${key} > CAST(${after} AS INTEGER)`,
    isSearch && (expression ? sql`product_index MATCH ${expression}` : sql`false`),
    category !== undefined && sql`category IS ${category || null}`,
    ids && sql`id IN ${idList(ids)}`,
    except && sql`id NOT IN ${idList(except)}`,
  ].filter(Boolean);
  const from = isSearch
    ? sql`product_index CROSS JOIN products ON id = product_index.rowid`
    : sql`products`;
  return sql`(
    SELECT id FROM ${from} WHERE ${sql.join(conditions, sql` AND `)} ORDER BY ${key} LIMIT ${limit}
  )`;
}

/** In the order in which they were added, which for a price list is its own. */
export function listProducts(
  db: Db,
  { limit, after, ...filter }: ProductsQuery,
): Promise<Page<ProductRow>> {
  const ids = selectedIds(filter, { after, limit: limit && limit + 1 });
  return readPage(
    db.selectFrom('products').selectAll().where('id', 'in', ids).orderBy('id'),
    limit,
  );
}

const listCategories = (db: Db): Promise<WireCategories> =>
  db
    .selectFrom('products')
    .select(({ fn }) => ['category as name', fn.countAll<number>().as('count')])
    .groupBy('category')
    .orderBy(({ fn }) => fn.min('id'))
    .execute();

/** Counting reads every product's index entry, so the counts are kept until the next write. */
export function createCategoryReader(db: Db): () => Promise<WireCategories> {
  let kept: { revision: number; categories: WireCategories } | undefined;
  return async () => {
    const revision = await catalogueRevision(db);
    if (kept?.revision !== revision) kept = { revision, categories: await listCategories(db) };
    return kept.categories;
  };
}
