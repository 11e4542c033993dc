import type { Db } from '../../db/tables';
import { hashToken, newToken } from '../../http/token';
import type { Tx } from '../../live/journal';
import type { Customer } from '../channel';
import { SITE_CHANNEL } from './site-channel';

/** Returns the visitor's token, which is stored nowhere. */
export async function createVisitor(tx: Tx, name: string | undefined): Promise<string> {
  const token = newToken();
  await tx.db
    .insertInto('site_visitors')
    .values({ token_hash: hashToken(token), name: name?.trim() || null, created_at: tx.now })
    .execute();
  return token;
}

export async function findVisitor(db: Db, token: string): Promise<Customer | undefined> {
  const row = await db
    .selectFrom('site_visitors')
    .select(['id', 'name'])
    .where('token_hash', '=', hashToken(token))
    .executeTakeFirst();
  if (!row) return undefined;
  const name = row.name ?? `Посетитель ${row.id}`;
  return { channel: SITE_CHANNEL, customerId: String(row.id), name };
}

export async function deleteVisitor(tx: Tx, customerId: string): Promise<void> {
  await tx.db.deleteFrom('site_visitors').where('id', '=', Number(customerId)).execute();
}

/** Those of the given visitors who no longer exist. */
export async function findErased(db: Db, customerIds: string[]): Promise<string[]> {
  const rows = await db
    .selectFrom('site_visitors')
    .select('id')
    .where('id', 'in', customerIds.map(Number))
    .execute();
  const known = new Set(rows.map(({ id }) => String(id)));
  return customerIds.filter((id) => !known.has(id));
}
