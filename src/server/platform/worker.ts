import pLimit from 'p-limit';
import type { Piscina } from 'piscina';
import { WorkerProcess } from './worker-process';

/** Each has a thread of its own, so that a backup never keeps a customer waiting. */
export type Job =
  | 'assistant'
  | 'guideImport'
  | 'guideWrite'
  | 'insight'
  | 'unindex'
  | 'upkeep'
  | 'pictures'
  | 'bulk'
  | 'orderExport'
  | 'priceLists'
  | 'productImport';

/** What a thread is asked. It makes the job's tasks from `settings` once, and keeps them. */
export interface Call {
  job: Job;
  settings: unknown;
  task: string;
  input: unknown;
}

type Task = (input: never) => unknown;

interface Limits {
  /** Counted from the task's start, not from its place in the queue. */
  deadlineMs: number;
  /** Drops a task that has not begun. One that has is let finish, since the thread keeps its state. */
  signal?: AbortSignal;
}

/**
 * Does long work away from the thread that answers requests, a task at a time. Inputs and results
 * are copied, which that thread pays for, so a task reads what is large from the database itself.
 */
export interface Worker<Tasks extends Record<keyof Tasks, Task>> {
  /** Rejects if the task throws, passes its deadline or kills the thread. The last two replace it. */
  run<Name extends keyof Tasks & string>(
    task: Name,
    input: Parameters<Tasks[Name]>[0],
    limits: Limits,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  /** Ends the thread, with whatever it is doing. */
  stop(): Promise<void>;
}

interface ThreadLimits {
  /** The thread starts with its first task, and ends after this long without one. */
  idleMs: number;
  /** Past this much heap the thread dies, and the server lives. */
  heapMb: number;
  /** For native code, whose memory a thread neither bounds nor gives back. */
  isProcess?: boolean;
}

export type StartWorker = <Tasks extends Record<keyof Tasks, Task>>(
  job: Job,
  settings: unknown,
  limits: ThreadLimits,
) => Worker<Tasks>;

async function createPool(file: string, { idleMs, heapMb }: ThreadLimits): Promise<Piscina> {
  const { default: Piscina } = await import('piscina');
  const pool = new Piscina({
    filename: file,
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: idleMs,
    recordTiming: false,
    resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 8 },
  });
  // A thread that dies between tasks has failed nobody, and the next task starts another.
  return pool.on('error', () => undefined);
}

/** `file` is the built `worker.ts`. */
export const workersIn =
  (file: string): StartWorker =>
  (job, settings, threadLimits) => {
    const inTurn = pLimit(1);
    let pool: Promise<Piscina> | undefined;
    const child = threadLimits.isProcess ? new WorkerProcess(file, threadLimits) : undefined;
    let isStopped = false;
    return {
      run: (task, input, { deadlineMs, signal }) =>
        inTurn(async () => {
          signal?.throwIfAborted();
          if (isStopped) throw new Error(`The ${job} worker has stopped`);
          const call: Call = { job, settings, task, input };
          if (child) return child.run(call, deadlineMs);
          const thread = await (pool ??= createPool(file, threadLimits));
          return thread.run(call, { signal: AbortSignal.timeout(deadlineMs) });
        }),
      async stop() {
        isStopped = true;
        child?.stop();
        await (await pool)?.destroy();
      },
    };
  };
