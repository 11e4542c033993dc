import { assign, setup, type ActorRefFrom } from 'xstate';
import type { ChatFilter } from '../../../model/chat';
import { createLazyScreenMachine } from '../../../model/lazy-screen.machine';
import type { InExtended } from '../../../model/ports/ports';
import type { ChatViewInput } from './chat-view.machine';

type Input = Omit<ChatViewInput, 'choice'>;
type Event = { type: 'filter.change'; change: Partial<ChatFilter> } | { type: 'tools.toggle' };

/** Owns the chosen view and filters. The code for any list but the plain one is fetched on demand. */
export const createViewChoiceMachine = (ports: InExtended<'now' | 'notify' | 'writers'>) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Input & { filter: ChatFilter },
      events: {} as Event,
      children: {} as { loader: 'loader' },
    },
    actors: {
      loader: createLazyScreenMachine(async () => {
        const [{ createChatViewMachine }, teamwork] = await Promise.all([
          import('./chat-view.machine'),
          ports.extended.loadTeamwork(),
        ]);
        return createChatViewMachine({ ...ports, teamwork });
      }),
    },
    guards: {
      isAll: ({ context }) => context.filter.view === 'all',
      isNarrowed: ({ context }) => context.filter.view !== 'all',
    },
    actions: {
      // A filter that cannot be seen must hide no chat.
      dropHidden: assign(
        ({
          context: {
            filter: { view },
          },
        }) => ({
          filter: { view: ['waiting', 'mine', 'open'].includes(view) ? view : 'all' },
        }),
      ),
    },
  }).createMachine({
    id: 'viewChoice',
    context: ({ input }) => ({ ...input, filter: { view: 'all' } }),
    on: {
      'filter.change': {
        actions: assign({
          filter: ({ context, event }) => ({ ...context.filter, ...event.change }),
        }),
      },
    },
    initial: 'plain',
    states: {
      plain: {
        always: { guard: 'isNarrowed', target: 'chosen' },
        on: { 'tools.toggle': 'chosen.withTools' },
      },
      chosen: {
        invoke: {
          id: 'loader',
          src: 'loader',
          input: ({ context, self }) => ({ input: { ...context, choice: self } }),
        },
        initial: 'bare',
        states: {
          bare: {
            always: { guard: 'isAll', target: '#viewChoice.plain' },
            on: { 'tools.toggle': 'withTools' },
          },
          withTools: { on: { 'tools.toggle': { target: 'bare', actions: 'dropHidden' } } },
        },
      },
    },
  });

export type ViewChoiceRef = ActorRefFrom<ReturnType<typeof createViewChoiceMachine>>;
