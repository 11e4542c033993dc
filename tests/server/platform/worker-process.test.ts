import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ProcessDied, WorkerProcess } from '../../../src/server/platform/worker-process';
import { afterTest, aTempFolder } from '../../support/server/cleanup';

const SCRIPT = `process.on('message', ({ task }) => {
  if (task === 'crash') process.kill(process.pid, 'SIGKILL');
  if (task === 'pid') process.send({ result: process.pid });
});`;

test.each([
  ['hang', 50],
  ['crash', 20_000],
])('a process is kept between tasks, and replaced after a %s', async (task, deadlineMs) => {
  const file = join(aTempFolder(), 'worker.mjs');
  writeFileSync(file, SCRIPT);
  const worker = new WorkerProcess(pathToFileURL(file).href, { idleMs: 20_000, heapMb: 64 });
  afterTest(() => worker.stop());
  const pid = () => worker.run({ task: 'pid' }, 20_000);
  const first = await pid();
  expect(await pid()).toBe(first);

  await expect(worker.run({ task }, deadlineMs)).rejects.toThrow(ProcessDied);

  expect(await pid()).not.toBe(first);
});
