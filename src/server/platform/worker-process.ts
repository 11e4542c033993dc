import { fork, type ChildProcess } from 'node:child_process';

type Answer = { result: unknown; rss: number } | { error: unknown };

/** WebAssembly never gives memory back, so a process that a task has left this large is replaced. */
const BLOATED_BYTES = 160 * 1024 * 1024;

/** The task passed its deadline, or its process crashed or was killed for its memory. */
export class ProcessDied extends Error {}

/**
 * glibc keeps large blocks that native code has freed, and a few pictures would leave hundreds of
 * megabytes behind. These have it return them, and can be set only as a process starts.
 */
const THRIFTY_MALLOC = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '131072' };

/** Runs calls, which must come one at a time, in a process that ends when idle or when we do. */
export class WorkerProcess {
  private child?: ChildProcess;
  private idle?: NodeJS.Timeout;

  constructor(
    private readonly file: string,
    private readonly limits: { idleMs: number; heapMb: number },
  ) {}

  async run(call: object, deadlineMs: number): Promise<unknown> {
    clearTimeout(this.idle);
    const child = this.child?.connected ? this.child : (this.child = this.start());
    const deadline = setTimeout(() => this.stop(), deadlineMs);
    try {
      const answer = await new Promise<Answer>((resolve, reject) => {
        child.once('message', resolve).on('error', reject);
        child.once('exit', (code, signal) =>
          reject(signal ? new ProcessDied(signal) : new Error(`A worker exited with ${code}`)),
        );
        child.send(call);
      });
      if ('error' in answer) throw answer.error;
      if (answer.rss > BLOATED_BYTES) this.stop();
      return answer.result;
    } finally {
      clearTimeout(deadline);
      for (const event of ['message', 'error', 'exit']) child.removeAllListeners(event);
      child.on('error', () => undefined).channel?.unref();
      this.idle = setTimeout(() => this.stop(), this.limits.idleMs).unref();
    }
  }

  stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private start(): ChildProcess {
    const child = fork(new URL(this.file), {
      env: { ...process.env, ...THRIFTY_MALLOC },
      execArgv: ['--expose-gc', `--max-old-space-size=${this.limits.heapMb}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.unref();
    return child;
  }
}

/** That process's side. */
export function answerParent<Call>(handle: (call: Call) => Promise<unknown>): void {
  // Ctrl+C reaches both processes, and the server may want this task finished.
  process.on('SIGINT', () => undefined).on('SIGTERM', () => undefined);
  process.on('disconnect', () => process.exit());
  process.on('message', (call: Call) => {
    // The last task's buffers are few objects, so nothing else would prompt their collection.
    globalThis.gc?.();
    handle(call).then(
      (result) => process.send?.({ result, rss: process.memoryUsage.rss() } satisfies Answer),
      (error: unknown) => process.send?.({ error } satisfies Answer),
    );
  });
}
