import { isMainThread } from 'node:worker_threads';
import { createCallHandler } from './jobs';
import { answerParent } from './platform/worker-process';

// The file that a worker's thread or process runs. It is built beside `main.ts`.
const handle = createCallHandler();
if (isMainThread) answerParent(handle);

export default handle;
