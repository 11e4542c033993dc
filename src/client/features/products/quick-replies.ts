import { MAX_QUERY_LENGTH } from '../../../contract/limits';
import type { Product, ProductsPort } from '../../model/ports/products';
import type { QuickReply } from '../../model/quick-reply';
import { priceText } from '../../model/price';
import { quoteText } from './products.text';

const MAX_REPLIES = 6;

function termsOf(product: Product): string {
  const { price, unit, inStock } = product;
  const cost = price === null ? quoteText.onRequest : priceText(product) + (unit ? `/${unit}` : '');
  return inStock ? cost : `${cost}, ${quoteText.outOfStock}`;
}

/** A bare `/` offers the Guide alone: the first few of thousands of products are of no use. */
export async function findProductReplies(
  products: ProductsPort,
  q: string,
  signal: AbortSignal,
): Promise<QuickReply[]> {
  if (q.trim() === '' || q.length > MAX_QUERY_LENGTH) return [];
  const { items } = await products.list({ q, limit: MAX_REPLIES }, null, signal);
  return items.map((product) => ({
    id: `product ${product.id}`,
    title: product.name,
    text: `${product.name} — ${termsOf(product)}`,
    summary: [termsOf(product), product.sku, product.photo && quoteText.withPhoto]
      .filter(Boolean)
      .join(' · '),
    isSample: product.isSample,
    ...(product.photo && {
      getPhoto: (chatId, signal) => products.copyPhoto(product.id, chatId, signal),
    }),
  }));
}
