import { Failure } from '../../platform/http/failure';
import { startRefusingWorker, type RefusingWorker } from '../../platform/refusing-worker';
import type { Job, StartWorker } from '../../platform/worker';
import { ProcessDied } from '../../platform/worker-process';
import { REFUSALS } from './imports.text';

/**
 * A process, because a hostile file can exhaust a parser's memory faster than a thread is stopped.
 * It ends at once, so that its memory is free for the writing that follows.
 */
const FOR_READING = { idleMs: 50, heapMb: 192, isProcess: true };

/** Reads uploaded files. One that runs it out of time or memory is refused for that. */
export function startFileReader<Tasks extends Record<keyof Tasks, (input: never) => unknown>>(
  startWorker: StartWorker,
  job: Job,
  settings: unknown,
): RefusingWorker<Tasks> {
  const { run, stop } = startRefusingWorker<Tasks>(startWorker, job, settings, FOR_READING);
  return {
    run: (task, input) =>
      run(task, input).catch((error: unknown) => {
        throw error instanceof ProcessDied
          ? new Failure('body_too_large', REFUSALS.tooCostly)
          : error;
      }),
    stop,
  };
}
