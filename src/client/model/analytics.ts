import type { WireAnalytics } from '../../contract/analytics';

/** The figures of one period, as our server counts them. */
export type Analytics = WireAnalytics;

/** The part that the specification's page shows. */
export type Overview = Pick<Analytics, 'totalChats' | 'activeChats' | 'messagesToday' | 'weekdays'>;

/** In days. */
export const PERIOD = { min: 1, max: 30, initial: 7 };

export const isPeriod = (days: number): boolean =>
  Number.isInteger(days) && days >= PERIOD.min && days <= PERIOD.max;

const MAX_STEPS = 5;

/** Round marks from 0 to `max` or just past it. nivo's own would count half a chat. */
export function countTicks(max: number): number[] {
  const top = Math.max(max, 1);
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(top / MAX_STEPS)));
  const step = magnitude * ([1, 2, 5].find((n) => n * magnitude * MAX_STEPS >= top) ?? 10);
  return Array.from({ length: Math.ceil(top / step) + 1 }, (_, index) => index * step);
}
