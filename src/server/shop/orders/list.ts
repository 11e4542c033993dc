import { sql, type RawBuilder } from 'kysely';
import { DateTime } from 'luxon';
import type { WireOrdersOverview } from '../../../contract/order';
import type { OrdersQuery } from '../../../contract/order-requests';
import { isInTimeOrder, NO_DAY } from '../../../contract/order-rules';
import { toRoubles } from '../../../contract/product';
import type { ShopSettings } from '../../../contract/shop-settings';
import type { Page } from '../../platform/database/page';
import type { OrderRow } from '../schema/order-tables';
import type { Db } from '../schema/tables';
import { readingsOf, toCondition, toExpression, type Reading } from '../search/query';
import { readShopSettings, shopDay } from '../settings/store';

const ROWS_AT_ONCE = 200;
/** As words, so few digits would match most phones and addresses. */
const ORDER_NUMBER = /^(?:[№#]\s*\d+|\d{1,3})$/;

/** The `after` of the page that follows this order. */
export const cursorOf = (query: OrdersQuery, row: OrderRow): number =>
  isInTimeOrder(query) ? row.position : row.id;

/** An index uses a bound only if it is an integer, and a parameter is bound as a real. */
const integer = (value: number): RawBuilder<number> => sql`CAST(${value} AS INTEGER)`;

/** The narrowest index that the filter allows. SQLite has no statistics to choose it by. */
function sourceOf({ chatId, day, status }: OrdersQuery): RawBuilder<unknown> {
  const index = chatId ? 'chat' : day ? 'day' : status && 'status';
  return sql.raw(index ? `orders INDEXED BY orders_by_${index}` : 'orders');
}

/** As `MATCH` would, but from the order's own terms, which FTS5 stores in this table. */
function hasTerms(readings: Reading[]): RawBuilder<unknown> {
  return sql`EXISTS (
    SELECT 1 FROM order_index_content AS stored
    WHERE stored.id = orders.id AND ${toCondition(readings, sql`(' ' || c0 || ' ')`)}
  )`;
}

export async function listOrders(
  db: Db,
  query: OrdersQuery & { limit: number },
): Promise<Page<OrderRow>> {
  const { day, status, chatId, q = '', after, limit } = query;
  const number = ORDER_NUMBER.exec(q.trim())?.[0].replace(/\D/g, '');
  const isSearch = q.trim() !== '' && !number;
  const readings = readingsOf(q, 1);
  if (isSearch && readings.length === 0) return { rows: [], hasMore: false };

  const matches = sql`order_index MATCH ${toExpression(readings)}`;
  const isByTime = isInTimeOrder(query);
  // A day's or a chat's orders are few, and reading their terms costs nothing for older history.
  const areFew = Boolean(chatId) || (day !== undefined && day !== NO_DAY);
  // The search index gives its matches newest first, so such a page stops as soon as it is full.
  const isFromIndex = isSearch && !isByTime && !areFew;
  const isFound = areFew
    ? hasTerms(readings)
    : sql`+id IN (SELECT rowid FROM order_index WHERE ${matches})`;
  const key = sql.raw(isByTime ? 'position' : isFromIndex ? 'order_index.rowid' : 'id');
  const conditions = [
    sql`true`,
    number && sql`id = ${Number(number)}`,
    day && sql`day IS ${day === NO_DAY ? null : day}`,
    status && sql`status = ${status}`,
    chatId && sql`chat_id = ${chatId}`,
    isSearch && (isFromIndex ? matches : isFound),
    after !== undefined && sql`${key} ${sql.raw(isByTime ? '>' : '<')} ${integer(after)}`,
  ].filter(Boolean);
  const { rows } = await sql<OrderRow>`
    SELECT orders.*
    FROM ${isFromIndex ? sql`order_index CROSS JOIN orders ON id = order_index.rowid` : sourceOf(query)}
    WHERE ${sql.join(conditions, sql` AND `)}
    ORDER BY ${key} ${sql.raw(isByTime ? 'ASC' : 'DESC')} LIMIT ${limit + 1}
  `.execute(db);
  return { rows: rows.slice(0, limit), hasMore: rows.length > limit };
}

/** All that the query lists, up to its limit if it has one. */
export async function* pagesOfOrders(db: Db, query: OrdersQuery): AsyncGenerator<OrderRow[]> {
  for (let { after } = query; ;) {
    const limit = query.limit ?? ROWS_AT_ONCE;
    const { rows, hasMore } = await listOrders(db, { ...query, after, limit });
    yield rows;
    if (!hasMore || query.limit) return;
    after = cursorOf(query, rows.at(-1)!);
  }
}

async function sumOf(db: Db, day: string): Promise<WireOrdersOverview['sum']> {
  const { rows } = await sql<{ count: number; total: number; unpaid: number }>`
    SELECT count(*) AS count, total(total) AS total, total(total * (1 - is_paid)) AS unpaid
    FROM orders WHERE day = ${day} AND status != 'cancelled'
  `.execute(db);
  const { count, total, unpaid } = rows[0]!;
  return { day, count, total: toRoubles(total), unpaid: toRoubles(unpaid) };
}

function calendarOf(settings: ShopSettings, now: number) {
  const midnight =
    DateTime.fromMillis(now, { zone: settings.timezone }).endOf('day').toMillis() + 1;
  return {
    today: shopDay(settings, now),
    tomorrow: shopDay(settings, midnight),
    msToMidnight: midnight - now,
  };
}

/** The query, with `today` or `tomorrow` as a date on the shop's calendar. */
export async function withDate<Query extends { day?: string }>(
  db: Db,
  now: number,
  query: Query,
): Promise<Query> {
  if (query.day !== 'today' && query.day !== 'tomorrow') return query;
  return { ...query, day: calendarOf(await readShopSettings(db), now)[query.day] };
}

export async function readOverview(db: Db, now: number, day?: string): Promise<WireOrdersOverview> {
  const settings = await readShopSettings(db);
  const calendar = calendarOf(settings, now);
  const { rows } = await sql<{ new: number; undated: number }>`
    SELECT count(*) FILTER (WHERE status = 'new') AS new,
      count(*) FILTER (WHERE day IS NULL) AS undated
    FROM orders INDEXED BY orders_by_status WHERE status IN ('new', 'confirmed', 'ready')
  `.execute(db);
  const [ofToday, ofTomorrow] = [
    await sumOf(db, calendar.today),
    await sumOf(db, calendar.tomorrow),
  ];
  return {
    ...calendar,
    timezone: settings.timezone,
    tariff: settings.delivery,
    counts: { ...rows[0]!, today: ofToday.count, tomorrow: ofTomorrow.count },
    sum: day ? await sumOf(db, day) : ofToday,
  };
}
