import type { WireAnalytics } from '../../contract/analytics';

/** The figures of one period, as our server counts them. */
export type Analytics = WireAnalytics;

/** The part that the specification's page shows. */
export type Overview = Pick<Analytics, 'totalChats' | 'activeChats' | 'messagesToday' | 'weekdays'>;

/** In days. */
export const PERIOD = { min: 1, max: 30, initial: 7 };

export const isPeriod = (days: number): boolean =>
  Number.isInteger(days) && days >= PERIOD.min && days <= PERIOD.max;
