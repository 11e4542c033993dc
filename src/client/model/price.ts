import { MAX_PRICE } from '../../contract/limits';
import { readSum, roubles, typedOf } from '../../contract/money';
import type { Product } from './ports/products';
import { PRICE_WORDS } from './price.text';

type Price = Pick<Product, 'price' | 'priceFrom'>;

const { from, onRequest } = PRICE_WORDS;

const worded = ({ price, priceFrom }: Price, figure: (sum: number) => string): string =>
  price === null ? onRequest : `${priceFrom ? `${from} ` : ''}${figure(price)}`;

/** «1 500 ₽», «от 1 500 ₽» or «по запросу». */
export const priceText = (price: Price): string => worded(price, roubles);

/** The same, as it stands in a field. */
export const typedPrice = (price: Price): string => worded(price, typedOf);

const TYPED = new RegExp(`^(${from})?(.*?)(?:₽|р|руб)?\\.?$`);

/** Null unless the text is one of those three kinds. */
export function readPrice(typed: string): Price | null {
  const plain = typed.trim().toLowerCase();
  if (plain === onRequest) return { price: null, priceFrom: false };
  const [, prefix, figure = ''] = TYPED.exec(plain) ?? [];
  const price = readSum(figure, MAX_PRICE);
  return price === null ? null : { price, priceFrom: prefix !== undefined };
}
