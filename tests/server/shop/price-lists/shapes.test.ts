import { contentsOf } from '../../../../src/server/shop/imports/contents';
import { readTables, tablesIn } from '../../../../src/server/shop/price-lists/reading';
import { aFeed, aSheet, aWorkbook, inWindows1251 } from '../../../support/server/price-lists';

async function read(file: Buffer | string, options?: Parameters<typeof readTables>[1]) {
  const tables = tablesIn(await contentsOf(Buffer.from(file)));
  const { summary, items, skips } = readTables(tables, options);
  return {
    ...summary,
    needs: summary.doubts.join(' '),
    offers: items.map(({ offer }) => offer),
    prices: items.map(({ offer }) => `${offer.name} = ${offer.price}`),
    skips: skips.map(({ row, reason }) => `${row}: ${reason}`),
  };
}

const oneSheet = (...sheet: Parameters<typeof aSheet>) => aWorkbook({ Прайс: aSheet(...sheet) });
const TWO = ['Роза, красная = 150.5', 'Ёлка "Зима" = 1900'];
const CSV = 'Наименование;Цена\r\nРоза, красная;150,50\r\nЁлка "Зима";1 900\r\n';
const CELLS = [
  ['Наименование', 'Цена'],
  ['Роза, красная', 150.5],
  ['Ёлка "Зима"', 1900],
];

describe('needs no choice', () => {
  test.each<[string, Buffer | string]>([
    ['semicolons', CSV],
    ['a BOM', `\ufeff${CSV}`],
    ['windows-1251', inWindows1251(CSV)],
    ['UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
    ['pasted cells', CSV.replaceAll(';', '\t')],
    ['commas', 'name,price\n"Роза, красная",150.5\n"Ёлка ""Зима""","1,900.00"'],
    ['a line that names the separator', `sep=|\n${CSV.replaceAll(';', '|')}`],
    ['a first column named ID', 'ID;Товар;Цена\n7;Роза, красная;150,5\n9;Ёлка "Зима";1900'],
    ['no header', 'Роза, красная;150,50\nЁлка "Зима";1900'],
    ['no header, but numbered rows', '1;Роза, красная;150,50\n2;Ёлка "Зима";1900'],
    ['a name column headed as the shop likes', CSV.replace('Наименование', 'Букеты')],
    ['numbered columns', '№;Товар;Цена 2026\n1;2;3\n1;Роза, красная;150,5\n2;Ёлка "Зима";1900'],
    ['1C’s heading of many parts', CSV.replace('Наименование', 'Ценовая группа/ Номенклатура')],
    ['.xlsx', oneSheet(CELLS)],
    ['.xls', aWorkbook({ Прайс: aSheet(CELLS) }, 'biff8')],
    ['.ods', aWorkbook({ Прайс: aSheet(CELLS) }, 'ods')],
    ['a site’s HTML table', aWorkbook({ Прайс: aSheet(CELLS) }, 'html')],
    [
      'a sheet of notes, and a hidden one',
      aWorkbook({
        О_нас: aSheet([['Работаем с 9']]),
        Прайс: aSheet(CELLS),
        '.Старый': aSheet(CELLS),
      }),
    ],
    [
      'title rows, and a table from column B',
      oneSheet([
        ['Каталог товаров', null, 'Цены на 1 марта'],
        ['Телефон', 84951234567],
        [],
        ...CELLS.map((row) => [null, ...row]),
      ]),
    ],
    [
      'other numbers beside the price',
      oneSheet([
        ['Артикул', 'Название', 'Год', 'Стр.', 'Цена со скидкой', 'Роз-\nница', 'Заказ', 'Сумма'],
        [1001, 'Роза, красная', 2019, 320, 140, 150.5, 0, 0],
        [1002, 'Ёлка "Зима"', 2021, 48, 1700, 1900, 2, 3800],
        [null, 'Итого:', null, null, null, 2050.5, null, 3800],
      ]),
    ],
  ])('%s', async (_shape, file) => {
    expect(await read(file)).toMatchObject({ prices: TWO, needs: '' });
  });
});

test('an outline’s groups are categories, even when folded', async () => {
  const folded = { level: 2, hidden: true };
  const { offers, skips, needs } = await read(
    oneSheet(
      [
        ['Номенклатура', 'Характеристика', 'Ед.', 'Цена', 'Остаток'],
        ['Телефоны', null, null, null, 4],
        ['iPhone'],
        [8, 12, 'шт', 30000, 3],
        ['Чехол', 13, 'шт', 500],
        ['Адаптер', 14, 'шт', 50, 1],
      ],
      { rows: { 3: { level: 1 }, 4: folded, 5: folded, 6: { level: 1 } } },
    ),
  );

  expect({ skips, needs }).toEqual({ skips: [], needs: '' });
  expect(offers).toMatchObject([
    { name: 'iPhone 8', price: 30000, category: 'iPhone', unit: 'шт', inStock: true },
    { name: 'Чехол', category: 'iPhone', inStock: false },
    { name: 'Адаптер', category: 'Телефоны' },
  ]);
});

test('every row that gives no product has its number and reason', async () => {
  const { offers, skips } = await read(
    [
      'Лавка «Пион»',
      'Товар;Цена за кг',
      'Фрукты:',
      'Яблоки;120',
      '',
      'Груши;дорого',
      'Сливы;0',
      'Манго;$5',
      ';90',
      'Товар;Цена за кг',
      'Овощи',
      'Лук;40',
      `${'я'.repeat(501)};10`,
      'Всего по складу;160',
      '* Цены действуют до пятницы',
    ].join('\n'),
  );

  expect(offers).toMatchObject([
    { name: 'Яблоки', category: 'Фрукты', unit: 'кг' },
    { name: 'Лук', category: 'Овощи' },
  ]);
  expect(skips).toEqual([
    '1: Над заголовком таблицы',
    '6: Не удалось прочитать цену «дорого»',
    '7: Цена равна нулю',
    '8: Цена «$5» не в рублях',
    '9: Нет названия',
    '10: Повтор заголовка',
    '11: Нет цены: строка стала категорией для товаров под ней',
    '13: В поле «Наименование» больше 500 знаков',
    '14: Итоговая строка',
    '15: Нет цены',
  ]);
});

test('a file in plain ASCII is read without a warning', async () => {
  const warn = jest.spyOn(console, 'warn');

  expect((await read('name;price\nRose;150')).prices).toEqual(['Rose = 150']);
  expect(warn).not.toHaveBeenCalled();
});

test('an Excel 95 workbook is read in windows-1251', async () => {
  const file = aWorkbook({ TDSheet: aSheet([['QQQQ', 150]]) }, 'biff5');
  // SheetJS writes this format in Latin only.
  inWindows1251('Роза').copy(file, file.indexOf('QQQQ'));
  file.writeUInt16LE(1251, file.indexOf(Buffer.from([0x42, 0, 2, 0])) + 4);

  expect((await read(file)).prices).toEqual(['Роза = 150']);
});

test('a column of currencies holds for its row', async () => {
  expect(await read('Товар;Цена;Валюта\nРоза;150;руб.\nПион;3;USD')).toMatchObject({
    prices: ['Роза = 150'],
    skips: ['3: Цена «3 USD» не в рублях'],
  });
});

test('a stray quote swallows no row, and a name keeps its own quotes', async () => {
  const rows = ['"Пион;90', '"Алёнка" шоколад "Октябрь";70', 'Экран 24";9000', ' "Лён; хлопок" ;5'];

  expect((await read(['Товар;Цена', ...rows].join('\n'))).prices).toEqual([
    '"Пион = 90',
    '"Алёнка" шоколад "Октябрь" = 70',
    'Экран 24" = 9000',
    'Лён; хлопок = 5',
  ]);
});

test('in a list without groups, a lone name is a product without a price', async () => {
  const { offers, skips } = await read('Товар;Цена\nРоза;150\nПион;\nИрис;90');

  expect(offers.map(({ category }) => category)).toEqual([undefined, undefined]);
  expect(skips).toEqual(['3: Нет цены']);
});

test('a header may name the group in place of the names', async () => {
  const { offers } = await read('Товар;Цена\nЛента;20\nРозы;Цена\nАваланж;150');

  expect(offers).toMatchObject([{ category: undefined }, { name: 'Аваланж', category: 'Розы' }]);
});

test.each([
  [
    'merged',
    oneSheet(
      [
        ['Товар', 'Длина', 'Цена'],
        ['Роза', '50 см', 150],
        [null, '70 см', 190],
      ],
      { merges: ['A2:A3'] },
    ),
  ],
  ['left out', 'Товар;Длина;Цена\nРоза;50 см;150\n;70 см;190'],
  ['repeated', 'Товар;Длина;Цена\nРоза;50 см;150\nРоза;70 см;190'],
])('variants are told apart when their name is %s', async (_how, file) => {
  expect((await read(file)).prices).toEqual(['Роза, 50 см = 150', 'Роза, 70 см = 190']);
});

test('a name that repeats at another price is kept twice, and said to', async () => {
  const { prices, notes } = await read('Товар;Цена\nРоза;150\nРоза;190');

  expect(prices).toEqual(['Роза = 150', 'Роза = 190']);
  expect(notes).toEqual([expect.stringMatching(/повторяется.*строки 2, 3/)]);
});

test('articles stay as they are shown, and a formula gives its saved value', async () => {
  const { offers, skips } = await read(
    oneSheet([
      ['Артикул', 'Товар', 'Цена'],
      [{ t: 'n', v: 42, z: '00000' }, 'Роза', { t: 'n', v: 300, f: '150*2' }],
      [4601234567890, 'Пион', 90],
      ['007', 'Ирис', 80],
      ['8', 'Мак', new Date(2026, 2, 1)],
    ]),
  );

  expect(offers).toMatchObject([
    { sku: '00042', price: 300 },
    { sku: '4601234567890' },
    { sku: '007' },
  ]);
  expect(skips).toEqual([expect.stringMatching(/^5: Не удалось прочитать цену/)]);
});

describe('asks, with a suggestion', () => {
  const tiers = (currency: string) =>
    aSheet(
      [
        ['Название', `Цена, ${currency}`],
        [null, 'Опт', 'Розница', 'от 5000'],
        ['Пастила\n(коробка)', 60, 90, 50],
      ],
      { merges: ['A1:A2', 'B1:D1'] },
    );

  test('about sheets and tiers, and then goes by the answer', async () => {
    const file = aWorkbook({
      Киев: tiers('грн'),
      Чай: tiers('руб.'),
      Мёд: tiers('руб.'),
      Лист3: {},
    });
    const { needs, prices, tables } = await read(file);
    const fields = { ...tables[1]!.fields, price: 1 };

    expect(needs).toMatch(/Предлагаем «Чай», «Мёд»\..*Предлагаем «Цена, руб. Розница»/);
    expect(prices).toEqual(['Пастила (коробка) = 90', 'Пастила (коробка) = 90']);
    expect(tables.map(({ note }) => note)).toEqual(['Цены не в рублях', null, null]);
    expect(await read(file, { choices: [{ index: 1, fields }] })).toMatchObject({
      needs: '',
      prices: ['Пастила (коробка) = 60'],
    });
  });

  test.each<[string, Buffer | string, RegExp, string[]]>([
    [
      'tiers over the header',
      ';Опт;Розница\nТовар;Цена;Цена\nРоза;100;150',
      /«Розница Цена»\.$/,
      ['Роза = 150'],
    ],
    ['tiers under it', 'Товар;Цена;\n;Опт;Розница\nРоза;100;150', /«Розница»\.$/, ['Роза = 150']],
    [
      'two numbers and no header',
      'Роза;150;7\nПион;90;3',
      /«Столбец B»\.$/,
      ['Роза = 150', 'Пион = 90'],
    ],
    [
      'no column headed as a price',
      'Товар;Март\nРоза;150',
      /Столбца «Цена» в файле нет/,
      ['Роза = 150'],
    ],
    ['another currency', 'Товар;Цена, $\nРоза;2', /не в рублях/, ['Роза = 2']],
    ['one named in the title', 'Цены в евро\nТовар;Цена\nРоза;2', /не в рублях/, ['Роза = 2']],
    ['a doubtful point', 'Товар;Цена\nРоза;1.900', /«1\.900» в строке 2/, ['Роза = 1900']],
    [
      'two tables side by side',
      '№;Товар;Цена;;№;Товар;Цена\n1;Роза;150;;3;Ирис;80\n2;Пион;90',
      /«столбцы A–C», «столбцы E–G»/,
      ['Роза = 150', 'Пион = 90', 'Ирис = 80'],
    ],
    [
      'two such without a header',
      'Роза;150;Ирис;80\nПион;90;Мак;70',
      /«столбцы A–B», «столбцы C–D»/,
      ['Роза = 150', 'Пион = 90', 'Ирис = 80', 'Мак = 70'],
    ],
    [
      'a second table with other columns',
      'Товар;Цена;Вес\nРоза;150;20\nТовар;Вес;Цена\nИрис;15;80',
      /со строки 3/,
      ['Роза = 150', 'Ирис = 80'],
    ],
    [
      'a hidden price column',
      oneSheet(
        [
          ['Товар', 'Розница', 'Цена'],
          ['Роза', 100, 150],
        ],
        { hiddenColumns: [1] },
      ),
      /Предлагаем «Цена»/,
      ['Роза = 150'],
    ],
  ])('about %s', async (_shape, file, question, prices) => {
    expect(await read(file)).toMatchObject({ needs: expect.stringMatching(question), prices });
  });

  test('about hidden rows', async () => {
    const file = oneSheet(CELLS, { rows: { 3: { hidden: true } } });

    expect(await read(file)).toMatchObject({
      needs: expect.stringMatching(/скрытые строки/),
      prices: [TWO[0]],
      skips: ['3: Строка скрыта'],
    });
    expect(await read(file, { choices: [{ index: 0 }, { index: 1 }] })).toMatchObject({
      prices: TWO,
      skips: [],
    });
  });
});

describe('a feed', () => {
  test('in windows-1251 gives names, categories, stock and plain descriptions', async () => {
    const prolog =
      '<?xml version="1.0" encoding="windows-1251"?><!DOCTYPE yml_catalog SYSTEM "shops.dtd">';
    const offers = `
      <offer id="1" available="false"><name>Роза &quot;Аваланж&quot;</name><price>150.500</price>
        <currencyId>RUR</currencyId><categoryId>2</categoryId><vendorCode>007</vendorCode>
        <description><![CDATA[<p>Белая</p><p>7 &lt; 9</p>]]></description></offer>
      <offer id="2" type="vendor.model"><typePrefix>Ваза</typePrefix><vendor>Гжель</vendor>
        <model>Зима</model><price from="true">900</price><count>3</count>
        <description>&lt;b&gt;Синяя&lt;/b&gt;</description></offer>
      <offer id="3"><vendor>Fiskars</vendor><model>FISKARS P26</model><price>1200</price></offer>
      <!-- <offer id="4"><name>Снято</name><price>1</price></offer> -->
      <offer id="5"><name>Орхидея</name><price>20</price><currencyId>EUR</currencyId></offer>
      <offer id="6"><name>Кашпо</name></offer>
      <offer id="7"><name>Лента</name><price>30</price><param name="Длина" unit="м">2</param></offer>
      <offer id="8"><name>Лента</name><price>60</price><param name="Длина" unit="м">5</param></offer>`;

    expect(await read(inWindows1251(aFeed(offers, prolog)))).toMatchObject({
      needs: '',
      offers: [
        {
          name: 'Роза "Аваланж"',
          price: 150.5,
          sku: '007',
          category: 'Розы',
          inStock: false,
          description: 'Белая\n7 < 9',
        },
        { name: 'Ваза Гжель Зима', priceFrom: true, inStock: true, description: 'Синяя' },
        { name: 'FISKARS P26', inStock: undefined },
        { name: 'Лента, 2 м' },
        { name: 'Лента, 5 м' },
      ],
      skips: ['4: Цена «20 EUR» не в рублях', '5: Нет цены'],
    });
  });

  test('leaves the entities that it declares as they are written', async () => {
    const prolog = '<!DOCTYPE yml_catalog [<!ENTITY own "Роза"><!ENTITY far SYSTEM "names.txt">]>';
    const feed = aFeed('<offer><name>&own; &far;</name><price>5</price></offer>', prolog);

    expect((await read(feed)).prices).toEqual(['&own; &far; = 5']);
  });
});
