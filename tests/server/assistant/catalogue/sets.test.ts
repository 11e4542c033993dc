import { scoreSelling, type SellingReply } from '../../../bench/assistant/selling';
import { measureShop, TUNED_SHOPS } from '../../../bench/assistant/shops';
import { PRODUCTS } from './shop';

test.each(TUNED_SHOPS)('keeps its figures on the tuned set %s', async (set) => {
  const { precision, answered, heldBack, orders } = await measureShop(set);

  expect(precision[0] / precision[1]).toBeGreaterThanOrEqual(0.95);
  expect(answered[0] / answered[1]).toBeGreaterThanOrEqual(0.8);
  expect(heldBack[0] / heldBack[1]).toBeGreaterThanOrEqual(0.9);
  expect(orders).not.toContain('wrong');
  expect(orders.filter((one) => one === 'right').length / orders.length).toBeGreaterThan(0.9);
});

test.each<[string, SellingReply, number]>([
  ['the price', { text: 'Свеча — 90 ₽', products: ['candle'], isWaiting: false }, 1],
  ['a price that ends alike', { text: 'Свеча — 190 ₽', products: ['candle'], isWaiting: false }, 0],
  [
    'another product too',
    { text: '90 ₽, 480 ₽', products: ['candle', 'lily'], isWaiting: false },
    0,
  ],
  ['a hand-off', { text: '', products: [], isWaiting: true }, 0],
])('the scorer counts %s', async (_, reply, right) => {
  const products = PRODUCTS.map((product) => ({ ...product, sku: product.id }));
  const { answered } = await scoreSelling(
    products,
    [{ turns: ['свеча'], kind: 'price', skus: ['candle'] }],
    () => reply,
  );
  expect(answered).toEqual([right, 1]);
});
