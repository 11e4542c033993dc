// Changes to one product, each of which reaches the pages as that product.
import type { ProductFields } from '../../../contract/product';
import type { NewProduct, ProductChanges, ProductPatch } from '../../../contract/product-requests';
import { Failure } from '../../platform/http/failure';
import type { Tx } from '../events';
import type { ProductRow } from '../schema/product-tables';
import type { Db } from '../schema/tables';
import { announceShop } from '../settings/store';
import { requireOwnerlessPhoto } from './photos';
import {
  fieldsOf,
  raiseRevision,
  requireProduct,
  requireWithinLimit,
  toDraft,
  toWireProduct,
} from './store';

export const BLANK: Omit<ProductFields, 'name' | 'price'> = {
  priceFrom: false,
  sku: null,
  unit: null,
  category: null,
  inStock: true,
  description: null,
};

const hasOwnProducts = async (db: Db): Promise<boolean> =>
  !!(await db
    .selectFrom('products')
    .select('id')
    .where('is_sample', '=', 0)
    .limit(1)
    .executeTakeFirst());

async function announce(tx: Tx, row: ProductRow): Promise<ProductRow> {
  await raiseRevision(tx);
  tx.announce(String(row.id), { kind: 'product', product: toWireProduct(row) });
  return row;
}

export async function addProduct(tx: Tx, request: NewProduct): Promise<ProductRow> {
  const { clientId = null, photoId = null, ...fields } = request;
  const products = tx.db.selectFrom('products').select('id');
  const earlier = await products.where('client_id', '=', clientId).executeTakeFirst();
  // Only the reply to the earlier try was lost, and the form may have changed since.
  if (earlier) return editProduct(tx, String(earlier.id), { ...fields, photoId });

  await requireOwnerlessPhoto(tx.db, photoId);
  const isFirst = !(await hasOwnProducts(tx.db));
  const draft = toDraft({ ...BLANK, ...fields });
  const row = await tx.db
    .insertInto('products')
    .values({ ...draft, photo_id: photoId, client_id: clientId, version: tx.seq })
    .returningAll()
    .executeTakeFirstOrThrow();
  await requireWithinLimit(tx.db);
  if (isFirst) await announceShop(tx);
  return announce(tx, row);
}

/** An edit makes a sample the shop's own, unless it only moves the stock switch. */
export async function editProduct(tx: Tx, id: string, patch: ProductPatch): Promise<ProductRow> {
  const { was = {}, ...changes } = patch;
  const stored = await requireProduct(tx.db, id);
  const before = { ...fieldsOf(stored), photoId: stored.photo_id };
  const changed = (Object.keys(changes) as (keyof ProductChanges)[]).filter(
    (name) => changes[name] !== before[name],
  );
  // An edit repeated after a lost reply changes nothing, and so is not stale.
  if (changed.length === 0) return stored;
  if (changed.some((name) => was[name] !== undefined && was[name] !== before[name])) {
    throw new Failure('stale_version');
  }

  const { photoId, ...fields } = { ...before, ...changes };
  if (changed.includes('photoId')) await requireOwnerlessPhoto(tx.db, photoId);
  const is_sample = changed.every((name) => name === 'inStock') ? stored.is_sample : 0;
  const row = await tx.db
    .updateTable('products')
    .set({ ...toDraft(fields), photo_id: photoId, is_sample, version: tx.seq })
    .where('id', '=', stored.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  if (is_sample !== stored.is_sample) {
    await requireWithinLimit(tx.db);
    await announceShop(tx);
  }
  return announce(tx, row);
}

export async function removeProduct(tx: Tx, id: string): Promise<ProductRow> {
  const row = await requireProduct(tx.db, id);
  await tx.db.deleteFrom('products').where('id', '=', row.id).execute();
  await raiseRevision(tx);
  tx.announce(id, { kind: 'product.deleted', id });
  if (row.is_sample || !(await hasOwnProducts(tx.db))) await announceShop(tx);
  return row;
}
