// A worker whose tasks may refuse. A `Failure` would not survive the way between threads by itself.
import { Failure, type FailureCode } from './http/failure';
import type { Job, StartWorker } from './worker';

type Task = (input: never) => unknown;
type Outcome = { result: unknown } | { code: FailureCode; message: string };

const DEADLINE_MS = 60_000;
/** A thread, because one that writes must end with the server. */
const FOR_WRITING = { idleMs: 2_000, heapMb: 256 };

export interface RefusingWorker<Tasks extends Record<keyof Tasks, Task>> {
  /** Rejects with the task's `Failure`. */
  run<Name extends keyof Tasks & string>(
    task: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  stop(): Promise<void>;
}

/** The worker's side: a job wraps its tasks in this. */
export function withRefusals<Tasks extends Record<keyof Tasks, Task>>(tasks: Tasks): object {
  const wrap =
    (task: Task) =>
    async (input: never): Promise<Outcome> => {
      try {
        return { result: await task(input) };
      } catch (error) {
        if (error instanceof Failure) return { code: error.code, message: error.message };
        throw error;
      }
    };
  return Object.fromEntries(Object.entries<Task>(tasks).map(([name, task]) => [name, wrap(task)]));
}

export function startRefusingWorker<Tasks extends Record<keyof Tasks, Task>>(
  startWorker: StartWorker,
  job: Job,
  settings: unknown,
  limits: Parameters<StartWorker>[2] = FOR_WRITING,
): RefusingWorker<Tasks> {
  const worker = startWorker<Record<string, (input: unknown) => Outcome>>(job, settings, limits);
  return {
    async run(task, input): Promise<never> {
      const outcome = await worker.run(task, input, { deadlineMs: DEADLINE_MS });
      if ('code' in outcome) throw new Failure(outcome.code, outcome.message);
      return outcome.result as never;
    },
    stop: () => worker.stop(),
  };
}
