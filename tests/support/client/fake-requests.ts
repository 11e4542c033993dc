/** Lets every promise chain that waits on nothing outside run to its end. Uses no timer. */
export async function settled() {
  for (let turn = 0; turn < 30; turn++) await Promise.resolve();
}

export interface FakeRequest<Args, Reply> {
  /** Without the abort signal. */
  args: Args;
  signal: AbortSignal | undefined;
  isSettled: boolean;
  resolve(reply: Reply): Promise<void>;
  reject(error: unknown): Promise<void>;
}

/** One method of a port. Its calls are recorded, and hang until the test settles them. */
export function fakeRequests<Args extends unknown[], Reply>(name: string) {
  const all: FakeRequest<Args, Reply>[] = [];
  const open = () => all.filter(({ isSettled, signal }) => !isSettled && !signal?.aborted);

  function oldestOpen() {
    const [request] = open();
    if (!request) throw new Error(`No "${name}" request is waiting for a reply`);
    return request;
  }

  const call = (...given: unknown[]) =>
    new Promise<Reply>((resolve, reject) => {
      const settle =
        <Value>(finish: (value: Value) => void) =>
        (value: Value) => {
          request.isSettled = true;
          finish(value);
          return settled();
        };
      const request: FakeRequest<Args, Reply> = {
        args: given.filter((arg) => !(arg instanceof AbortSignal)) as Args,
        signal: given.find((arg) => arg instanceof AbortSignal),
        isSettled: false,
        resolve: settle(resolve),
        reject: settle(reject),
      };
      all.push(request);
    });

  return {
    call,
    /** Every request so far. A cancelled one can still be settled, to stage a late reply. */
    all,
    /** Those neither settled nor cancelled. */
    open,
    args: () => all.map(({ args }) => args),
    /** Answers the oldest open request, and waits for what follows. */
    resolve: (reply: Reply) => oldestOpen().resolve(reply),
    reject: (error: unknown) => oldestOpen().reject(error),
  };
}
