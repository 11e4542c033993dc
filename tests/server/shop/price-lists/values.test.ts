import { meaningOf } from '../../../../src/server/shop/price-lists/headings';
import {
  notationOf,
  readPrice,
  readStock,
  withoutMarkup,
} from '../../../../src/server/shop/price-lists/values';

test.each<[string, number | null, object?]>([
  ['1 900', 1900],
  ['1\u00a0900,50', 1900.5],
  ['1900.5', 1900.5],
  ['1 900=00', 1900],
  ['1900=', 1900],
  ['1900-50', 1900.5],
  ['1900,-', 1900],
  ['1 900 ₽', 1900],
  ['1900р.', 1900],
  ['1900 рублей*', 1900],
  ['1900 RUB', 1900],
  ['1900 руб. 50 коп.', 1900.5],
  ['1,900.50', 1900.5],
  ['1.900,50', 1900.5],
  ['1,250,000', 1_250_000],
  ['１９００', 1900],
  ['1,5 тыс.', 1500],
  ['от 1500', 1500, { priceFrom: true }],
  ['От 1 500 руб.', 1500, { priceFrom: true }],
  ['1500–2000', 1500, { priceFrom: true, isRange: true }],
  ['от 1500 до 2000 р.', 1500, { priceFrom: true, isRange: true }],
  ['150 руб./шт.', 150, { unit: 'шт' }],
  ['300 р. за 100 г', 300, { unit: '100 г' }],
  ['по запросу', null],
  ['Договорная', null],
  ['бесплатно', 0],
])('reads the price «%s»', (text, price, ...[rest]) => {
  expect(readPrice({ text })).toMatchObject({ kind: 'price', price, priceFrom: false, ...rest });
});

test.each([
  ['0,00', 'zero'],
  ['—', 'blank'],
  ['$15', 'foreign'],
  ['15 у.е.', 'foreign'],
  ['40 грн', 'foreign'],
  ['12 бел. руб.', 'foreign'],
  ['-150', 'unreadable'],
  ['(150)', 'unreadable'],
  ['150/200', 'unreadable'],
  ['150 2000', 'unreadable'],
  ['150\n200', 'unreadable'],
  ['до 500', 'unreadable'],
  ['10%', 'unreadable'],
  ['50 см', 'unreadable'],
  ['01.03.2026', 'unreadable'],
  ['#ЗНАЧ!', 'unreadable'],
])('takes no price from «%s»', (text, kind) => {
  expect(readPrice({ text })).toEqual({ kind });
});

test.each<[string, string[], object]>([
  ['1,900', [], { price: 1900, isGuess: true }],
  ['1,900', ['1,250.50'], { price: 1900, isGuess: false }],
  ['1.900', ['99,50'], { price: 1900, isGuess: false }],
  ['12,500', ['1234,500'], { price: 12.5, isGuess: true }],
  ['45-50', ['1900-00'], { price: 45.5, priceFrom: false }],
  ['45-50', [], { price: 45, isRange: true }],
])('reads «%s» in the manner of its column %j', (text, others, expected) => {
  const notation = notationOf([text, ...others].map((text) => ({ text })));

  expect(readPrice({ text }, notation)).toMatchObject(expected);
});

test('a number is taken as stored, and its format only adds to it', () => {
  expect(readPrice({ text: 'от 1,235', value: 1234.567 })).toMatchObject({
    price: 1234.57,
    priceFrom: true,
  });
  expect(readPrice({ text: '€12.00', value: 12 }).kind).toBe('foreign');
});

test.each<[boolean | undefined, string[]]>([
  [true, ['5', '0,5', '>10', 'есть', 'В наличии', '+', 'мало', 'TRUE', '12 шт']],
  [false, ['0', '-2', '0 шт', 'нет', 'Нет в наличии', 'под заказ', '—', 'ожидается']],
  [undefined, ['спросите Веру', '01.03.2026']],
])('stock is %s', (expected, texts) => {
  expect(texts.map((text) => readStock({ text }))).toEqual(texts.map(() => expected));
});

test.each([
  [
    'price',
    [
      'Роз-ница',
      'Цена, руб.',
      'Стоимость',
      'Цена за ед.',
      'Цена за ед. изм.',
      'РРЦ',
      'Опт от 10 шт',
      'price',
    ],
  ],
  ['sidePrice', ['Сумма', 'Цена со скидкой', 'Старая цена', 'Price Old', 'Закупочная цена']],
  [
    'name',
    ['Наименование товара', 'Номенклатура', 'Товары (работы, услуги)', 'Вид работ', 'Title'],
  ],
  ['sku', ['Артикул', 'Код товара', 'Арт.', 'SKU']],
  ['unit', ['Ед. изм.', 'Единица измерения', 'Ед.']],
  ['category', ['Название категории', 'Группа товаров']],
  ['trait', ['Год', 'Страниц', 'Характеристика', 'Название бренда']],
])('headings of the role %s', (role, headings) => {
  expect(headings.filter((heading) => meaningOf(heading)?.role !== role)).toEqual([]);
});

test('HTML becomes text, and other text stays', () => {
  const html = '<p>Розы&nbsp;&laquo;Аваланж&#187;</p><script>x()</script><ul><li>7 шт.</li></ul>';

  expect(withoutMarkup(html)).toBe('Розы «Аваланж»\n• 7 шт.');
  expect(withoutMarkup('при t < 5 и t > 0,  R&D')).toBe('при t < 5 и t > 0,  R&D');
});
