import type { Db } from '../db/tables';
import { hashToken, newToken } from '../http/token';
import type { OperatorRow } from './store';

/** A session ends this long after its last use. */
export const SESSION_MS = 30 * 24 * 3_600_000;

export interface Session {
  token: string;
  operatorId: number;
  name: string;
  expiresAt: number;
}

/** Null if the operator was removed, or the password changed, while the old one was being checked. */
export async function openSession(
  db: Db,
  operator: OperatorRow,
  now: number,
): Promise<Session | null> {
  const token = newToken();
  await db.deleteFrom('sessions').where('expires_at', '<=', now).execute();
  await db
    .insertInto('sessions')
    .columns(['token_hash', 'operator_id', 'expires_at'])
    .expression(
      db
        .selectFrom('operators')
        .select((eb) => [
          eb.val(hashToken(token)).as('token_hash'),
          'id',
          eb.val(now + SESSION_MS).as('expires_at'),
        ])
        .where('id', '=', operator.id)
        .where('password_hash', '=', operator.password_hash),
    )
    .execute();
  return findSession(db, token, now);
}

export async function findSession(db: Db, token: string, now: number): Promise<Session | null> {
  const row = await db
    .selectFrom('sessions')
    .innerJoin('operators', 'operators.id', 'sessions.operator_id')
    .select(['operator_id as operatorId', 'name', 'expires_at as expiresAt'])
    .where('token_hash', '=', hashToken(token))
    .where('expires_at', '>', now)
    .executeTakeFirst();
  return row ? { token, ...row } : null;
}

export async function extendSession(db: Db, { token }: Session, now: number): Promise<void> {
  await db
    .updateTable('sessions')
    .set({ expires_at: now + SESSION_MS })
    .where('token_hash', '=', hashToken(token))
    .execute();
}

export async function endSession(db: Db, { token }: Session): Promise<void> {
  await db.deleteFrom('sessions').where('token_hash', '=', hashToken(token)).execute();
}
