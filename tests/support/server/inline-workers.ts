import { createCallHandler } from '../../../src/server/jobs';
import type { StartWorker } from '../../../src/server/platform/worker';

/** Runs a worker's real tasks in the test's own thread, where timers can be faked. No deadline. */
export const startInlineWorker: StartWorker = (job, settings) => {
  const handle = createCallHandler();
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(task, input, { signal }) {
      const result = last.then(() => {
        signal?.throwIfAborted();
        return handle({ job, settings, task, input });
      });
      last = result.catch(() => undefined);
      return result as never;
    },
    stop: async () => void (await last),
  };
};
