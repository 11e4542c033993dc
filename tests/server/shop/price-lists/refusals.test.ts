import { deflateRawSync } from 'node:zlib';
import { CFB } from '@e965/xlsx';
import { aJpeg, filesIn } from '../../../support/server/photos';
import { aFeed, aSheet, aWorkbook, upload } from '../../../support/server/price-lists';
import { productsOf } from '../../../support/server/products';
import { aServer, expectFailure } from '../../../support/server/test-server';

const MB = 1024 * 1024;
const sheet = aSheet([
  ['Товар', 'Цена'],
  ['Роза', 150],
]);
const workbook = aWorkbook({ Прайс: sheet });

function aContainer(name: string, fileType: 'cfb' | 'zip'): Buffer {
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, name, Buffer.from('contents'));
  return CFB.write(container, { type: 'buffer', fileType });
}

/** A zip whose entries all declare no bytes, and each unpack to `megabytes`. */
function aZipOf(entries: number, megabytes: number): Buffer {
  const local = Buffer.alloc(30, 'PK\x03\x04\0\0\0\0\x08'.padEnd(30, '\0'));
  const entry = Buffer.alloc(46, 'PK\x01\x02\0\0\0\0\0\0\x08'.padEnd(46, '\0'));
  const end = Buffer.alloc(22, 'PK\x05\x06'.padEnd(22, '\0'));
  const data = deflateRawSync(Buffer.alloc(megabytes * MB));
  end.writeUInt32LE(local.length + data.length, 16);
  return Buffer.concat([local, data, ...Array<Buffer>(entries).fill(entry), end]);
}

/** An old workbook whose second record says that the rest is encrypted. */
function aLockedXls(): Buffer {
  const container = CFB.read(aWorkbook({ Прайс: sheet }, 'biff8'), { type: 'buffer' });
  const stream = CFB.find(container, 'Workbook');
  const lock = Buffer.from([0x2f, 0, 6, 0, 0, 0, 1, 2, 3, 4]);
  const records = Buffer.from(stream.content);
  stream.content = Buffer.concat([records.subarray(0, 20), lock, records.subarray(20)]);
  return CFB.write(container, { type: 'buffer' });
}

const offer = '<offer><name>Роза</name><price>5</price><currencyId>UAH</currencyId></offer>';

test('a file that cannot be used gets its cause, and leaves nothing behind', async () => {
  const server = await aServer();
  const unusable: [Buffer | string, RegExp][] = [
    ['', /пуст/],
    [' \n;;\n', /пуст/],
    [aWorkbook({ Лист1: {} }), /пуст/],
    ['Товар;Цена', /под заголовком таблицы пусто/],
    ['Название;Год;Страниц\nИдиот;1869;640', /столбца с ценами/],
    ['Роза\nПион', /столбца с ценами/],
    ['Товар;Цена\nРоза;\nПион;', /ни одного товара с ценой.*строка 2: нет цены/],
    ['Артикул;Цена\n1001;150', /столбца с названиями/],
    [workbook.subarray(0, workbook.length / 2), /повреждён/],
    [Buffer.from(workbook).fill(7, 200, 300), /повреждён/],
    [aWorkbook({ Прайс: sheet }, 'biff8').subarray(0, 1_500), /повреждён/],
    [Buffer.from(Array.from({ length: 999 }, (_, at) => (at * 7) % 256)), /повреждён/],
    [aContainer('EncryptedPackage', 'cfb'), /паролем/],
    [aLockedXls(), /паролем/],
    [aFeed(offer).slice(0, -40), /повреждён/],
    [aFeed(''), /ни одного предложения/],
    [aFeed(offer), /«5 UAH» не в рублях/],
    ['%PDF-1.7\n', /Это PDF/],
    [await aJpeg(), /Это картинка/],
    [aContainer('word/document.xml', 'zip'), /Это документ Word/],
    [aContainer('WordDocument', 'cfb'), /Это документ Word/],
    [aContainer('прайс.csv', 'zip'), /Это архив/],
    ['<?xml version="1.0"?><rss/>', /Это XML-файл/],
  ];
  const oversized: [Buffer | string, RegExp][] = [
    [Buffer.alloc(20 * MB + 1, 'a'), /больше 20 МБ/],
    [aZipOf(21, 10), /после распаковки.*200 МБ/],
    [`Товар;Цена\n${'Роза;1\n'.repeat(20_001)}`, /не больше 20 000/],
    ['a;'.repeat(501), /больше 500 столбцов/],
  ];

  for (const [file, cause] of unusable) {
    expectFailure(await upload(server, file), 422, 'unusable_file', cause);
  }
  for (const [file, cause] of oversized) {
    expectFailure(await upload(server, file), 413, 'body_too_large', cause);
  }
  expectFailure(await server.post('/api/products/imports', {}), 415, 'unsupported_media_type');
  expect([await productsOf(server), filesIn(server, 'incoming')]).toEqual([[], []]);
});
