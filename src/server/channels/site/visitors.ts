import type { FastifyRequest } from 'fastify';
import { compiled } from '../../platform/database/compiled';
import { Failure } from '../../platform/http/failure';
import { hashToken, newToken } from '../../platform/http/token';
import type { Customer } from '../../shop/chats/store';
import type { Tx } from '../../shop/events';
import { SITE_CHANNEL, type Db } from '../../shop/schema/tables';

/** Returns the visitor's token, which is stored nowhere. */
export async function createVisitor(
  tx: Tx,
  { name, secret }: { name?: string; secret?: string },
): Promise<string> {
  const token = secret === undefined ? newToken() : hashToken(`visitor ${secret}`);
  if (await findVisitor(tx.db, token)) return token;
  await tx.db
    .insertInto('site_visitors')
    .values({ token_hash: hashToken(token), name: name?.trim() || null, created_at: tx.now })
    .execute();
  return token;
}

const selectVisitor = compiled((db: Db, { hash }: { hash: string }) =>
  db.selectFrom('site_visitors').select(['id', 'name']).where('token_hash', '=', hash),
);

export async function findVisitor(db: Db, token: string): Promise<Customer | undefined> {
  const [row] = await selectVisitor(db, { hash: hashToken(token) });
  if (!row) return undefined;
  const name = row.name ?? `Посетитель ${row.id}`;
  return { channel: SITE_CHANNEL, customerId: String(row.id), name };
}

export async function deleteVisitor(tx: Tx, customerId: string): Promise<void> {
  await tx.db.deleteFrom('site_visitors').where('id', '=', Number(customerId)).execute();
}

export async function identifyVisitor(db: Db, request: FastifyRequest): Promise<void> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const visitor = token && (await findVisitor(db, token));
  if (!visitor) throw new Failure('unknown_visitor');
  request.setDecorator('visitor', visitor);
}

/** Known once `identifyVisitor` has run. */
export const visitorOf = (request: FastifyRequest): Customer => request.getDecorator('visitor');
