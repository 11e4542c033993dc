import { MAX_PRODUCTS } from '../../../src/contract/limits';
import { writeOnce } from '../../../src/server/shop/database';
import { BLANK } from '../../../src/server/shop/products/edit';
import { toDraft, writeProducts } from '../../../src/server/shop/products/store';
import { ServerProcess } from '../../e2e/support/server-process';
import { printFigures } from '../figures';
import { call, compareReads } from './server';
import { watch } from './stalls';

const SIZES = { large: MAX_PRODUCTS, small: 200 };
const KINDS = ['Роза', 'Тюльпан', 'Пион', 'Хризантема'];
const COLOURS = ['красная', 'белая', 'жёлтая', 'кустовая', 'розовая'];

/** Common, in the wrong layout, two words, rare, absent, an article, and two being typed. */
const QUERIES = [
  'розы',
  'n.kmgfy',
  'белых пионов',
  'роза 100',
  'холодильник',
  'А-177',
  'х',
  'хризантем',
];

const PATHS: Record<string, (turn: number) => string> = {
  'The first page': () => '/products?limit=50',
  'A later page': (turn) => `/products?limit=50&after=${turn % 150}`,
  'A page of a category': () => `/products?limit=50&category=${encodeURIComponent('Пион')}`,
  Search: (turn) => `/products?limit=50&q=${encodeURIComponent(QUERIES[turn % QUERIES.length]!)}`,
  'The categories': () => '/products/categories',
};

const aDraft = (at: number) =>
  toDraft({
    ...BLANK,
    name: `${KINDS[at % KINDS.length]} ${COLOURS[at % COLOURS.length]}, ${40 + (at % 7) * 10} см`,
    price: 100 + (at % 900),
    sku: `А-${at}`,
    category: KINDS[at % KINDS.length]!,
    description: 'Свежая срезка, стоит в вазе до двух недель. '.repeat(5),
  });

async function changeAll(shop: ServerProcess, change: object) {
  const body = { selection: {}, change };
  const preview = await fetch(`${shop.url}/api/products/bulk/preview`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const { revision } = (await preview.json()) as { revision: number };
  await call(`${shop.url}/api/products/bulk`, undefined, { ...body, revision });
}

export async function benchCatalogue(): Promise<void> {
  const settings = { SAMPLE_DATA: 'off', DAILY_BACKUP: 'off', LOG_LEVEL: 'warn' };
  const shops = { large: new ServerProcess(settings), small: new ServerProcess(settings) };
  try {
    for (const size of ['large', 'small'] as const) {
      await shops[size].start();
      const save = Array.from({ length: SIZES[size] }, (_, at) => aDraft(at));
      await writeOnce(shops[size].dataDir, Date.now(), (tx) => writeProducts(tx, { save }));
    }
    printFigures(await compareReads(shops, PATHS));

    const { large } = shops;
    const rows: Record<string, object> = {};
    for (const [name, work] of Object.entries({
      'The whole list': () => call(`${large.url}/api/products`),
      '+10% on all': () => changeAll(large, { type: 'percent', percent: 10 }),
      'Deleting all': () => changeAll(large, { type: 'delete' }),
    })) {
      const { stallMs, tookMs } = await watch(large, work);
      rows[name] = { 'longest stall, ms': Math.round(stallMs), 'took, ms': Math.round(tookMs) };
    }
    console.table(rows);
  } finally {
    await Promise.all(Object.values(shops).map((shop) => shop.dispose()));
  }
}
