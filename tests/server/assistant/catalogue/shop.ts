import { catalogueOf, type Product } from '../../../../src/server/assistant/catalogue/catalogue';

export const aProduct = (fields: Partial<Product> & Pick<Product, 'id' | 'name'>): Product => ({
  price: 100,
  priceFrom: false,
  sku: null,
  unit: 'шт',
  category: null,
  inStock: true,
  description: null,
  ...fields,
});

type Row = [id: string, name: string, price: number | null, more?: Partial<Product>];
const OUT = { inStock: false };

const ROWS: Record<string, Row[]> = {
  Розы: [
    ['red50', 'Роза красная 50 см', 190],
    ['red60', 'Роза красная 60 см', 230],
    ['red70', 'Роза красная 70 см', 280],
    ['red80', 'Роза красная 80 см', 350, OUT],
    ['white50', 'Роза белая 50 см', 195],
    ['white60', 'Роза белая 60 см', 240],
    ['pink', 'Роза розовая 60 см', 235],
    ['kenya', 'Роза Кения жёлтая 40 см', 120],
    ['bush', 'Роза кустовая кремовая 50 см', 270],
  ],
  Цветы: [
    ['tulip', 'Тюльпан жёлтый', 110],
    ['double', 'Тюльпан махровый жёлтый', 160],
    ['lily', 'Лилия белая', 480],
    ['eustoma', 'Эустома сиреневая', 360, { description: 'Другое название — лизиантус' }],
    ['soil', 'Грунт для орхидей 2 л', 250],
  ],
  Букеты: [
    ['softS', 'Букет «Нежность» S', 2400],
    ['softM', 'Букет «Нежность» M', 3600],
    ['softL', 'Букет «Нежность» L', 5200],
    ['of25', 'Букет из 25 роз', 4650],
    ['bridal', 'Букет невесты', 5900, { priceFrom: true }],
    ['arch', 'Арка свадебная', null],
  ],
  Сладости: [
    ['sweets', 'Конфеты Raffaello 150 г', 590],
    ['cake', 'Торт «Шоколад с вишней»', 2499.9, { unit: 'кг' }],
    ['tea', 'Чай улун молочный', 320, { unit: '100 г' }],
    ['biscuit', 'Печенье без сахара', 210],
    ['candle', 'Свеча золотая', 90],
  ],
  Аксессуары: [
    ['case12', 'Чехол iPhone 12 чёрный', 550],
    ['case12pro', 'Чехол iPhone 12 Pro чёрный', 750],
    ['case13', 'Чехол iPhone 13 чёрный', 600, OUT],
    ['glass12', 'Стекло iPhone 12', 400],
    ['glassA54', 'Стекло Samsung Galaxy A54', 450, { sku: 'GL-054' }],
    ['pods', 'Наушники AirPods', 14990],
    ['cleaning', 'Чистка ноутбука', 2000, { unit: 'услуга' }],
  ],
  Дом: [
    ['sheet160', 'Простыня 160х200 бязь', 1200],
    ['sheet180', 'Простыня 180х200 бязь', 1400],
    ['paint', 'Краска Tikkurila белая 0,9 л', 990],
    ['coat', 'Пальто женское шерстяное', 12500, { description: 'Размеры 42–48' }],
  ],
};

/** A shop of several trades at once, so that no rule can suit only one. */
export const PRODUCTS = Object.entries(ROWS).flatMap(([category, rows]) =>
  rows.map(([id, name, price, more]) => aProduct({ id, name, price, category, ...more })),
);

export const catalogue = catalogueOf(PRODUCTS);
