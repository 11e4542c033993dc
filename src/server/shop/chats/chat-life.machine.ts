import { and, assign, not } from 'xstate';
import { chatLife } from './chat-life.rules';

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

const IN_WORK = '#chatLife.status.open.inWork';

/** Whether the assistant may speak. */
const assistant = chatLife.createStateConfig({
  initial: 'on',
  on: {
    'switch.turnedOn': '.on',
    'switch.turnedOff': '.off',
    'chat.joined': { guard: 'wasOtherOff', target: '.off' },
  },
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
          initial: 'out',
          states: {
            out: { always: { guard: 'mayHelp', target: 'helping' } },
            helping: { always: { guard: not('mayHelp'), target: 'out' } },
          },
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
});

/** What the assistant has yet to do about the customer's latest burst of messages. */
const task = chatLife.createStateConfig({
  initial: 'idle',
  on: { 'operator.replied': { guard: not('hasUnseen'), target: '.idle' } },
  states: {
    idle: {
      on: {
        'customer.wrote': [
          { guard: 'isSpam' },
          { guard: 'mayAnswer', target: 'answering', actions: 'beginBurst' },
          { target: 'suggesting', actions: 'beginBurst' },
        ],
        // The customer has left the assistant's question unanswered.
        'assistant.handedOff': leaveToPerson,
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
        'operator.markedSpam': { ...leaveToPerson, target: 'idle' },
        'assistant.answered': endBurst,
        'assistant.greeted': endBurst,
        'assistant.handedOff': leaveToPerson,
        'assistant.stopped': leaveToPerson,
        'switch.turnedOff': leaveToPerson,
        'delivery.failed': leaveToPerson,
        'chat.joined': { guard: 'wasOtherOff', ...leaveToPerson },
      },
    },
    suggesting: {
      on: {
        'customer.wrote': { guard: 'mayAnswer', target: 'answering', actions: 'beginBurst' },
        'assistant.suggested': endBurst,
        'operator.closed': 'idle',
        'operator.markedSpam': 'idle',
        'operator.dismissed': { guard: not('hasUnseen'), target: 'idle' },
      },
    },
  },
});

/** Whether the customer waits for a person. It goes on unseen while the chat is snoozed or spam. */
const wait = chatLife.createStateConfig({
  initial: 'none',
  on: {
    'customer.wrote': { guard: not('mayAnswer'), target: '.waiting.forPerson' },
    'customer.edited': { guard: not('willBeAnswered'), target: '.waiting.forPerson' },
    'delivery.failed': '.waiting.forPerson',
    'burst.leftToPerson': { target: '.waiting.forPerson', actions: 'waitFromBurst' },
    'chat.joined': {
      guard: 'wasOtherOwed',
      target: '.waiting.forPerson',
      actions: 'waitFromOther',
    },
    'assistant.handedOff': { actions: 'noteReason' },
  },
  states: {
    none: { entry: 'endWait' },
    waiting: {
      initial: 'forPerson',
      entry: assign({ waiting_since: ({ context }) => context.waiting_since ?? context.now }),
      on: {
        'operator.replied': settleWait,
        'operator.dismissed': settleWait,
        'operator.closed': 'none',
        'delivery.recovered': { guard: 'waitsOnlyForDelivery', target: 'none' },
        // With nothing new to offer, the draft for an earlier unanswered message stays.
        'assistant.suggested': {
          guard: 'hasSources',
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
});

/** Whether the customer is owed a reply, whoever is to give it. */
const question = chatLife.createStateConfig({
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
        'operator.closed': { guard: 'isWaiting', target: 'closed' },
        'operator.dismissed': {
          guard: and(['isWaiting', not('hasUnseenMessage')]),
          target: 'closed',
        },
      },
    },
  },
});

/** What the shop has yet to see: messages, edits, and its own replies that did not arrive. */
const reading = chatLife.createStateConfig({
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
    'operator.closed': { actions: ['readSeen', 'forgetEdit'] },
    'delivery.failed': { actions: { type: 'countUndelivered', params: 1 } },
    'delivery.recovered': { actions: { type: 'countUndelivered', params: -1 } },
    'chat.joined': { actions: 'addUnseenOfOther' },
    'assistant.answered': { guard: not('needsPerson'), actions: 'readBurst' },
    'assistant.greeted': { guard: not('isWaiting'), actions: 'readBurst' },
  },
});

/** Where the chat stands in the team's work. A wait is never left in a chat that is done. */
const status = chatLife.createStateConfig({
  initial: 'done',
  on: {
    'operator.reopened': IN_WORK,
    'operator.closed': '.done',
    'operator.markedSpam': '.spam',
    'operator.snoozed': {
      target: '.snoozed',
      actions: assign({ snoozed_until: ({ event }) => event.until }),
    },
  },
  states: {
    done: {
      always: { guard: 'isWaiting', target: IN_WORK },
      on: {
        'customer.wrote': 'open.withAssistant',
        'operator.replied': IN_WORK,
        'operator.assigned': { guard: 'namesAssignee', target: IN_WORK },
      },
    },
    open: {
      initial: 'inWork',
      states: {
        withAssistant: {
          always: [
            { guard: 'isWaiting', target: 'inWork' },
            { guard: 'isAssistantIdle', target: '#chatLife.status.done' },
          ],
          on: {
            'operator.replied': 'inWork',
            'operator.assigned': { guard: 'namesAssignee', target: 'inWork' },
          },
        },
        inWork: {},
      },
    },
    snoozed: {
      exit: assign({ snoozed_until: null }),
      on: {
        'time.passed': { guard: 'isDue', target: IN_WORK },
        'customer.wrote': IN_WORK,
        'customer.edited': IN_WORK,
        'delivery.failed': IN_WORK,
        'burst.leftToPerson': IN_WORK,
      },
    },
    spam: {},
  },
});

/** Whose chat it is. The first to reply takes one that is nobody's. */
const assignee = chatLife.createStateConfig({
  on: {
    'operator.replied': {
      guard: 'isUnowned',
      actions: { type: 'setAssignee', params: ({ event }) => event.by ?? null },
    },
    'operator.assigned': {
      actions: { type: 'setAssignee', params: ({ event }) => event.assignee },
    },
    'chat.joined': { guard: 'isUnowned', actions: 'takeAssigneeOfOther' },
    'account.changed': { actions: { type: 'setAssignee', params: ({ event }) => event.assignee } },
  },
});

/**
 * A chat's life on the server: what the assistant may and must do, whether the customer waits, what
 * is unread, and the chat's status and assignee. It never runs as an actor: each write takes one
 * pure step from the chat's row, and nothing else changes these fields.
 */
export const chatLifeMachine = chatLife.createMachine({
  id: 'chatLife',
  context: ({ input }) => input,
  type: 'parallel',
  states: { assistant, task, wait, question, reading, status, assignee },
});
