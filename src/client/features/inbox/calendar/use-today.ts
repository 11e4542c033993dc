import { useSelector } from '@xstate/react';
import { startOfDay } from '../../../../browser/dates';
import type { CalendarRef } from './calendar.machine';

/** The start of today, which changes, and so redraws, only at midnight. */
export const useToday = (calendar: CalendarRef): number =>
  useSelector(calendar, ({ context }) => startOfDay(context.now));
