import { assign, enqueueActions, sendTo, setup, stateIn, type ActorRefFrom } from 'xstate';
import { only, subscription, withEvent } from '../../../model/actors';
import type { Chat } from '../../../model/chat';
import type { Failure } from '../../../model/failure';
import type { Live, LiveEvent } from '../../../model/live';
import type { Message } from '../../../model/message';
import type { Page } from '../../../model/paged-list';
import {
  createPagingMachine,
  listOf,
  type ListSource,
  type PagingRef,
  type PagingReport,
} from '../../../model/paging.machine';
import type { Ports } from '../../../model/ports/ports';
import { chatIn, type ChatStoreEvent, type ChatStoreRef } from '../chat-store/chat-store.machine';
import type { OutboxEvent, OutboxRef } from '../outbox/outbox.machine';

type HistoryPorts = Pick<Ports, 'chats' | 'extended'>;

interface Input {
  chatId: string;
  live: Live | null;
  store: ChatStoreRef;
  outbox: OutboxRef;
}

interface Context extends Input {
  /** Latest first. */
  messages: PagingRef<Message>;
  failure: Failure | null;
  /** Opened before its chat came, which may then tell of more than the first messages fetched. */
  mayLagChat: boolean;
}

type Event =
  | { type: 'history.show' | 'history.hide' | 'history.outdated' }
  | PagingReport<Message>
  | LiveEvent
  | ChatStoreEvent
  | OutboxEvent;

const isProvisional = ({ id, clientId }: Message): boolean => id === clientId;

/**
 * A server may accept a message and list it only later. Until it does, our copy stays, or the
 * operator would send it again. With no id to go by, any new message of the shop's stands for one.
 */
function keepAccepted(shown: readonly Message[], { items, next }: Page<Message>): Page<Message> {
  const accepted = shown.filter(isProvisional);
  const known = new Set(shown.filter((message) => !isProvisional(message)).map(({ id }) => id));
  const listed = items.filter(({ id, role }) => role === 'BOT' && !known.has(id)).length;
  return { items: [...accepted.slice(0, Math.max(accepted.length - listed, 0)), ...items], next };
}

/** A refresh may list our message before the server has acknowledged it. */
function isListedAlready({ messages, outbox }: Context, copy: Message): boolean {
  const typed = outbox
    .getSnapshot()
    .context.pending.find(({ message }) => message.clientId === copy.id);
  const { items } = listOf(messages);
  const seenIndex = items.findIndex(({ id }) => id === typed?.message.seen?.seenUpTo);
  return items
    .slice(0, seenIndex === -1 ? undefined : seenIndex)
    .some((one) => !isProvisional(one) && one.role === 'BOT' && one.content === copy.content);
}

const messagesOf = (
  { chats, extended }: HistoryPorts,
  { chatId, live }: Input,
): ListSource<Message> => ({
  async load({ page, isSeeking, signal, shown }) {
    const load = isSeeking && extended ? extended.search.manyMessages : chats.messages;
    const loaded = await load(chatId, page, signal);
    return page === null ? keepAccepted(shown().items, loaded) : loaded;
  },
  watch: (listener) =>
    live?.on('*', (event) => {
      if (event.type !== 'live.changed') return;
      const own = event.changes.messages.filter((one) => one.chatId === chatId);
      listener(own.map(({ message }) => ({ put: message })));
    }).unsubscribe,
});

/** Whether a chat that was fetched again tells of a message that is not on the screen yet. */
function tellsOfNewMessage(before: Chat, chat: Chat, latest: Message | undefined): boolean {
  const { content, timestamp } = chat.lastMessage;
  const hasOtherText = content !== before.lastMessage.content;
  if (!hasOtherText && timestamp === before.lastMessage.timestamp) return false;
  if (latest?.content !== content) return true;

  // A server may stamp the chat a little after our own message. A customer may repeat theirs.
  if (hasOtherText && latest.role === 'BOT') return false;
  return latest.timestamp === null || timestamp === null || latest.timestamp < timestamp;
}

const isAheadOf = ({ lastMessage }: Chat, latest: Message): boolean =>
  lastMessage.content !== latest.content &&
  (lastMessage.timestamp ?? 0) > (latest.timestamp ?? Infinity);

const chatOf = ({ store, chatId }: Input): Chat | undefined => chatIn(store.getSnapshot(), chatId);

/**
 * Says when one chat's messages are fetched. They are fresh for 10 s, kept through a failure and
 * never retried unasked. Those known to be outdated are fetched as soon as they are shown.
 */
export const createHistoryMachine = (ports: HistoryPorts) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: { subscription, messages: createPagingMachine<Message>() },
    delays: { freshFor: 10_000 },
    guards: {
      isThisChat: ({ context }, { chatId }: { chatId: string }) => chatId === context.chatId,
      hasNewMessage: ({ context }, { before }: Extract<Event, { type: 'chats.fetched' }>) => {
        const [was, chat] = [before.get(context.chatId)?.chat, chatOf(context)];
        return !!was && !!chat && tellsOfNewMessage(was, chat, listOf(context.messages).items[0]);
      },
    },
    actions: {
      refresh: sendTo(({ context }) => context.messages, { type: 'list.refresh' }),
      distrust: sendTo(({ context }) => context.messages, { type: 'list.distrust' }),
      stopSeeking: sendTo(({ context }) => context.messages, { type: 'list.seek', id: null }),
      showSent: enqueueActions(({ context, enqueue }, put: Message | null) => {
        if (!put || (isProvisional(put) && isListedAlready(context, put))) return;
        enqueue.sendTo(context.messages, { type: 'list.changed', changes: [{ put }] });
      }),
      confirmUnsent: sendTo(
        ({ context }) => context.outbox,
        ({ context }) => ({ type: 'messages.fetched', messages: listOf(context.messages).items }),
      ),
      compareWithChat: enqueueActions(({ context, enqueue }) => {
        const [chat, [latest]] = [chatOf(context), listOf(context.messages).items];
        if (!context.mayLagChat || !chat || !latest) return;
        enqueue.assign({ mayLagChat: false });
        if (isAheadOf(chat, latest)) enqueue.raise({ type: 'history.outdated' });
      }),
      keepFailure: assign((_, { failure }: { failure: Failure }) => ({ failure })),
    },
  }).createMachine({
    id: 'history',
    context: ({ input, spawn, self }) => ({
      ...input,
      messages: spawn('messages', {
        id: 'messages',
        input: { parent: self, source: messagesOf(ports, input) },
      }),
      failure: null,
      mayLagChat: chatOf(input) === undefined,
    }),
    invoke: {
      id: 'news',
      src: 'subscription',
      input: ({ context }) => [
        only(context.live, 'live.reset'),
        only<ChatStoreEvent>(context.store, 'chats.fetched'),
        context.outbox,
      ],
    },
    type: 'parallel',
    states: {
      view: {
        initial: 'shown',
        states: {
          shown: { on: { 'history.hide': { target: 'hidden', actions: 'stopSeeking' } } },
          hidden: { on: { 'history.show': 'shown' } },
        },
      },
      messages: {
        on: {
          'page.loaded': { target: '.fresh', actions: ['confirmUnsent', 'compareWithChat'] },
          'page.failed': { target: '.failed', actions: withEvent('keepFailure') },
          'delivery.attempted': {
            guard: withEvent('isThisChat'),
            target: '.loading',
            actions: [{ type: 'showSent', params: ({ event }) => event.message }, 'refresh'],
          },
          'chats.fetched': [
            { guard: withEvent('hasNewMessage'), target: '.outdated' },
            { actions: 'compareWithChat' },
          ],
          'history.outdated': '.outdated',
          'live.reset': '.outdated',
        },
        initial: 'loading',
        states: {
          loading: {},
          fresh: { after: { freshFor: 'stale' } },
          stale: { on: { 'history.show': { target: 'loading', actions: 'refresh' } } },
          failed: { on: { 'history.show': { target: 'loading', actions: 'refresh' } } },
          outdated: {
            entry: 'distrust',
            always: { guard: stateIn({ view: 'shown' }), target: 'loading', actions: 'refresh' },
          },
        },
      },
    },
  });

export type HistoryRef = ActorRefFrom<ReturnType<typeof createHistoryMachine>>;
