// The facts that `chatLifeMachine` asks about, and the arithmetic on a chat's row that it orders.
import { and, assign, not, raise, setup, stateIn } from 'xstate';
import type { ChatRow } from '../schema/tables';
import type { Assignee, LifeEvent, Unseen } from './chat-life.events';

/** How long a chat must be quiet for a pause to end by itself. */
export const PAUSE_MS = 30 * 60_000;

type Context = ChatRow & { now: number };

const unseenIn = (event: object): Unseen | undefined => (event as { unseen?: Unseen }).unseen;

const NO_EDIT = { edited_message_id: null, edited_version: null };
const NO_REASON = { handoff_reason: null, suggested_sources: '[]' };

export const chatLife = setup({
  types: {
    context: {} as Context,
    input: {} as Context,
    events: {} as LifeEvent | { type: 'burst.leftToPerson' },
  },
  guards: {
    mayAnswer: and([
      stateIn({ assistant: 'on' }),
      not(stateIn({ status: 'spam' })),
      ({ event }) => event.type === 'customer.wrote' && event.isAssistantEnabled,
    ]),
    isSpam: stateIn({ status: 'spam' }),
    isAssistantIdle: stateIn({ task: 'idle' }),
    isDue: ({ context }) => context.now >= (context.snoozed_until ?? Infinity),
    isUnowned: ({ context }) => context.assignee_id === null,
    namesAssignee: ({ event }) => 'assignee' in event && event.assignee !== null,
    hasSources: ({ event }) => 'sources' in event && event.sources.length > 0,
    isWaiting: stateIn({ wait: 'waiting' }),
    needsPerson: stateIn({ wait: { waiting: 'forPerson' } }),
    hasNextBurst: ({ event }) => 'burst' in event && event.burst.added.length > 0,
    hasLapsed: ({ context }) =>
      context.waiting_since === null && context.now - context.updated_at >= PAUSE_MS,
    waitsOnlyForDelivery: ({ context }) =>
      context.waiting_since !== null &&
      context.undelivered_count === 1 &&
      context.edited_message_id === null &&
      context.unread_count === 0 &&
      context.handoff_reason === null &&
      context.asked_at === null,
    hasUndelivered: ({ context }) => context.undelivered_count > 0,
    hasUnseen: ({ event }) => unseenIn(event) !== undefined,
    hasUnseenMessage: ({ event }) => unseenIn(event)?.first !== undefined,
    hasUnseenEdit: ({ event }) => unseenIn(event)?.hasEdit === true,
    willBeAnswered: and([
      stateIn({ task: 'answering' }),
      ({ context, event }) => 'messageId' in event && event.messageId >= context.burst_from,
    ]),
  },
  actions: {
    beginBurst: assign(({ context }) => ({
      burst_from: context.last_message_id,
      burst_at: context.now,
    })),
    beginNextBurst: assign(({ event }) => {
      const next = 'burst' in event && event.burst.added[0];
      return next ? { burst_from: next.id, burst_at: next.at } : {};
    }),
    dropSeenFromBurst: assign(({ context, event }) => {
      const { first, hasEdit } = unseenIn(event) ?? {};
      const isLater = first && !hasEdit && first.id > context.burst_from;
      return isLater ? { burst_from: first.id, burst_at: first.at } : {};
    }),
    leaveBurstToPerson: raise({ type: 'burst.leftToPerson' }),
    waitFromBurst: assign(({ context }) => ({
      waiting_since: Math.min(context.waiting_since ?? Infinity, context.burst_at),
    })),
    waitFromUnseen: assign(({ context, event }) => {
      const { first, hasEdit } = unseenIn(event) ?? {};
      const isOnlyCause = first && !hasEdit && context.undelivered_count === 0;
      return isOnlyCause ? { waiting_since: Math.max(context.waiting_since ?? 0, first.at) } : {};
    }),
    endWait: assign({ ...NO_REASON, waiting_since: null }),
    keepForDelivery: assign(NO_REASON),
    forgetReason: assign({ handoff_reason: null }),
    readBurst: assign(({ event }) =>
      'burst' in event
        ? { ...NO_EDIT, read_up_to: event.burst.lastId, unread_count: event.burst.added.length }
        : {},
    ),
    readSeen: assign(({ context, event }) => {
      const { first, count = 0 } = unseenIn(event) ?? {};
      const readUpTo = first ? first.id - 1 : context.last_message_id;
      return readUpTo < context.read_up_to ? {} : { read_up_to: readUpTo, unread_count: count };
    }),
    noteEdit: assign(({ context, event }) => {
      if (event.type !== 'customer.edited') return {};
      const { messageId, version } = event;
      return {
        edited_message_id: Math.min(context.edited_message_id ?? Infinity, messageId),
        edited_version: version,
        unread_count: context.unread_count + (messageId <= context.read_up_to ? 1 : 0),
      };
    }),
    forgetEdit: assign(NO_EDIT),
    countUndelivered: assign(({ context }, by: number) => ({
      undelivered_count: context.undelivered_count + by,
    })),
    setAssignee: assign((_, assignee: Assignee | null) => ({
      assignee_id: assignee?.id ?? null,
      assignee_name: assignee?.name ?? null,
    })),
    /** Carried out by whoever takes the step. */
    reportFirstReply: () => undefined,
  },
});
