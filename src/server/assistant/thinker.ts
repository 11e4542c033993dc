import pLimit from 'p-limit';
import type { StartWorker } from '../platform/worker';
import { guideStamp } from '../shop/guide/store';
import { catalogueRevision } from '../shop/products/store';
import type { Db } from '../shop/schema/tables';
import { readShopSettings, shopDay } from '../shop/settings/store';
import type { Scope } from './engine';
import type { AssistantTasks } from './tasks';

const INDEX_DEADLINE_MS = 60_000;
const QUESTION_DEADLINE_MS = 10_000;
/** After this many failures to index one Guide, it is tried only once in `INDEX_RETRY_MS`. */
const INDEX_TRIES = 2;
export const INDEX_RETRY_MS = 10 * 60_000;

const THREAD = { idleMs: 15 * 60_000, heapMb: 224 };

type TaskName = Exclude<keyof AssistantTasks, 'prepare'>;

/** Rejects if the task fails or passes its deadline, or if `signal` aborts before its turn. */
export type Think = <Name extends TaskName>(
  task: Name,
  input: Parameters<AssistantTasks[Name]>[0],
  signal?: AbortSignal,
) => Promise<ReturnType<AssistantTasks[Name]>>;

/** The server's side of the assistant's worker. Each task sees the Guide as it is at its turn. */
export interface Thinker {
  think: Think;
  /** Starts the thread and indexes the Guide, ahead of a question. */
  prepare(scope: Scope, signal?: AbortSignal): Promise<void>;
  stop(): Promise<void>;
}

export async function readScope(db: Db, now: number, withSamples: boolean): Promise<Scope> {
  const settings = await readShopSettings(db);
  const { timezone, hours, specialDays, delivery, takesOrders, synonyms } = settings;
  const shop = { timezone, hours, specialDays, delivery, takesOrders };
  return { now, today: shopDay(settings, now), withSamples, synonyms, shop };
}

interface Options {
  db: Db;
  /** The database's, which the worker reads for itself. */
  file: string;
  startWorker: StartWorker;
  now: () => number;
}

export function createThinker({ db, file, startWorker, now }: Options): Thinker {
  const worker = startWorker<AssistantTasks>('assistant', { file }, THREAD);
  // Nothing may come between the two halves of `think`: it could have the thread replaced.
  const inTurn = pLimit(1);
  let failures = { stamp: '', count: 0, lastAt: 0 };

  async function prepare(
    { now: time, today, withSamples, shop }: Scope,
    signal?: AbortSignal,
  ): Promise<void> {
    signal?.throwIfAborted();
    const stamp = await guideStamp(db);
    const revision = await catalogueRevision(db);
    const count = failures.stamp === stamp + revision ? failures.count : 0;
    if (count >= INDEX_TRIES && now() < failures.lastAt + INDEX_RETRY_MS) {
      throw new Error('The Guide could not be indexed');
    }
    try {
      const scope = { now: time, today, withSamples, shop, synonyms: [] };
      await worker.run('prepare', { ...scope, stamp, revision }, { deadlineMs: INDEX_DEADLINE_MS });
      failures.count = 0;
    } catch (error) {
      failures = { stamp: stamp + revision, count: count + 1, lastAt: now() };
      throw error;
    }
  }

  return {
    think: (task, input, signal) =>
      inTurn(async () => {
        await prepare(input, signal);
        return worker.run(task, input, { deadlineMs: QUESTION_DEADLINE_MS, signal });
      }),
    prepare: (scope, signal) => inTurn(() => prepare(scope, signal)),
    stop: () => worker.stop(),
  };
}
