import type { WireShop } from '../../../contract/shop';
import type { Db } from '../../db/tables';
import type { Tx } from '../../live/journal';

export const readHealth = (db: Db): Promise<WireShop['channels']> =>
  db.selectFrom('messenger_health').select(['name', 'trouble']).orderBy('name').execute();

/** Lists exactly these messengers, all well. Resolves to whether that changed anything. */
export async function resetHealth({ db }: Tx, names: string[]): Promise<boolean> {
  const fresh = names.toSorted().map((name) => ({ name, trouble: null }));
  if (JSON.stringify(await readHealth(db)) === JSON.stringify(fresh)) return false;
  await db.deleteFrom('messenger_health').execute();
  if (fresh.length > 0) await db.insertInto('messenger_health').values(fresh).execute();
  return true;
}

/** Resolves to whether that changed anything. */
export async function setTrouble(tx: Tx, name: string, trouble: string | null): Promise<boolean> {
  const { numUpdatedRows } = await tx.db
    .updateTable('messenger_health')
    .set({ trouble })
    .where('name', '=', name)
    .where('trouble', 'is not', trouble)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
