import { enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../client/model/parent';
import { MAX_MESSAGE_LENGTH } from '../../contract/limits';
import type { Ports } from '../model/ports';

export type ComposerReport = { type: 'draft.submitted'; content: string };

interface Context {
  parent: Parent<ComposerReport>;
  draft: string;
}

/** Owns the text being typed, which outlives a reload, and hands it to the visit to be sent. */
export const createComposerMachine = ({ memory }: Pick<Ports, 'memory'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as { type: 'draft.change'; draft: string } | { type: 'draft.submit' },
    },
    guards: {
      isBlank: ({ context }) => context.draft.trim() === '',
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
    },
    actions: {
      keepDraft: enqueueActions(({ enqueue }, { draft }: { draft: string }) => {
        enqueue.assign({ draft });
        enqueue(() => memory.write('draft', draft));
      }),
      handOver: sendTo(
        ({ context }) => context.parent,
        ({ context }): ComposerReport => ({
          type: 'draft.submitted',
          content: context.draft.trim(),
        }),
      ),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input }) => ({ ...input, draft: memory.read('draft') }),
    initial: 'measuring',
    on: {
      'draft.change': {
        target: '.measuring',
        actions: { type: 'keepDraft', params: ({ event }) => event },
      },
    },
    states: {
      measuring: {
        always: [
          { guard: 'isBlank', target: 'empty' },
          { guard: 'isTooLong', target: 'overflowing' },
          { target: 'drafting' },
        ],
      },
      empty: {},
      drafting: {
        on: {
          'draft.submit': {
            target: 'empty',
            actions: ['handOver', { type: 'keepDraft', params: { draft: '' } }],
          },
        },
      },
      overflowing: {},
    },
  });

export type ComposerRef = ActorRefFrom<ReturnType<typeof createComposerMachine>>;
