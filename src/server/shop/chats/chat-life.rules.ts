// The facts that `chatLifeMachine` asks about, and the arithmetic on a chat's row that it orders.
import { and, assign, not, or, raise, setup, stateIn } from 'xstate';
import { leavesAssistantIn } from '../../../contract/handoff';
import type { ChatLife, ChatRow } from '../schema/tables';
import type { Assignee, LifeEvent, Unseen } from './chat-life.events';

/** How long a chat must be quiet for a pause to end by itself. */
export const PAUSE_MS = 30 * 60_000;

type Context = ChatRow & { now: number };

const unseenIn = (event: object): Unseen | undefined => (event as { unseen?: Unseen }).unseen;

export const mayHelp = (life: ChatLife): boolean =>
  leavesAssistantIn(life.handoff_reason) && life.undelivered_count === 0;

const otherIn = (event: object): ChatLife => (event as { other: ChatLife }).other;

/** Since when a chat has been owed an answer, by a person or by the assistant. */
const owedSince = (life: ChatLife): number | null =>
  life.waiting_since ??
  life.held_since ??
  (life.assistant_task === 'answer' ? life.burst_at : null);

const least = (one: number | null, other: number | null): number | null =>
  one === null || other === null ? (one ?? other) : Math.min(one, other);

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
      or([
        stateIn({ assistant: 'on' }),
        stateIn({ assistant: { paused: { handoff: 'helping' } } }),
      ]),
      not(stateIn({ status: 'spam' })),
      ({ event }) => event.type === 'customer.wrote' && event.isAssistantEnabled,
    ]),
    mayHelp: ({ context }) => mayHelp(context),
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
    wasOtherOwed: ({ event }) => owedSince(otherIn(event)) !== null,
    wasOtherOff: ({ event }) => otherIn(event).ai_enabled === 0,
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
    // An order that waits matters more than a question or a photo after it.
    noteReason: assign(({ context: { handoff_reason }, event }) => {
      if (event.type !== 'assistant.handedOff') return {};
      const isKept = handoff_reason === 'order' && leavesAssistantIn(event.reason);
      return isKept ? {} : { handoff_reason: event.reason };
    }),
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
    waitFromOther: assign(({ context, event }) => ({
      waiting_since: least(context.waiting_since, owedSince(otherIn(event))),
    })),
    addUnseenOfOther: assign(({ context, event }) => {
      const other = otherIn(event);
      return {
        unread_count: context.unread_count + other.unread_count,
        undelivered_count: context.undelivered_count + other.undelivered_count,
        edited_message_id: least(context.edited_message_id, other.edited_message_id),
        edited_version: Math.max(context.edited_version ?? 0, other.edited_version ?? 0) || null,
      };
    }),
    takeAssigneeOfOther: assign(({ event }) => {
      const { assignee_id, assignee_name } = otherIn(event);
      return { assignee_id, assignee_name };
    }),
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
