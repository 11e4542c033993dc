import { emit, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';

export type ShortcutsReport = { type: 'waiting.next' };

interface Context {
  parent: Parent<ShortcutsReport>;
}

export type ShortcutEvent =
  { type: 'sheet.open' } | { type: 'sheet.close' } | { type: 'search.focus' } | ShortcutsReport;

/** Owns the sheet of shortcuts, and passes on the others while it is not in the way. */
export const shortcutsMachine = setup({
  types: {
    input: {} as Context,
    context: {} as Context,
    events: {} as ShortcutEvent,
    emitted: {} as { type: 'search.wanted' },
  },
  actions: {
    askForSearch: emit({ type: 'search.wanted' }),
    askForNextWaiting: sendTo(({ context }) => context.parent, { type: 'waiting.next' }),
  },
}).createMachine({
  id: 'shortcuts',
  context: ({ input }) => input,
  initial: 'listening',
  states: {
    listening: {
      on: {
        'sheet.open': 'showingSheet',
        'search.focus': { actions: 'askForSearch' },
        'waiting.next': { actions: 'askForNextWaiting' },
      },
    },
    showingSheet: { on: { 'sheet.close': 'listening' } },
  },
});

export type ShortcutsRef = ActorRefFrom<typeof shortcutsMachine>;
