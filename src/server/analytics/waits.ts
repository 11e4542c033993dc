import type { WaitFigures } from '../../contract/analytics';

/** In milliseconds, shortest first. */
export type Waits = Float64Array;

const NO_WAITS: Waits = new Float64Array();

export const sorted = (waits: number[]): Waits => new Float64Array(waits).sort();

/** The `rank`-th shortest, counting from 1, of two lists. */
function waitAtRank(rank: number, past: Waits, today: Waits): number {
  // Each of today's waits that is among the shortest takes the place of the longest past one.
  let fromToday = Math.max(0, rank - past.length);
  const most = Math.min(rank, today.length);
  while (fromToday < most && today[fromToday]! < past[rank - fromToday - 1]!) fromToday += 1;
  return Math.max(today[fromToday - 1] ?? 0, past[rank - fromToday - 1] ?? 0);
}

/** Of both lists together. It walks only today's. */
export function describeWaits(past = NO_WAITS, today = NO_WAITS): WaitFigures {
  const count = past.length + today.length;
  if (count === 0) return { count, medianSeconds: null, p90Seconds: null };

  const atRank = (rank: number): number => waitAtRank(Math.ceil(rank), past, today);
  const median = (atRank(count / 2) + atRank((count + 1) / 2)) / 2;
  return {
    count,
    medianSeconds: Math.round(median / 1000),
    p90Seconds: Math.round(atRank((count * 9) / 10) / 1000),
  };
}
