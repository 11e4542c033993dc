import { createHash, randomBytes } from 'node:crypto';
import type { Db } from '../../db/tables';
import type { Tx } from '../../live/journal';
import type { Customer } from '../channel';
import { SITE_CHANNEL } from './site-channel';

/** A token is 256 random bits, so it needs neither salt nor a slow hash. */
const hash = (token: string): string => createHash('sha256').update(token).digest('hex');

/** Returns the visitor's token, which is stored nowhere. */
export async function createVisitor(tx: Tx, name: string | undefined): Promise<string> {
  const token = randomBytes(32).toString('base64url');
  await tx.db
    .insertInto('site_visitors')
    .values({ token_hash: hash(token), name: name?.trim() || null, created_at: tx.now })
    .execute();
  return token;
}

export async function findVisitor(db: Db, token: string): Promise<Customer | undefined> {
  const row = await db
    .selectFrom('site_visitors')
    .select(['id', 'name'])
    .where('token_hash', '=', hash(token))
    .executeTakeFirst();
  if (!row) return undefined;
  const name = row.name ?? `Посетитель ${row.id}`;
  return { channel: SITE_CHANNEL, customerId: String(row.id), name };
}
