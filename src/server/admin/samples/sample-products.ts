import type { ProductFields } from '../../../contract/product';
import { BLANK } from '../../shop/products/edit';

type Sample = Pick<ProductFields, 'name' | 'price'> & Partial<ProductFields>;

const inCategory = (category: string, unit: string | null, samples: Sample[]): ProductFields[] =>
  samples.map((sample) => ({ ...BLANK, category, unit, ...sample }));

/** The prices agree with the sample Guide's «Цветы и цены». */
export const SAMPLE_PRODUCTS = [
  ...inCategory('Цветы', 'шт', [
    { name: 'Роза красная, 50 см', price: 190, sku: 'Ц-101' },
    { name: 'Роза белая, 50 см', price: 210, sku: 'Ц-102' },
    { name: 'Роза красная, 70 см', price: 260, sku: 'Ц-103' },
    { name: 'Тюльпан жёлтый', price: 120, sku: 'Ц-110' },
    { name: 'Хризантема кустовая', price: 240, sku: 'Ц-120' },
    { name: 'Эустома', price: 320, sku: 'Ц-130' },
    { name: 'Пион розовый', price: 550, sku: 'Ц-140', inStock: false },
  ]),
  ...inCategory('Букеты', null, [
    {
      name: 'Букет «Нежность»',
      price: 2500,
      sku: 'Б-201',
      description: 'Белые розы, эустома и эвкалипт в крафтовой бумаге.',
    },
    { name: 'Букет невесты', price: 4500, priceFrom: true, sku: 'Б-210' },
    { name: 'Оформление зала цветами', price: null },
  ]),
  ...inCategory('К букету', 'шт', [
    { name: 'Ваза стеклянная', price: 890, sku: 'П-301' },
    { name: 'Шар с гелием', price: 150, sku: 'П-310' },
  ]),
];
