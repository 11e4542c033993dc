import { and, assign, not, raise, setup, stateIn, type SnapshotFrom } from 'xstate';
import type { HandoffReason } from '../../../contract/handoff';
import type { ChatLife, ChatRow } from '../schema/tables';

/** How long a chat must be quiet for a pause to end by itself. */
export const PAUSE_MS = 30 * 60_000;

/** The burst that the assistant has dealt with, and what the customer has added meanwhile. */
export interface BurstEnd {
  lastId: number;
  added: { id: number; at: number }[];
}

export type LifeEvent =
  | { type: 'customer.wrote'; isAssistantEnabled: boolean; isLocal: boolean }
  | { type: 'customer.edited'; messageId: number }
  | { type: 'operator.read'; messageId: number; unread: number }
  | { type: 'operator.replied' | 'operator.dismissed' | 'operator.gaveBack' }
  | { type: 'switch.turnedOn' | 'switch.turnedOff' }
  | { type: 'assistant.answered' | 'assistant.greeted'; burst: BurstEnd }
  | { type: 'assistant.suggested'; burst: BurstEnd; sources: string[] }
  | { type: 'assistant.handedOff'; reason: HandoffReason }
  | { type: 'assistant.stopped' }
  | { type: 'delivery.failed' | 'delivery.recovered' }
  | { type: 'time.passed' };

type Context = ChatRow & { now: number };

const leaveToPerson = { target: 'suggesting', actions: 'leaveBurstToPerson' } as const;
const endBurst = [{ guard: 'hasNextBurst', actions: 'beginNextBurst' }, 'idle'] as const;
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
      context.unread_count === 0 &&
      context.handoff_reason === null &&
      context.asked_at === null,
    isRead: ({ context, event }) => 'messageId' in event && event.messageId <= context.read_up_to,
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
    leaveBurstToPerson: raise({ type: 'burst.leftToPerson' }),
    waitFromBurst: assign(({ context }) => ({
      waiting_since: Math.min(context.waiting_since ?? Infinity, context.burst_at),
    })),
    forgetReason: assign({ handoff_reason: null }),
    readBurst: assign(({ event }) =>
      'burst' in event
        ? { read_up_to: event.burst.lastId, unread_count: event.burst.added.length }
        : {},
    ),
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
      on: { 'operator.replied': '.idle' },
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
            'operator.dismissed': 'idle',
          },
        },
      },
    },

    wait: {
      initial: 'none',
      on: {
        'customer.wrote': { guard: not('mayAnswer'), target: '.waiting.forPerson' },
        'delivery.failed': '.waiting.forPerson',
        'burst.leftToPerson': { target: '.waiting.forPerson', actions: 'waitFromBurst' },
        'assistant.handedOff': { actions: assign({ handoff_reason: ({ event }) => event.reason }) },
      },
      states: {
        none: {
          entry: assign({ waiting_since: null, handoff_reason: null, suggested_sources: '[]' }),
        },
        waiting: {
          initial: 'forPerson',
          entry: assign({ waiting_since: ({ context }) => context.waiting_since ?? context.now }),
          on: {
            'operator.replied': 'none',
            'operator.dismissed': 'none',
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
            givenBack: { on: { 'assistant.answered': '#chatLife.wait.none' } },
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
            'operator.replied': { target: 'closed', actions: 'reportFirstReply' },
            'assistant.answered': {
              guard: not('needsPerson'),
              target: 'closed',
              actions: 'reportFirstReply',
            },
            // These need no answer, so the next reply, perhaps days later, is not late.
            'assistant.greeted': { guard: not('isWaiting'), target: 'closed' },
            'operator.dismissed': { guard: 'isWaiting', target: 'closed' },
          },
        },
      },
    },

    reading: {
      on: {
        'customer.wrote': {
          actions: assign(({ context, event }) => ({
            unread_count: context.unread_count + 1,
            is_local: event.isLocal ? 1 : 0,
          })),
        },
        'customer.edited': {
          guard: 'isRead',
          actions: assign(({ context, event }) => ({
            read_up_to: event.messageId - 1,
            unread_count: context.unread_count + 1,
          })),
        },
        // A late report from another tab makes nothing unread again.
        'operator.read': {
          guard: not('isRead'),
          actions: assign(({ event }) => ({
            read_up_to: event.messageId,
            unread_count: event.unread,
          })),
        },
        'operator.replied': {
          actions: assign({
            read_up_to: ({ context }) => context.last_message_id,
            unread_count: 0,
          }),
        },
        'assistant.answered': { guard: not('needsPerson'), actions: 'readBurst' },
        'assistant.greeted': { guard: not('isWaiting'), actions: 'readBurst' },
      },
    },
  },
});

type State = SnapshotFrom<typeof chatLifeMachine>['value'];

const TASK_STATES = { answer: 'answering', suggest: 'suggesting' } as const;
const STORED_TASKS = { idle: null, answering: 'answer', suggesting: 'suggest' } as const;

/** The state is stored as plain columns, so that lists can be queried by it. */
export const stateOf = (life: ChatLife): State => ({
  assistant: !life.ai_enabled
    ? 'off'
    : life.assistant_pause
      ? { paused: life.assistant_pause }
      : 'on',
  task: life.assistant_task ? TASK_STATES[life.assistant_task] : 'idle',
  wait:
    life.waiting_since === null
      ? 'none'
      : { waiting: life.is_given_back ? 'givenBack' : 'forPerson' },
  question: life.asked_at === null ? 'closed' : 'open',
  reading: {},
});

export const lifeOf = ({ assistant, task, wait }: State, context: ChatLife): ChatLife => ({
  ai_enabled: assistant === 'off' ? 0 : 1,
  assistant_pause: typeof assistant === 'object' ? assistant.paused : null,
  assistant_task: STORED_TASKS[task],
  is_given_back: wait !== 'none' && wait.waiting === 'givenBack' ? 1 : 0,
  waiting_since: context.waiting_since,
  handoff_reason: context.handoff_reason,
  suggested_sources: context.suggested_sources,
  burst_from: context.burst_from,
  burst_at: context.burst_at,
  is_local: context.is_local,
  asked_at: context.asked_at,
  read_up_to: context.read_up_to,
  unread_count: context.unread_count,
});
