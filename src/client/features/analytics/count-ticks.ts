const MAX_STEPS = 5;

/** Round marks from 0 to `max` or just past it. nivo's own would count half a chat. */
export function countTicks(max: number): number[] {
  const top = Math.max(max, 1);
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(top / MAX_STEPS)));
  const step = magnitude * ([1, 2, 5].find((n) => n * magnitude * MAX_STEPS >= top) ?? 10);
  return Array.from({ length: Math.ceil(top / step) + 1 }, (_, index) => index * step);
}
