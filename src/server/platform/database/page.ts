import type { SelectQueryBuilder } from 'kysely';

export interface Page<Row> {
  rows: Row[];
  /** Whether older rows remain. */
  hasMore: boolean;
}

/** Runs a query ordered latest first. Without a limit, the page is everything. */
export async function readPage<Tables, From extends keyof Tables, Row>(
  query: SelectQueryBuilder<Tables, From, Row>,
  limit: number | undefined,
): Promise<Page<Row>> {
  if (limit === undefined) return { rows: await query.execute(), hasMore: false };
  const rows = await query.limit(limit + 1).execute();
  return { rows: rows.slice(0, limit), hasMore: rows.length > limit };
}
