import { Failure } from '../../platform/http/failure';
import { startRefusingWorker, type RefusingWorker } from '../../platform/refusing-worker';
import type { Job, StartWorker } from '../../platform/worker';
import { ProcessDied } from '../../platform/worker-process';
import { REFUSALS } from './imports.text';

/**
 * A process, because a hostile file can exhaust a parser's memory faster than a thread is stopped.
 * It ends at once, so that its memory is free for the writing that follows.
 */
const FOR_FILES = { idleMs: 50, heapMb: 192, isProcess: true };

/** A task that runs the process out of time or memory is refused in these words. */
const refusingWith = (tooCostly: string) =>
  function start<Tasks extends Record<keyof Tasks, (input: never) => unknown>>(
    startWorker: StartWorker,
    job: Job,
    settings: unknown,
  ): RefusingWorker<Tasks> {
    const { run, stop } = startRefusingWorker<Tasks>(startWorker, job, settings, FOR_FILES);
    return {
      run: (task, input) =>
        run(task, input).catch((error: unknown) => {
          throw error instanceof ProcessDied ? new Failure('body_too_large', tooCostly) : error;
        }),
      stop,
    };
  };

/** Reads uploaded files. */
export const startFileReader = refusingWith(REFUSALS.tooCostly);
/** Makes workbooks of the shop's own data. */
export const startExporter = refusingWith(REFUSALS.exportTooCostly);
