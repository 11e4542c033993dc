// Runs in a thread, while the journal is lent to it: stores what an import has planned.
import { writeOnce } from '../../database';
import type { Tx } from '../../events';
import { withRefusals } from '../../../platform/refusing-worker';
import type { EntryRow } from '../../schema/tables';
import { announceShop } from '../../settings/store';
import { newId, toEntryChange, type COLUMNS } from '../store';

/** A whole entry, already checked against the limits. Its id is null if it is new. */
export type EntryWrite = Pick<EntryRow, 'kind' | (typeof COLUMNS)[number]> & { id: string | null };

export interface GuideWriteTasks {
  put(input: { writes: EntryWrite[]; now: number }): Promise<void>;
}

async function putEntries(tx: Tx, writes: EntryWrite[]): Promise<void> {
  for (const { id, ...entry } of writes) {
    const columns = { ...entry, sample: null, version: tx.seq };
    const row = await tx.db
      .insertInto('guide_entries')
      .values({ id: id ?? newId(tx), ...columns })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(columns))
      .returningAll()
      .executeTakeFirstOrThrow();
    tx.announce(row.id, toEntryChange(row));
  }
  await announceShop(tx);
}

export const guideWriteTasks = ({ dataDir }: { dataDir: string }): object =>
  withRefusals<GuideWriteTasks>({
    put: ({ writes, now }) => writeOnce(dataDir, now, (tx) => putEntries(tx, writes)),
  });
