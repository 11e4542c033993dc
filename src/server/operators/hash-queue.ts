/** Leaves half of Node's four worker threads to the files that the pages are read from. */
const AT_ONCE = 2;
const MAX_WAITING = 30;

/** Bounds the memory and the threads that password checks can take. */
export class HashQueue {
  private running = 0;
  private readonly waiting: (() => void)[] = [];

  get isFull(): boolean {
    return this.waiting.length >= MAX_WAITING;
  }

  async run<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.running < AT_ONCE) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }
}
