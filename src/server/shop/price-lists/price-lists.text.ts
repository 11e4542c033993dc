import { figure, MAX_DESCRIPTION_LENGTH, MAX_PRODUCTS } from '../../../contract/limits';

const quoted = (names: string[]): string =>
  names
    .slice(0, 6)
    .map((name) => `«${name}»`)
    .join(', ') + (names.length > 6 ? ' и другие' : '');

const inRows = (rows: number[]): string =>
  `${rows.length === 1 ? 'строка' : 'строки'} ${rows.slice(0, 5).join(', ')}` +
  (rows.length > 5 ? ` и ещё ${figure(rows.length - 5)}` : '');

export const REFUSALS = {
  noPrices: 'В файле не нашлось столбца с ценами. Добавьте его и назовите «Цена».',
  noNames: 'В файле не нашлось столбца с названиями. Добавьте его и назовите «Наименование».',
  noRows: 'В файле нет товаров: под заголовком таблицы пусто.',
  noOffers: 'В файле нет товаров: в этом фиде ни одного предложения.',
  noProducts: (row: number, reason: string): string =>
    `В файле нет ни одного товара с ценой в рублях. Например, строка ${row}: ${reason.charAt(0).toLowerCase()}${reason.slice(1)}.`,
  tooMany: `В файле слишком много товаров: каталог вмещает не больше ${figure(MAX_PRODUCTS)}.`,
  noSuchColumn: 'В файле нет выбранного листа или столбца.',
  applied: 'Этот файл уже импортирован. Чтобы выбрать иначе, загрузите его ещё раз.',
};

export const NEEDS = {
  tables: (titles: string[]): string =>
    `Выберите, какие листы и таблицы загрузить. Предлагаем ${quoted(titles)}.`,
  hiddenRows: 'В файле есть скрытые строки с товарами. Выберите, загружать ли их.',
  price: (titles: string[]): string =>
    `Выберите столбец с ценой: подходят ${quoted(titles)}. Предлагаем «${titles[0]}».`,
  unnamedPrice: (title: string): string =>
    `Столбца «Цена» в файле нет. Проверьте, подходит ли «${title}», или выберите другой.`,
  name: (title: string): string =>
    `Проверьте, что названия товаров стоят в столбце «${title}», или выберите другой.`,
  foreign: 'Похоже, цены в файле не в рублях. Если продолжить, эти числа станут ценами в рублях.',
  notation: (row: number, typed: string, read: number): string =>
    `Цену «${typed}» в строке ${row} можно понять по-разному, мы прочитали её как ${String(read).replace('.', ',')} ₽. Подтвердите или исправьте такие цены в файле.`,
  recalled: 'В таблице нет заголовков. Проверьте, что столбцы значат то же, что в прошлый раз.',
  nothing: 'С таким выбором не получается ни одного товара. Выберите лист, название и цену.',
  overflow: `Каталог вмещает не больше ${figure(MAX_PRODUCTS)} товаров. Выберите меньше листов или удалите товары, которых нет в файле.`,
};

export const NOTES = {
  remembered: 'Листы и столбцы выбраны так же, как в прошлый раз.',
  noHeader: 'В таблице нет заголовков, столбцы определены по содержимому.',
  otherPrices: (taken: string, others: string[]): string =>
    `Цена взята из столбца «${taken}», а не из ${quoted(others)}.`,
  severalStocks: 'Столбцов с остатками несколько, поэтому наличие не загружается. Выберите нужный.',
};

/** About rows that were taken, but not quite as they stand. */
export const REMARKS = {
  range: (rows: number[]) => `Диапазон цен записан как цена «от»: ${inRows(rows)}.`,
  qualified: (rows: number[]) =>
    `Название дополнено группой или соседней ячейкой, чтобы товары различались: ${inRows(rows)}.`,
  repeated: (rows: number[]) =>
    `Название повторяется, и каждая строка станет отдельным товаром: ${inRows(rows)}.`,
  blankStock: (rows: number[]) => `Пустой остаток понят как «нет в наличии»: ${inRows(rows)}.`,
  oddStock: (rows: number[]) => `Наличие не удалось понять, оно не изменится: ${inRows(rows)}.`,
  cut: (rows: number[]) =>
    `Описание сокращено до ${figure(MAX_DESCRIPTION_LENGTH)} знаков: ${inRows(rows)}.`,
};
export type Remark = keyof typeof REMARKS;

export const SKIPS = {
  aboveHeader: 'Над заголовком таблицы',
  header: 'Повтор заголовка',
  total: 'Итоговая строка',
  hidden: 'Строка скрыта',
  noName: 'Нет названия',
  noPrice: 'Нет цены',
  group: 'Нет цены: строка стала категорией для товаров под ней',
  zero: 'Цена равна нулю',
  tooDear: 'Цена слишком велика',
  foreign: (typed: string): string => `Цена «${typed}» не в рублях`,
  unreadable: (typed: string): string => `Не удалось прочитать цену «${typed}»`,
  tooLong: (title: string, limit: number): string => `В поле «${title}» больше ${limit} знаков`,
};

export const TABLES = {
  hiddenSheet: 'Лист скрыт',
  hiddenRows: 'Строки скрыты в файле',
  foreign: 'Цены не в рублях',
  noProducts: 'Нет товаров с ценами',
  column: (letter: string): string => `Столбец ${letter}`,
  columns: (from: string, to: string): string => `столбцы ${from}–${to}`,
  fromRow: (row: number): string => `со строки ${row}`,
  hidden: 'скрытые строки',
};

/** The headings of an export, the template and a feed. */
export const TITLES = {
  name: 'Наименование',
  price: 'Цена',
  sku: 'Артикул',
  unit: 'Ед. изм.',
  category: 'Категория',
  inStock: 'В наличии',
  description: 'Описание',
};

export const WORDS = {
  sheet: 'Товары',
  oldPrice: 'Старая цена',
  params: 'Параметры',
  yes: 'да',
  no: 'нет',
  from: 'от',
  free: 'бесплатно',
  onRequest: 'по запросу',
};

export const TEMPLATE = [
  { name: 'Роза красная, 50 см', price: 150, sku: '0001', unit: 'шт', category: 'Розы' },
  { name: 'Букет «Нежность»', price: 2500, priceFrom: true, description: 'Розы и эустома' },
  { name: 'Оформление свадьбы', price: null, category: 'Услуги', inStock: false },
];
