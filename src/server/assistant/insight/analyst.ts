import pLimit from 'p-limit';
import type { StartWorker } from '../../platform/worker';
import type { ShopJournal } from '../../shop/events';
import { guideStamp, linkRecord, listUnlinked } from '../../shop/guide/store';
import type { Db } from '../../shop/schema/tables';
import type { InsightTasks } from './tasks';

const THREAD = { idleMs: 60_000, heapMb: 96 };
const LIMITS = { deadlineMs: 60_000 };
const RECORDS_AT_ONCE = 100;

/** The server's side of the insight worker. */
export interface Analyst {
  run<Name extends keyof InsightTasks>(
    task: Name,
    input: Parameters<InsightTasks[Name]>[0],
  ): Promise<Awaited<ReturnType<InsightTasks[Name]>>>;
  /**
   * Stores the suggestions for the dated records that came with no choice of what they replace.
   * It never rejects: what a fault leaves undone, the next call or the next start does.
   */
  linkRecords: () => Promise<void>;
  stop(): Promise<void>;
}

interface Options {
  db: Db;
  /** The database's, which the worker reads for itself. */
  file: string;
  journal: ShopJournal;
  startWorker: StartWorker;
  onFault: (error: unknown) => void;
}

export function createAnalyst({ db, file, journal, startWorker, onFault }: Options): Analyst {
  const worker = startWorker<InsightTasks>('insight', { file }, THREAD);
  const inTurn = pLimit(1);

  async function linkAll(): Promise<void> {
    for (;;) {
      const records = await listUnlinked(db, RECORDS_AT_ONCE);
      if (records.length === 0) return;
      const input = { stamp: await guideStamp(db), ids: records.map(({ id }) => id) };
      const suggested = await worker.run('suggestForStored', input, LIMITS);
      // A write each, so that their versions keep the order of their edits.
      await Promise.all(
        records.map((record, at) => journal.write((tx) => linkRecord(tx, record, suggested[at]!))),
      );
    }
  }

  return {
    run: (task, input) => worker.run(task, input, LIMITS),
    linkRecords: () => inTurn(linkAll).catch(onFault),
    stop: () => worker.stop(),
  };
}
