import { and, assign, not, raise, setup, stateIn } from 'xstate';
import type { ChatRow } from '../schema/tables';
import type { LifeEvent, Unseen } from './chat-life.events';

/** How long a chat must be quiet for a pause to end by itself. */
export const PAUSE_MS = 30 * 60_000;

type Context = ChatRow & { now: number };

const unseenIn = (event: object): Unseen | undefined => (event as { unseen?: Unseen }).unseen;

const NO_EDIT = { edited_message_id: null, edited_version: null };
const NO_REASON = { handoff_reason: null, suggested_sources: '[]' };

const leaveToPerson = { target: 'suggesting', actions: 'leaveBurstToPerson' } as const;
const endBurst = [{ guard: 'hasNextBurst', actions: 'beginNextBurst' }, 'idle'] as const;
const endWait = [
  { guard: 'hasUndelivered', actions: 'keepForDelivery' },
  '#chatLife.wait.none',
] as const;
const settleWait = [
  { guard: 'hasUnseen', target: '.forPerson', actions: 'waitFromUnseen' },
  ...endWait,
] as const;
const giveBack = { target: 'givenBack', actions: 'forgetReason' } as const;

/**
 * A chat's life on the server: whether the assistant may speak and what it owes, whether the
 * customer waits for a person, and what is unread. It never runs as an actor: each write takes one
 * pure step from the chat's row, and nothing else changes these fields.
 */
export const chatLifeMachine = setup({
  types: {
    context: {} as Context,
    input: {} as Context,
    events: {} as LifeEvent | { type: 'burst.leftToPerson' },
  },
  guards: {
    mayAnswer: and([
      stateIn({ assistant: 'on' }),
      ({ event }) => event.type === 'customer.wrote' && event.isAssistantEnabled,
    ]),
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
    /** Carried out by whoever takes the step. */
    reportFirstReply: () => undefined,
  },
}).createMachine({
  id: 'chatLife',
  context: ({ input }) => input,
  type: 'parallel',
  states: {
    assistant: {
      initial: 'on',
      on: { 'switch.turnedOn': '.on', 'switch.turnedOff': '.off' },
      states: {
        on: {
          on: {
            'operator.replied': 'paused.operator',
            'assistant.handedOff': 'paused.handoff',
            // The assistant's next answer would end the wait before anyone had seen it.
            'delivery.failed': 'paused.handoff',
          },
        },
        paused: {
          initial: 'handoff',
          on: { 'operator.gaveBack': 'on', 'time.passed': { guard: 'hasLapsed', target: 'on' } },
          states: {
            handoff: {
              on: {
                'operator.replied': 'operator',
                'delivery.recovered': {
                  guard: 'waitsOnlyForDelivery',
                  target: '#chatLife.assistant.on',
                },
              },
            },
            operator: {},
          },
        },
        off: {},
      },
    },

    // What the assistant has yet to do about the customer's latest burst of messages.
    task: {
      initial: 'idle',
      on: { 'operator.replied': { guard: not('hasUnseen'), target: '.idle' } },
      states: {
        idle: {
          on: {
            'customer.wrote': [
              { guard: 'mayAnswer', target: 'answering', actions: 'beginBurst' },
              { target: 'suggesting', actions: 'beginBurst' },
            ],
          },
        },
        answering: {
          on: {
            'customer.wrote': { guard: not('mayAnswer'), ...leaveToPerson },
            'operator.replied': {
              guard: 'hasUnseen',
              target: 'suggesting',
              actions: ['dropSeenFromBurst', 'leaveBurstToPerson'],
            },
            'assistant.answered': endBurst,
            'assistant.greeted': endBurst,
            'assistant.handedOff': leaveToPerson,
            'assistant.stopped': leaveToPerson,
            'switch.turnedOff': leaveToPerson,
            'delivery.failed': leaveToPerson,
          },
        },
        suggesting: {
          on: {
            'customer.wrote': { guard: 'mayAnswer', target: 'answering', actions: 'beginBurst' },
            'assistant.suggested': endBurst,
            'operator.dismissed': { guard: not('hasUnseen'), target: 'idle' },
          },
        },
      },
    },

    wait: {
      initial: 'none',
      on: {
        'customer.wrote': { guard: not('mayAnswer'), target: '.waiting.forPerson' },
        'customer.edited': { guard: not('willBeAnswered'), target: '.waiting.forPerson' },
        'delivery.failed': '.waiting.forPerson',
        'burst.leftToPerson': { target: '.waiting.forPerson', actions: 'waitFromBurst' },
        'assistant.handedOff': { actions: assign({ handoff_reason: ({ event }) => event.reason }) },
      },
      states: {
        none: { entry: assign({ ...NO_REASON, waiting_since: null }) },
        waiting: {
          initial: 'forPerson',
          entry: assign({ waiting_since: ({ context }) => context.waiting_since ?? context.now }),
          on: {
            'operator.replied': settleWait,
            'operator.dismissed': settleWait,
            'delivery.recovered': { guard: 'waitsOnlyForDelivery', target: 'none' },
            // With nothing new to offer, the draft for an earlier unanswered message stays.
            'assistant.suggested': {
              guard: ({ event }) => event.sources.length > 0,
              actions: assign({ suggested_sources: ({ event }) => JSON.stringify(event.sources) }),
            },
          },
          states: {
            // The wait is for an earlier message, which the assistant's answer does not settle.
            forPerson: { on: { 'operator.gaveBack': giveBack, 'switch.turnedOn': giveBack } },
            givenBack: { on: { 'assistant.answered': endWait } },
          },
        },
      },
    },

    // Whether the customer is owed a reply, whoever is to give it.
    question: {
      initial: 'closed',
      states: {
        closed: { entry: assign({ asked_at: null }), on: { 'customer.wrote': 'open' } },
        open: {
          entry: assign({ asked_at: ({ context }) => context.now }),
          on: {
            'operator.replied': {
              guard: not('hasUnseenMessage'),
              target: 'closed',
              actions: 'reportFirstReply',
            },
            'assistant.answered': {
              guard: not('needsPerson'),
              target: 'closed',
              actions: 'reportFirstReply',
            },
            // These need no answer, so the next reply, perhaps days later, is not late.
            'assistant.greeted': { guard: not('isWaiting'), target: 'closed' },
            'operator.dismissed': {
              guard: and(['isWaiting', not('hasUnseenMessage')]),
              target: 'closed',
            },
          },
        },
      },
    },

    // What the shop has yet to see: messages, edits, and its own replies that did not arrive.
    reading: {
      on: {
        'customer.wrote': {
          actions: assign(({ context, event }) => ({
            unread_count: context.unread_count + 1,
            is_local: event.isLocal ? 1 : 0,
          })),
        },
        'customer.edited': { actions: 'noteEdit' },
        // A late report from another tab makes nothing unread again.
        'operator.read': {
          actions: assign(({ context, event }) => ({
            read_up_to: event.messageId,
            unread_count: Math.min(event.unread, context.unread_count),
          })),
        },
        'operator.replied': { guard: not('hasUnseenEdit'), actions: ['readSeen', 'forgetEdit'] },
        'operator.dismissed': { guard: not('hasUnseenEdit'), actions: 'forgetEdit' },
        'delivery.failed': { actions: { type: 'countUndelivered', params: 1 } },
        'delivery.recovered': { actions: { type: 'countUndelivered', params: -1 } },
        'assistant.answered': { guard: not('needsPerson'), actions: 'readBurst' },
        'assistant.greeted': { guard: not('isWaiting'), actions: 'readBurst' },
      },
    },
  },
});
