// Orders count on the day that they were made.
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Takings, WireAnalytics } from '../../contract/analytics';
import type { OrderAuthor } from '../../contract/order';
import { toRoubles } from '../../contract/product';
import { isNotFromSpam } from '../shop/chats/lists';
import type { Db } from '../shop/schema/tables';
import { QUARTER_MS, type ShopDay } from './period';

/** The orders of one day that have all this in common. */
export interface Sales {
  day: string;
  standing: 'counted' | 'cancelled' | 'sample';
  channel: string | null;
  created_by: OrderAuthor;
  creator_id: number | null;
  creator_name: string | null;
  count: number;
  kopecks: number;
}

/** Lets other requests by between the days. */
export async function listSales(db: Db, days: ShopDay[]): Promise<Sales[]> {
  const sales: Sales[] = [];
  for (const [index, { date, from, to }] of days.entries()) {
    if (index > 0) await setImmediate();
    const { rows } = await sql<Sales>`
      SELECT ${date} AS day,
        iif(is_sample, 'sample', iif(status = 'cancelled', 'cancelled', 'counted')) AS standing,
        channel, created_by, creator_id, creator_name, count(*) AS count, sum(total) AS kopecks
      FROM orders
      WHERE created_at >= ${from * QUARTER_MS} AND created_at < ${to * QUARTER_MS}
        AND (chat_id IS NULL OR ${isNotFromSpam})
      GROUP BY standing, channel, created_by, creator_id`.execute(db);
    sales.push(...rows);
  }
  return sales;
}

export const takingsOf = (sales: Sales[]): Takings => ({
  count: sales.reduce((sum, { count }) => sum + count, 0),
  revenue: toRoubles(sales.reduce((sum, { kopecks }) => sum + kopecks, 0)),
});

const withAssistant = (sales: Sales[]): Takings & { assistant: Takings } => ({
  ...takingsOf(sales),
  assistant: takingsOf(sales.filter(({ created_by }) => created_by === 'assistant')),
});

export function describeSales(sales: Sales[], days: ShopDay[]): WireAnalytics['orders'] {
  const standing = (wanted: Sales['standing']) => sales.filter((one) => one.standing === wanted);
  const counted = standing('counted');
  return {
    ...withAssistant(counted),
    cancelled: takingsOf(standing('cancelled')),
    samples: takingsOf(standing('sample')).count,
    days: days.map(({ date }) => ({
      day: date,
      ...withAssistant(counted.filter(({ day }) => day === date)),
    })),
    channels: [...new Set(counted.map(({ channel }) => channel))]
      .map((channel) => ({
        channel,
        ...withAssistant(counted.filter((one) => one.channel === channel)),
      }))
      .sort((a, b) => b.revenue - a.revenue || b.count - a.count),
  };
}
