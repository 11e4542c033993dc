import type { Analytics } from '../analytics';

export interface AnalyticsPort {
  /** The last `days` days of the shop's calendar, today included. */
  read(days: number, signal: AbortSignal): Promise<Analytics>;
}
