import { DateTime } from 'luxon';
import { MAX_EXPORTED_ORDERS } from '../../../src/contract/order-rules';
import { createChat } from '../../../src/server/shop/chats/store';
import { writeOnce } from '../../../src/server/shop/database';
import type { Tx } from '../../../src/server/shop/events';
import { addOrder } from '../../../src/server/shop/orders/edit';
import { ServerProcess } from '../../e2e/support/server-process';
import { printFigures } from '../figures';
import { call, compareReads } from './server';
import { watch } from './stalls';

const SIZES = { large: MAX_EXPORTED_ORDERS, small: MAX_EXPORTED_ORDERS / 10 };
/** The same days in both shops, so each day too has ten times the orders. */
const DAYS = 100;
const NAMES = ['Вера', 'Игорь', 'Ольга', 'Дмитрий', 'Марина', 'Сергей', 'Алёна'];
const GOODS = ['Роза красная', 'Тюльпан', 'Пион', 'Хризантема'];

/** Common, part of a phone, a number, absent, two words, and being typed. */
const QUERIES = ['розы', '900 000-12', '4321', 'холодильник', 'вера лесная', 'хризант'];
const search = (turn: number) => `q=${encodeURIComponent(QUERIES[turn % QUERIES.length]!)}`;

const CHAT_ID = 'regular';

const PATHS: Record<string, (turn: number) => string> = {
  'All orders': () => '/orders?limit=50',
  'New orders': () => '/orders?limit=50&status=new',
  'A day': () => '/orders?limit=50&day=tomorrow',
  'Without a day': () => '/orders?limit=50&day=none',
  "A chat's orders": () => `/orders?limit=50&chatId=${CHAT_ID}`,
  Search: (turn) => `/orders?limit=50&${search(turn)}`,
  'Search in a day': (turn) => `/orders?limit=50&day=today&${search(turn)}`,
  'Counts and the sum': () => '/orders/overview?day=tomorrow',
};

async function addOrders(tx: Tx, count: number): Promise<void> {
  await createChat(tx, { channel: 'site', customerId: '1', name: 'Вера', aiEnabled: false });
  await tx.db.updateTable('chats').set({ id: CHAT_ID }).execute();
  const tomorrow = DateTime.fromMillis(tx.now, { zone: 'Europe/Moscow' }).plus({ days: 1 });
  const days = Array.from({ length: DAYS }, (_, ago) => tomorrow.minus({ days: ago }).toISODate());
  for (let at = 0; at < count; at++) {
    const ago = Math.floor(((count - 1 - at) * DAYS) / count);
    const order = {
      items: [{ name: GOODS[at % GOODS.length], price: 100 + (at % 900), quantity: 1 + (at % 25) }],
      status: ago < 2 ? ('new' as const) : ('done' as const),
      day: at % 100 === 0 ? null : days[ago],
      from: `${10 + (at % 11)}:00`,
      name: NAMES[at % NAMES.length],
      phone: `+7900${String(at).padStart(7, '0')}`,
      address: `Лесная, ${at % 90}, кв. ${at % 200}`,
      chatId: at % (count / 20) === 0 ? CHAT_ID : null,
    };
    await addOrder(tx, order, { author: 'operator' });
  }
}

export async function benchOrders(): Promise<void> {
  const settings = { DAILY_BACKUP: 'off', LOG_LEVEL: 'warn', SAMPLE_DATA: 'off' };
  const shops = { large: new ServerProcess(settings), small: new ServerProcess(settings) };
  try {
    for (const size of ['large', 'small'] as const) {
      await shops[size].start();
      await writeOnce(shops[size].dataDir, Date.now(), (tx) => addOrders(tx, SIZES[size]));
    }
    printFigures(await compareReads(shops, PATHS));

    const { large } = shops;
    const rows: Record<string, object> = {};
    for (const [name, path] of Object.entries({ 'The whole list': '', Export: '/export' })) {
      const { stallMs, tookMs } = await watch(large, () => call(`${large.url}/api/orders${path}`));
      rows[name] = { 'longest stall, ms': Math.round(stallMs), 'took, ms': Math.round(tookMs) };
    }
    console.table(rows);
  } finally {
    await Promise.all(Object.values(shops).map((shop) => shop.dispose()));
  }
}
