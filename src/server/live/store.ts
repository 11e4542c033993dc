import type { WireChange } from '../../contract/live';
import type { Db, Tables } from '../db/tables';

/** How many of the latest writes a client can catch up on. */
export const LOG_LENGTH = 2_000;

export function identify(change: WireChange): string {
  switch (change.kind) {
    case 'chat':
      return change.chat.id;
    case 'record':
      return change.record.id;
    case 'example':
      return change.example.id;
    case 'chat.deleted':
    case 'entry.deleted':
      return change.id;
    case 'message':
      return change.message.id;
    case 'shop':
      return '';
  }
}

export async function lastSeq(db: Db): Promise<number> {
  const last = await db
    .selectFrom('changes')
    .select('seq')
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last?.seq ?? 0;
}

export async function appendChanges(db: Db, seq: number, changes: WireChange[]): Promise<void> {
  await db
    .insertInto('changes')
    .values(changes.map((change) => ({ seq, kind: change.kind, entity_id: identify(change) })))
    .execute();
  await db
    .deleteFrom('changes')
    .where('seq', '<=', seq - LOG_LENGTH)
    .execute();
}

export const changesAfter = (db: Db, seq: number): Promise<Tables['changes'][]> =>
  db.selectFrom('changes').selectAll().where('seq', '>', seq).orderBy('seq').execute();
