import type { Product } from '../../../../src/server/assistant/catalogue/catalogue';
import { aLocalShop, daily, type ShopData, type Turn } from '../../../bench/assistant/local-shop';
import { aRecord } from '../entries';

const product = (
  id: string,
  name: string,
  price: number,
  category: string,
  more = {},
): Product => ({
  ...{ id, name, price, category, unit: 'шт', inStock: true },
  ...{ priceFrom: false, sku: null, description: null },
  ...more,
});

export const PRODUCTS = [
  product('1', 'Роза красная 60 см', 230, 'Розы'),
  product('2', 'Роза красная 70 см', 280, 'Розы'),
  product('3', 'Роза белая 60 см', 240, 'Розы'),
  product('4', 'Тюльпан жёлтый', 90, 'Тюльпаны', { inStock: false }),
  product('5', 'Тюльпан розовый', 95, 'Тюльпаны'),
  product('6', 'Букет «Нежность»', 3500, 'Букеты'),
  product('7', 'Букет «Полевой»', 1900, 'Букеты'),
  product('8', 'Конфеты Raffaello', 550, 'Подарки'),
  product('9', 'Арка свадебная', 25_000, 'Оформление', { priceFrom: true }),
];

export const GUIDE = [
  aRecord('pay', 'Оплата', 'Оплатить можно картой по ссылке или наличными курьеру.'),
  aRecord('card', 'Открытка', 'Положим открытку с вашим текстом, это бесплатно.'),
  aRecord('place', 'Адрес магазина', 'Мы находимся на улице Пушкина, 14.'),
];

export const SETTINGS = {
  hours: { ...daily('09:00', '21:00')!, sat: { from: '10:00', to: '18:00' }, sun: null },
  delivery: { price: 350, freeFrom: 5000 },
};

export const aFlorist = (data: ShopData = {}) =>
  aLocalShop({
    guide: GUIDE,
    products: PRODUCTS,
    ...data,
    settings: { ...SETTINGS, ...data.settings },
  });

/** The reply to the last of the texts, with plain spaces. It is Wednesday, 14 October, at noon. */
export async function after(texts: string[], data?: ShopData): Promise<Turn> {
  const say = aFlorist(data)();
  for (const text of texts.slice(0, -1)) await say(text);
  const turn = await say(texts.at(-1)!);
  return { ...turn, text: turn.text.replaceAll('\u00a0', ' ') };
}

/** Everything is told, so the reply reads the order back. */
export const WHOLE_ORDER =
  'Хочу 15 белых роз, доставка завтра к 15:00 на ул. Ленина 5, кв. 2, тел. 89005551122';
