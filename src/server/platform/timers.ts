import { setTimeout } from 'node:timers/promises';

/** Ends early, without an error, when `signal` aborts. */
export const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  setTimeout(ms, undefined, { signal }).catch(() => undefined);

/**
 * Aborts after `ms`, or with `outer`. Abort it once the work is over, which frees both. On Node 20,
 * `AbortSignal.any` would leak from a long-lived signal, and can lose a time-out.
 */
export function startDeadline(ms: number, outer: AbortSignal): AbortController {
  const deadline = new AbortController();
  if (outer.aborted) deadline.abort();
  for (const cause of [outer, AbortSignal.timeout(ms)]) {
    cause.addEventListener('abort', () => deadline.abort(), { signal: deadline.signal });
  }
  return deadline;
}

export function withDeadline<Result>(
  ms: number,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = startDeadline(ms, outer);
  return work(deadline.signal).finally(() => deadline.abort());
}
