import { sql } from 'kysely';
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

/** What one write changed. */
export interface Logged {
  seq: number;
  changes: WireChange[];
}

export async function appendChanges(db: Db, writes: readonly Logged[]): Promise<void> {
  const rows = writes.flatMap(({ seq, changes }) =>
    changes.map((change) => [seq, change.kind, identify(change)] as const),
  );
  const last = rows.at(-1);
  if (!last) return;
  // One parameter however many rows, so the statement is prepared once.
  await sql`INSERT INTO changes (seq, kind, entity_id)
    SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(${JSON.stringify(rows)})`.execute(
    db,
  );
  await db
    .deleteFrom('changes')
    .where('seq', '<=', last[0] - LOG_LENGTH)
    .execute();
}

export const changesAfter = (db: Db, seq: number): Promise<Tables['changes'][]> =>
  db.selectFrom('changes').selectAll().where('seq', '>', seq).orderBy('seq').execute();
