/** For how long after its first message a burst may keep putting its answer off. */
export const MAX_BURST_MS = 20_000;

interface Job {
  since: number;
  timer: NodeJS.Timeout;
  attempt: AbortController;
}

interface Options {
  quietMs: number;
  now: () => number;
  /** Resolves to whether the chat needs another turn. It must not reject. */
  work(chatId: string, signal: AbortSignal): Promise<boolean>;
}

/** Decides when each chat gets its turn. Chats never wait for one another. */
export class Scheduler {
  private readonly jobs = new Map<string, Job>();
  private readonly running = new Set<Promise<void>>();
  private isStopped = false;

  constructor(private readonly options: Options) {}

  /** Gives the chat a turn after the quiet time, unless one is already coming. */
  ensure(chatId: string): void {
    if (!this.jobs.has(chatId)) this.schedule(chatId, this.options.now());
  }

  /** The customer wrote again: start over, unless they have been at it for too long. */
  putOff(chatId: string): void {
    const now = this.options.now();
    const job = this.jobs.get(chatId);
    if (job && now - job.since >= MAX_BURST_MS) return;
    this.cancel(chatId);
    this.schedule(chatId, job?.since ?? now);
  }

  cancel(chatId: string): void {
    const job = this.jobs.get(chatId);
    clearTimeout(job?.timer);
    job?.attempt.abort();
    this.jobs.delete(chatId);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    for (const chatId of this.jobs.keys()) this.cancel(chatId);
    await Promise.all(this.running);
  }

  private schedule(chatId: string, since: number): void {
    if (this.isStopped) return;
    const attempt = new AbortController();
    const timer = setTimeout(() => {
      const turn = this.run(chatId, attempt.signal).finally(() => this.running.delete(turn));
      this.running.add(turn);
    }, this.options.quietMs);
    this.jobs.set(chatId, { since, timer, attempt });
  }

  private async run(chatId: string, signal: AbortSignal): Promise<void> {
    const hasMore = await this.options.work(chatId, signal);
    if (signal.aborted) return;
    this.jobs.delete(chatId);
    if (hasMore) this.ensure(chatId);
  }
}
