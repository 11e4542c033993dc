import { assign, setup, type ActorRefFrom } from 'xstate';
import { startOfDay, startOfNextDay } from '../../../browser/dates';
import type { Ports } from '../../model/ports/ports';

/** Timers stand still while a laptop sleeps, so one long wait for midnight would come late. */
const MAX_WAIT_MS = 30_000;

/** Owns the time that labels are relative to, so that «Сегодня» becomes «Вчера» at midnight. */
export const createCalendarMachine = ({ now }: Pick<Ports, 'now'>) =>
  setup({
    types: { context: {} as { now: number } },
    delays: { nextLook: () => Math.min(startOfNextDay(now()) - now(), MAX_WAIT_MS) },
    actions: { readClock: assign({ now: () => now() }) },
  }).createMachine({
    id: 'calendar',
    context: () => ({ now: now() }),
    initial: 'ticking',
    states: {
      ticking: { after: { nextLook: { target: 'ticking', reenter: true, actions: 'readClock' } } },
    },
  });

export type CalendarRef = ActorRefFrom<ReturnType<typeof createCalendarMachine>>;

/** A selector that changes, and so redraws, only at midnight. */
export const todayOf = ({ context }: { context: { now: number } }): number =>
  startOfDay(context.now);
