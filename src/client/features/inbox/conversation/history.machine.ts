import { assign, fromPromise, raise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureOf, type Failure } from '../../../model/failure';
import type { Message } from '../../../model/message';
import {
  awaitingPage,
  emptyList,
  withChanges,
  withFirstPage,
  withGap,
  withOlderPage,
  type Page,
  type PagedList,
} from '../../../model/paged-list';
import type { Parent } from '../../../model/parent';
import type { Ports } from '../../../model/ports/ports';
import { keepAccepted } from './keep-accepted';

/** `messages` are latest first. */
export type HistoryReport = { type: 'history.changed'; messages: readonly Message[] };

interface Context {
  parent: Parent<HistoryReport>;
  chatId: string;
  list: PagedList<Message>;
  failure: Failure | null;
  /**
   * The message that a search led here for; older pages are fetched until it is among them.
   * Each request is a new object, so that the view goes back even to the same message.
   */
  sought: { id: string } | null;
}

type Event =
  /** The chat is open: fetch its messages unless they are fresh. */
  | { type: 'history.show' }
  | { type: 'history.refresh' }
  /** Changes were missed while nobody may be looking. */
  | { type: 'history.distrust' }
  | { type: 'history.more' }
  | { type: 'history.seek'; messageId: string | null }
  | { type: 'messages.arrived'; messages: readonly Message[] };

interface Request {
  chatId: string;
  page: string | null;
  isSeeking?: boolean;
}

const isSeeking = ({ sought, list }: Context): boolean =>
  sought !== null &&
  list.next !== null &&
  !list.hasGap &&
  !list.items.some(({ id }) => id === sought.id);

/**
 * Owns one chat's messages: fresh for 10 s, never retried unasked, and kept through a failure.
 * Tells the conversation whenever they change.
 */
export const createHistoryMachine = ({ chats, extended }: Pick<Ports, 'chats' | 'extended'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent' | 'chatId'>,
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      loadMessages: fromPromise<Page<Message>, Request>(({ input, signal }) =>
        (input.isSeeking && extended ? extended.search.manyMessages : chats.messages)(
          input.chatId,
          input.page,
          signal,
        ),
      ),
    },
    delays: { freshFor: 10_000 },
    guards: {
      hasOlder: ({ context }) => context.list.next !== null,
      isSeeking: ({ context }) => isSeeking(context),
    },
    actions: {
      awaitPage: assign({ list: ({ context }) => awaitingPage(context.list) }),
      noteGap: assign({ list: ({ context }) => withGap(context.list) }),
      showLatest: assign(({ context }, page: Page<Message>) => ({
        list: withFirstPage(context.list, keepAccepted(context.list.items, page)),
        failure: null,
      })),
      showOlder: assign({
        list: ({ context }, page: Page<Message>) => withOlderPage(context.list, page),
      }),
      showArrived: assign({
        list: ({ context }, messages: readonly Message[]) =>
          withChanges(
            context.list,
            messages.map((put) => ({ put })),
          ),
      }),
      seek: assign((_, id: string | null) => ({ sought: id === null ? null : { id } })),
      keepFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      report: sendTo(
        ({ context }) => context.parent,
        ({ context }): HistoryReport => ({ type: 'history.changed', messages: context.list.items }),
      ),
    },
  }).createMachine({
    id: 'history',
    context: ({ input }) => ({ ...input, list: emptyList(), failure: null, sought: null }),
    initial: 'loading',
    on: {
      'history.refresh': '.loading',
      'history.seek': { actions: { type: 'seek', params: ({ event }) => event.messageId } },
      'history.distrust': { target: '.loaded.stale', actions: 'noteGap' },
      'messages.arrived': {
        actions: [{ type: 'showArrived', params: ({ event }) => event.messages }, 'report'],
      },
    },
    states: {
      loading: {
        entry: 'awaitPage',
        invoke: {
          id: 'loadLatest',
          src: 'loadMessages',
          input: ({ context }) => ({ chatId: context.chatId, page: null }),
          onDone: {
            target: 'loaded',
            actions: [{ type: 'showLatest', params: ({ event }) => event.output }, 'report'],
          },
          onError: {
            target: 'failed',
            actions: { type: 'keepFailure', params: ({ event }) => event },
          },
        },
      },
      loaded: {
        always: { guard: 'isSeeking', target: 'loadingOlder' },
        on: { 'history.more': { guard: 'hasOlder', target: 'loadingOlder' } },
        initial: 'fresh',
        states: {
          fresh: { after: { freshFor: 'stale' } },
          stale: { on: { 'history.show': { actions: raise({ type: 'history.refresh' }) } } },
        },
      },
      loadingOlder: {
        entry: 'awaitPage',
        invoke: {
          id: 'loadOlder',
          src: 'loadMessages',
          input: ({ context }) => ({
            chatId: context.chatId,
            page: context.list.next,
            isSeeking: isSeeking(context),
          }),
          onDone: {
            target: 'loaded.stale',
            actions: [{ type: 'showOlder', params: ({ event }) => event.output }, 'report'],
          },
          onError: {
            target: 'failed',
            actions: { type: 'keepFailure', params: ({ event }) => event },
          },
        },
      },
      failed: { on: { 'history.show': 'loading' } },
    },
  });

export type HistoryRef = ActorRefFrom<ReturnType<typeof createHistoryMachine>>;
