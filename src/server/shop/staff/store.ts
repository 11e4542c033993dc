import type { Selectable } from 'kysely';
import type { Tx } from '../events';
import type { Db, Tables } from '../schema/tables';

export type OperatorRow = Selectable<Tables['operators']>;

export const tidyName = (name: string): string => name.normalize('NFC').trim().replace(/ +/g, ' ');

/** Stored, so it must stay the same in every release. */
export const nameKey = (name: string): string => tidyName(name).toLowerCase().replaceAll('ё', 'е');

export async function isSignInRequired(db: Db): Promise<boolean> {
  return (await db.selectFrom('sign_in_required').select('id').executeTakeFirst()) !== undefined;
}

export const listOperators = (db: Db): Promise<OperatorRow[]> =>
  db.selectFrom('operators').selectAll().orderBy('id').execute();

export const findOperator = (db: Db, name: string): Promise<OperatorRow | undefined> =>
  db.selectFrom('operators').selectAll().where('name_key', '=', nameKey(name)).executeTakeFirst();

/** False if the name is taken. */
export async function addOperator({ db, now }: Tx, name: string, hash: string): Promise<boolean> {
  await db.insertInto('sign_in_required').orIgnore().values({ id: 1, since: now }).execute();
  const added = await db
    .insertInto('operators')
    .orIgnore()
    .values({ name: tidyName(name), name_key: nameKey(name), password_hash: hash, created_at: now })
    .returning('id')
    .executeTakeFirst();
  return added !== undefined;
}

/** Their sessions go with them. */
export async function removeOperator({ db }: Tx, id: number): Promise<void> {
  await db.deleteFrom('operators').where('id', '=', id).execute();
}

/** Ends their sessions. False if the operator is gone. */
export async function changePassword({ db }: Tx, id: number, hash: string): Promise<boolean> {
  await db.deleteFrom('sessions').where('operator_id', '=', id).execute();
  const { numUpdatedRows } = await db
    .updateTable('operators')
    .set({ password_hash: hash })
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
