import { DateTime } from 'luxon';

/** The day on the shop's calendar at that moment, as `YYYY-MM-DD`. */
export const shopDay = (time: number, shopTimezone: string): string =>
  DateTime.fromMillis(time, { zone: shopTimezone }).toFormat('yyyy-MM-dd');
