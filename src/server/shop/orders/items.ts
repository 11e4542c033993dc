import type { OrderItem } from '../../../contract/order';
import type { ItemRequest } from '../../../contract/order-requests';
import { Failure } from '../../platform/http/failure';
import { fieldsOf, findProducts } from '../products/store';
import type { Db } from '../schema/tables';
import { REFUSALS } from './orders.text';

/** Where a line's name, price and unit come from when the request leaves them out. */
type Source = Pick<OrderItem, 'name' | 'unit'> & { price: number | null };

async function readCatalogue(db: Db, requests: ItemRequest[]): Promise<Map<string, Source>> {
  const ids = requests.map(({ productId }) => Number(productId)).filter(Number.isSafeInteger);
  const products = await findProducts(db, ids);
  return new Map(
    products.map((row) => {
      const { name, price, priceFrom, unit } = fieldsOf(row);
      return [String(row.id), { name, price: priceFrom ? null : price, unit: unit ?? undefined }];
    }),
  );
}

/**
 * Fills in each line. A product that the order already has stays as the order has it, whatever has
 * happened to the catalogue.
 */
export async function completeItems(
  db: Db,
  requests: ItemRequest[],
  kept: readonly OrderItem[],
): Promise<OrderItem[]> {
  const catalogue = await readCatalogue(db, requests);
  const unmatched = [...kept];

  function sourceOf(productId: string): Source | undefined {
    // One product may stand on several lines, each at its own price.
    const at = unmatched.findIndex((item) => item.productId === productId);
    if (at !== -1) return unmatched.splice(at, 1)[0];
    return kept.find((item) => item.productId === productId) ?? catalogue.get(productId);
  }

  return requests.map(({ productId, quantity, ...given }, index) => {
    const source = productId ? sourceOf(productId) : undefined;
    const name = given.name ?? source?.name;
    const price = given.price ?? source?.price ?? null;
    if (name === undefined || price === null) {
      if (source) throw new Failure('price_needed', REFUSALS.noPrice(source.name));
      if (productId) throw new Failure('product_not_found');
      throw new Failure('invalid_request', REFUSALS.bareLine(index + 1));
    }
    const unit = given.unit === undefined ? source?.unit : given.unit;
    return { ...(productId && { productId }), name, price, quantity, ...(unit && { unit }) };
  });
}
