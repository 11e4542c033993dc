import { setTimeout as pause } from 'node:timers/promises';
import { read } from '@e965/xlsx';
import { XMLParser } from 'fast-xml-parser';
import { MAX_GUIDE_ENTRIES, MAX_PRODUCTS } from '../../../src/contract/limits';
import { workbookOf } from '../../../src/server/shop/imports/workbook';
import { ServerProcess } from '../../e2e/support/server-process';
import { timed } from '../figures';
import { watch } from './stalls';

const HEADER = ['Артикул', 'Наименование', 'Ед. изм.', 'Цена', 'Остаток', 'Категория', 'Описание'];
const KINDS = ['Роза', 'Пион', 'Тюльпан', 'Букет', 'Кашпо', 'Ваза', 'Открытка'];
const COLOURS = ['красный', 'белый', 'кремовый', 'сиреневый', 'жёлтый'];
/** Long enough for the workers of the case before to have ended. */
const REST_MS = 3_000;

const rowsAt = (price: number) =>
  Array.from({ length: MAX_PRODUCTS }, (_, at) => {
    const name = `${KINDS[at % 7]} ${COLOURS[at % 5]}, сорт ${at}, ${40 + (at % 6) * 10} см`;
    const description = `${name}. Свежая поставка каждую неделю, собираем в день заказа.`;
    return [`A-${at}`, name, 'шт', price + (at % 900), at % 20, `Группа ${at % 60}`, description];
  });

const aWorkbook = (price: number) => workbookOf('Прайс', [], [HEADER, ...rowsAt(price)]);

const aCsv = (price: number) =>
  Buffer.from([HEADER, ...rowsAt(price)].map((row) => row.join(';')).join('\r\n'));

const aGuide = () =>
  workbookOf(
    'Гид',
    [],
    [
      ['Вопрос', 'Ответ'],
      ...rowsAt(0)
        .slice(0, MAX_GUIDE_ENTRIES)
        .map(([, name, , , , , text]) => [`Есть ${name}?`, `${text} `.repeat(3)]),
    ],
  );

function aFeed(price: number) {
  const offers = rowsAt(price).map(
    ([sku, name, , cost, count, , description], at) =>
      `<offer id="${at}"><name>${name}</name><vendorCode>${sku}</vendorCode><price>${cost}</price>
        <url>https://shop.example/${at}</url><picture>https://shop.example/${at}.jpg</picture>
        <currencyId>RUR</currencyId><count>${count}</count><param name="Цвет">белый</param>
        <description><![CDATA[<p>${description}</p>]]></description></offer>`,
  );
  return Buffer.from(
    `<yml_catalog><shop><offers>${offers.join('\n')}</offers></shop></yml_catalog>`,
  );
}

export async function benchImport(): Promise<void> {
  const shop = new ServerProcess({ DAILY_BACKUP: 'off', LOG_LEVEL: 'warn', SAMPLE_DATA: 'off' });
  async function call(path: string, init?: RequestInit) {
    const response = await fetch(`${shop.url}/api${path}`, init);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }
  const json = { method: 'POST', body: '{}', headers: { 'content-type': 'application/json' } };
  let lastId = '';

  const importing = (
    file: Buffer,
    parse: (file: Buffer) => unknown,
    into = '/products',
    count = MAX_PRODUCTS,
  ) => ({
    baseline: () => parse(file),
    async work() {
      const body = new FormData();
      body.set('file', new Blob([new Uint8Array(file)]), 'price');
      lastId = (await (await call(`${into}/imports`, { method: 'POST', body })).json()).id;
      const { added, changed } = await (await call(`${into}/imports/${lastId}/apply`, json)).json();
      if (added + changed !== count) throw new Error(`Only ${added + changed} were written`);
    },
  });
  const asSheets = (file: Buffer) => read(file, { dense: true, raw: true });
  const cases: Record<string, () => { work: () => Promise<unknown>; baseline?: () => unknown }> = {
    Idle: () => ({ work: () => pause(REST_MS) }),
    'A workbook, into an empty catalogue': () => importing(aWorkbook(100), asSheets),
    'A workbook that reprices all': () => importing(aWorkbook(110), asSheets),
    'CSV that reprices all': () => importing(aCsv(120), asSheets),
    'A feed that reprices all': () => importing(aFeed(130), (file) => new XMLParser().parse(file)),
    'Undoing it': () => ({ work: () => call(`/products/imports/${lastId}/undo`, json) }),
    Export: () => ({ work: async () => (await call('/products/export')).arrayBuffer() }),
    'A full Guide': () => importing(aGuide(), asSheets, '/guide', MAX_GUIDE_ENTRIES),
  };

  try {
    await shop.start();
    const rows: Record<string, object> = {};
    let idleMs: number | undefined;
    for (const [name, prepare] of Object.entries(cases)) {
      const { work, baseline } = prepare();
      const parsingMs = baseline && (await timed(async () => baseline()));
      await pause(REST_MS);
      const { stallMs, megabytes, tookMs } = await watch(shop, work);
      idleMs ??= stallMs;
      rows[name] = {
        'took, s': Number((tookMs / 1000).toFixed(1)),
        ...(parsingMs && { 'ratio to parsing alone': Number((tookMs / parsingMs).toFixed(1)) }),
        'memory, MB': Math.round(megabytes),
        'longest stall, ms': Math.round(stallMs),
        'ratio to idle': Number((stallMs / idleMs).toFixed(1)),
      };
    }
    console.table(rows);
    console.log('Targets, from upload to applied: under 10 s, 400 MB and a stall of 100 ms.');
  } finally {
    await shop.dispose();
  }
}
