import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import type { PastText } from '../../../../contract/guide-requests';
import type { Statement } from '../../../model/ports/guide';
import type { InExtended } from '../../../model/ports/ports';

interface Edit extends PastText {
  /** The other entries that still hold a figure which it took out. */
  holders: readonly Statement[];
}

type Event =
  | { type: 'entry.edited'; id: string; before: string }
  | { type: 'guide.changed' }
  | { type: 'figures.forget' };

/** Remembers this tab's edits for as long as other entries hold the figures that they changed. */
export const createOldFiguresMachine = ({ extended }: InExtended) =>
  setup({
    types: { context: {} as { edits: readonly Edit[] }, events: {} as Event },
    actors: {
      find: fromPromise<Edit[], readonly Edit[]>(async ({ input, signal }) => {
        const edits: Edit[] = [];
        for (const { id, before } of input) {
          const holders = await extended.insights.findOldFigures({ id, before }, signal);
          if (holders.length > 0) edits.push({ id, before, holders });
        }
        return edits;
      }),
    },
    guards: { hasEdits: ({ context }) => context.edits.length > 0 },
    delays: { retryPause: 10_000 },
    actions: {
      addEdit: assign(({ context }, { id, before }: PastText) => ({
        edits: [...context.edits, { id, before, holders: [] }],
      })),
      takeEdits: assign((_, edits: readonly Edit[]) => ({ edits })),
    },
  }).createMachine({
    id: 'oldFigures',
    context: { edits: [] },
    on: {
      'entry.edited': {
        target: '.finding',
        actions: { type: 'addEdit', params: ({ event }) => event },
      },
      'guide.changed': { guard: 'hasEdits', target: '.finding' },
      'figures.forget': { target: '.idle', actions: { type: 'takeEdits', params: [] } },
    },
    initial: 'idle',
    states: {
      idle: {},
      finding: {
        invoke: {
          id: 'find',
          src: 'find',
          input: ({ context }) => context.edits,
          onDone: {
            target: 'idle',
            actions: { type: 'takeEdits', params: ({ event }) => event.output },
          },
          onError: 'failed',
        },
      },
      failed: { after: { retryPause: 'finding' } },
    },
  });

export type OldFiguresRef = ActorRefFrom<ReturnType<typeof createOldFiguresMachine>>;
