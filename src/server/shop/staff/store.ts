import type { Selectable } from 'kysely';
import { tidyName } from '../../../contract/account';
import type { Role, WireOperator } from '../../../contract/session';
import { compiled } from '../../platform/database/compiled';
import { Failure } from '../../platform/http/failure';
import type { Operator } from '../../platform/http/guard';
import { hashToken } from '../../platform/http/token';
import type { Tx } from '../events';
import type { Db, Tables } from '../schema/tables';

export type OperatorRow = Selectable<Tables['operators']>;

export const toWireOperator = ({ id, name, role }: Operator): WireOperator => ({
  id: String(id),
  name,
  role,
});

/** Stored, so it must stay the same in every release. */
export const nameKey = (name: string): string => tidyName(name).toLowerCase().replaceAll('ё', 'е');

const selectRequirement = compiled((db: Db) => db.selectFrom('sign_in_required').select('id'));

export async function isSignInRequired(db: Db): Promise<boolean> {
  return (await selectRequirement(db)).length > 0;
}

export const listOperators = (db: Db): Promise<OperatorRow[]> =>
  db.selectFrom('operators').selectAll().orderBy('id').execute();

export const findOperator = (db: Db, name: string): Promise<OperatorRow | undefined> =>
  db.selectFrom('operators').selectAll().where('name_key', '=', nameKey(name)).executeTakeFirst();

export async function requireOperator(db: Db, id: string): Promise<Operator> {
  const operator = (await listOperators(db)).find((one) => String(one.id) === id);
  if (!operator) throw new Failure('operator_not_found');
  return operator;
}

/** Nothing if the name is taken. */
export async function addOperator(
  { db, now }: Tx,
  name: string,
  hash: string,
  role: Role = 'owner',
): Promise<OperatorRow | undefined> {
  await db.insertInto('sign_in_required').orIgnore().values({ id: 1, since: now }).execute();
  return db
    .insertInto('operators')
    .orIgnore()
    .values({
      name: tidyName(name),
      name_key: nameKey(name),
      password_hash: hash,
      role,
      created_at: now,
    })
    .returningAll()
    .executeTakeFirst();
}

export async function updateOperator({ db }: Tx, { id, name, role }: Operator): Promise<void> {
  await db
    .updateTable('operators')
    .set({ name, name_key: nameKey(name), role })
    .where('id', '=', id)
    .execute();
}

/** Their sessions go with them. */
export async function removeOperator({ db }: Tx, id: number): Promise<void> {
  await db.deleteFrom('operators').where('id', '=', id).execute();
}

/** Ends their sessions, but for the one with this token. False if the operator is gone. */
export async function changePassword(
  { db }: Tx,
  id: number,
  hash: string,
  keptToken = '',
): Promise<boolean> {
  await db
    .deleteFrom('sessions')
    .where('operator_id', '=', id)
    .where('token_hash', '!=', hashToken(keptToken))
    .execute();
  const { numUpdatedRows } = await db
    .updateTable('operators')
    .set({ password_hash: hash })
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
