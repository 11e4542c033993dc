// What the assistant says of goods. Every figure here is a product's own, or a sum made of them.
import { roubles } from '../../../contract/money';
import { lineSum, sumsOf } from '../../../contract/order-sums';
import { amountOf } from '../../../contract/order-words';
import type { Product } from './catalogue';
import type { Degree } from './grammar';

const MAX_LISTED = 7;
const EXAMPLES = 5;

export const SAID = {
  yes: 'Да, есть.',
  absent: 'В нашем каталоге такого не нашлось.',
  guess: 'Возможно, вы имеете в виду:',
  substitutes: 'Есть похожее:',
  overBudget: 'За эту сумму такого нет. Ближе всего:',
  atLimit: ({ by, sign }: Degree): string =>
    `Такого же, но ${{ size: ['поменьше', 'побольше'], price: ['подешевле', 'подороже'] }[by][Number(sign > 0)]}, у нас нет.`,
};

export const EXPLANATION = {
  found: 'Цены и наличие взяты из каталога.',
  counted: 'Цены взяты из каталога, сумма посчитана по ним.',
  absent: (words: readonly string[]): string =>
    words.length > 0
      ? `В каталоге нет товара со словами: ${words.slice(0, 5).join(', ')}.`
      : 'В каталоге нет подходящего товара.',
};

export const perUnit = (unit: string | null): string =>
  !unit || /^шт/i.test(unit)
    ? ''
    : ` за ${unit.replace(/\.$/, '').replace(/^(\p{L}{3,})а$/u, '$1у')}`;
const from = ({ priceFrom }: Product): string => (priceFrom ? 'от ' : '');

function lineOf(product: Product, quantity: number | null): string {
  const { name, price, unit, inStock } = product;
  if (!inStock) return `${name} — сейчас нет в наличии`;
  if (price === null) return `${name} — цена по запросу`;
  if (quantity === null) return `${name} — ${from(product)}${roubles(price)}${perUnit(unit)}`;
  const sum = roubles(lineSum({ price, quantity }));
  // Only an abbreviation reads well after any number: «3 кг», but not «3 пара».
  const isShort = /^\p{L}{1,2}[.²]?$/u.test(unit ?? 'шт');
  const amount = amountOf({ quantity, unit: isShort ? (unit ?? undefined) : undefined });
  const each = `${from(product)}${roubles(price)}${isShort ? '' : perUnit(unit)}`;
  return `${name}: ${amount} × ${each} = ${from(product)}${sum}`;
}

/** Those that a reply names: what is in stock, and of a long list a few across its prices. */
export function listed(products: readonly Product[]): Product[] {
  const inStock = products.filter((product) => product.inStock);
  const some = inStock.length > 0 ? inStock : products;
  if (some.length <= MAX_LISTED) return [...some];
  const sorted = some.toSorted(
    (one, other) => (one.price ?? Number.MAX_VALUE) - (other.price ?? Number.MAX_VALUE),
  );
  return Array.from(
    { length: EXAMPLES },
    (_, step) => sorted[Math.round((step * (sorted.length - 1)) / (EXAMPLES - 1))]!,
  );
}

function rangeOf(products: readonly Product[]): string {
  const prices = products.flatMap(({ price }) => price ?? []);
  const isComparable =
    prices.length > 0 && products.every(({ unit }) => perUnit(unit) === perUnit(products[0]!.unit));
  if (!isComparable) return 'Есть разные варианты';
  const [least, most] = [Math.min, Math.max].map((pick) =>
    prices.reduce((one, other) => pick(one, other)),
  ) as [number, number];
  const isOpen = products.some(({ price, priceFrom }) => priceFrom || price === null);
  const span = isOpen
    ? `от ${roubles(least)}`
    : least === most
      ? `по ${roubles(least)}`
      : `от ${roubles(least).slice(0, -2)} до ${roubles(most)}`;
  return `Есть разные, ${span}${perUnit(products[0]!.unit)}`;
}

export function describe(products: readonly Product[], quantity: number | null = null): string {
  const named = listed(products);
  const lines = named.map((product) => lineOf(product, quantity));
  if (lines.length < 2) return lines.map((line) => `${line}.`).join('');
  const list = lines.map((line) => `• ${line}`).join('\n');
  const inStock = products.filter((product) => product.inStock);
  return inStock.length > named.length ? `${rangeOf(inStock)}. Например:\n${list}` : list;
}

export const totalOf = (items: readonly { price: number; quantity: number }[]): string =>
  `Вместе — ${roubles(sumsOf({ items, method: 'pickup', deliveryPrice: null }, null).total)}.`;

const MAX_NEAR = 4;

/** Names what comes near only if that is a short list. */
export const absenceOf = (near: readonly Product[]): string =>
  near.length > 0 && near.length <= MAX_NEAR
    ? `${SAID.absent} ${SAID.substitutes}\n${describe(near)}`
    : SAID.absent;

const MAX_CATEGORIES = 12;

/** A price list is too long to send, so it is told by its sections, or else by examples. */
export function overviewOf(products: readonly Product[]): string {
  const categories = [
    ...new Set(products.flatMap(({ inStock, category }) => (inStock && category) || [])),
  ];
  const sections =
    categories.slice(0, MAX_CATEGORIES).join(', ') +
    (categories.length > MAX_CATEGORIES ? ' и другое' : '');
  const range = categories.length > 1 ? `У нас есть: ${sections}.` : describe(products);
  return `${range}\nНапишите, что вас интересует, и я назову цены.`;
}
