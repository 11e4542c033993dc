import {
  assign,
  enqueueActions,
  fromCallback,
  fromPromise,
  setup,
  type ActorRefFrom,
  type EventObject,
  type Subscription,
} from 'xstate';
import { subscription, withOutput } from '../../../model/actors';
import { chatMatcher, type Chat, type ChatFilter } from '../../../model/chat';
import type { Live, LiveEvent } from '../../../model/live';
import type { Ports } from '../../../model/ports/ports';
import type { TeamworkPort } from '../../../model/ports/teamwork';
import type { ChatSearchRef } from '../chat-list/chat-search.machine';
import { chatRows } from '../chat-store/chat-rows';
import type { ChatStoreRef } from '../chat-store/chat-store.machine';
import { polledRowsMachine } from '../chat-store/polled-rows.machine';
import { createBulkCloseMachine, type BulkCloseRef } from './bulk-close.machine';

type OwnPorts = Pick<Ports, 'now' | 'notify' | 'writers'> & { teamwork: TeamworkPort };

export interface ChatViewInput {
  live: Live | null;
  store: ChatStoreRef;
  chatSearch: ChatSearchRef;
  choice: {
    getSnapshot(): { context: { filter: ChatFilter } };
    subscribe(listener: () => void): Subscription;
  };
}

interface Wanted {
  filter: ChatFilter;
  q: string;
}

interface Context extends ChatViewInput, Wanted {
  bulkClose: BulkCloseRef;
  /** Those in use, to filter by. */
  tags: readonly string[];
  /** What the timers count up to. */
  now: number;
}

type Event = { type: 'choice.changed' } | LiveEvent;

const wantedBy = ({ choice, chatSearch }: ChatViewInput): Wanted => ({
  filter: choice.getSnapshot().context.filter,
  q: chatSearch.getSnapshot().context.query.trim(),
});

export const hasLabels = (chat: Chat | undefined, { channel, tag }: ChatFilter): boolean =>
  (!channel || chat?.channel === channel) && (!tag || Boolean(chat?.tags?.includes(tag)));

function isInView({ status, assignee }: Chat, { view }: ChatFilter, me: string | null): boolean {
  if (view === 'mine') return status === 'open' && (assignee?.id ?? null) === me;
  return view === 'all' || status === view;
}

/**
 * Lists the chats of the chosen view, filters and search. Those that wait are listed already,
 * so for them it only runs the timers.
 */
export const createChatViewMachine = (ports: OwnPorts) =>
  setup({
    types: {
      input: {} as ChatViewInput,
      context: {} as Context,
      events: {} as Event,
      children: {} as { list: 'list' },
    },
    actors: {
      subscription,
      list: polledRowsMachine,
      bulkClose: createBulkCloseMachine(ports),
      loadTags: fromPromise<string[]>(({ signal }) => ports.teamwork.tags(signal)),
      choices: fromCallback<EventObject, ChatViewInput>(({ input, sendBack }) => {
        const tell = (): void => sendBack({ type: 'choice.changed' });
        const subscriptions = [input.choice.subscribe(tell), input.chatSearch.subscribe(tell)];
        return () => subscriptions.forEach((one) => one.unsubscribe());
      }),
    },
    delays: { typingPause: 200, tick: 1_000 },
    guards: {
      // By identity: the same choice, made again, fetches the list anew.
      isNewFilter: ({ context }) => wantedBy(context).filter !== context.filter,
      isNewQuery: ({ context }) => wantedBy(context).q !== context.q,
      showsWaiting: ({ context }) => context.filter.view === 'waiting',
    },
    actions: {
      takeChoice: enqueueActions(({ context, enqueue }) => {
        enqueue.assign(wantedBy(context));
        enqueue.sendTo(context.bulkClose, { type: 'picks.clear' });
      }),
      takeTags: assign((_, tags: string[]) => ({ tags })),
      readClock: assign({ now: () => ports.now() }),
    },
  }).createMachine({
    id: 'chatView',
    context: ({ input, spawn }) => ({
      ...input,
      ...wantedBy(input),
      bulkClose: spawn('bulkClose', { id: 'bulkClose', input: { store: input.store } }),
      tags: [],
      now: ports.now(),
    }),
    invoke: [
      { id: 'choices', src: 'choices', input: ({ context }) => context },
      { id: 'news', src: 'subscription', input: ({ context }) => [context.live] },
    ],
    type: 'parallel',
    states: {
      list: {
        on: {
          'choice.changed': [
            { guard: 'isNewFilter', target: '.choosing', actions: 'takeChoice' },
            { guard: 'isNewQuery', target: '.typing', actions: 'takeChoice' },
          ],
        },
        initial: 'choosing',
        states: {
          typing: {
            always: { guard: 'showsWaiting', target: 'waiting' },
            after: { typingPause: 'listing' },
          },
          choosing: { always: [{ guard: 'showsWaiting', target: 'waiting' }, 'listing'] },
          waiting: { entry: 'readClock', after: { tick: { target: 'waiting', reenter: true } } },
          listing: {
            invoke: {
              id: 'list',
              src: 'list',
              input: ({ context: { live, store, filter, q } }) => ({
                live,
                source: chatRows(store, {
                  load: (page, signal) => ports.teamwork.list({ ...filter, q }, page, signal),
                  isSpam: filter.view === 'spam',
                  includes: (chat, isShown) =>
                    isInView(chat, filter, ports.writers.current()) &&
                    hasLabels(chat, filter) &&
                    (isShown || chatMatcher(q)(chat) || null),
                }),
              }),
            },
          },
        },
      },
      tags: {
        initial: 'loading',
        states: {
          loading: {
            invoke: {
              id: 'loadTags',
              src: 'loadTags',
              onDone: { target: 'resting', actions: withOutput('takeTags') },
              onError: 'resting',
            },
          },
          resting: {
            after: { refreshInterval: 'loading' },
            on: {
              'live.restored': 'loading',
              'choice.changed': { guard: 'isNewFilter', target: 'loading' },
            },
          },
        },
      },
    },
  });

export type ChatViewRef = ActorRefFrom<ReturnType<typeof createChatViewMachine>>;
