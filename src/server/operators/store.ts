import type { Selectable } from 'kysely';
import type { Db, Tables } from '../db/tables';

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
export const addOperator = (db: Db, name: string, hash: string, now: number): Promise<boolean> =>
  db.transaction().execute(async (tx) => {
    await tx.insertInto('sign_in_required').orIgnore().values({ id: 1, since: now }).execute();
    const added = await tx
      .insertInto('operators')
      .orIgnore()
      .values({
        name: tidyName(name),
        name_key: nameKey(name),
        password_hash: hash,
        created_at: now,
      })
      .returning('id')
      .executeTakeFirst();
    return added !== undefined;
  });

/** Their sessions go with them. */
export async function removeOperator(db: Db, id: number): Promise<void> {
  await db.deleteFrom('operators').where('id', '=', id).execute();
}

/** Ends their sessions. False if the operator is gone. */
export const changePassword = (db: Db, id: number, hash: string): Promise<boolean> =>
  db.transaction().execute(async (tx) => {
    await tx.deleteFrom('sessions').where('operator_id', '=', id).execute();
    const { numUpdatedRows } = await tx
      .updateTable('operators')
      .set({ password_hash: hash })
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  });
