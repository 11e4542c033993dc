import { assign, setup } from 'xstate';
import type { HandoffReason } from '../../../contract/handoff';
import type { Answer, DialogueEvent } from './dialogue.types';
import type { Clarification, Draft, Memory } from './memory';
import { needOf, questionKeyOf, type Need } from './needs';

export const BLANK_MEMORY: Memory = {
  subject: { last: null, entries: [], goods: null, quantity: null },
  clarification: null,
  order: null,
  asked: [],
};

const MAX_ASKS = 2;
const KEPT_ASKS = 30;

/** What the assistant does. `replies.ts` puts a step's moves into one message. */
export type Move =
  | { type: 'answer'; params: Answer }
  | { type: 'greet' | 'remark'; params: { text: string } }
  | { type: 'askWhich'; params: Clarification }
  | { type: 'askFor'; params: { need: Need | 'correction' } }
  | { type: 'callPerson'; params: { reason: HandoffReason; question?: string } }
  | { type: 'passOrderOn' | 'storeOrder' | 'confirmCancel'; params: { order: Draft } };

const move =
  <Type extends Move['type']>() =>
  (_: unknown, _params: (Move & { type: Type })['params']): void =>
    undefined;

const timesAsked = ({ asked }: Memory, key: string): number =>
  asked.filter((one) => one === key).length;
export const hasAskedTwice = (memory: Memory): boolean =>
  memory.order !== null && timesAsked(memory, questionKeyOf(memory.order)) >= MAX_ASKS;
const keyOf = ({ options }: Clarification): string => options.map(({ id }) => id).join();
const orderIn = ({ context }: { context: Memory }): { order: Draft } => ({ order: context.order! });

const dialogue = setup({
  types: { context: {} as Memory, events: {} as DialogueEvent },
  guards: {
    hasOrder: ({ context }) => context.order !== null,
    needs: ({ context: { order } }, need: Need) => order !== null && needOf(order) === need,
    lacksSums: ({ context }) => context.order?.sums === null,
    hasAskedTwice: ({ context }) => hasAskedTwice(context),
    dayHasOwnHours: ({ context }) => context.order?.hasOwnHours === true,
    hasOfferedTwice: ({ context, event }) =>
      'clarification' in event && timesAsked(context, keyOf(event.clarification)) >= MAX_ASKS,
    wasReadBack: ({ context }) =>
      context.order !== null &&
      needOf(context.order) === 'confirm' &&
      context.asked.findLast((key) => key.startsWith('{')) === questionKeyOf(context.order),
  },
  actions: {
    answer: move<'answer'>(),
    greet: move<'greet'>(),
    remark: move<'remark'>(),
    askWhich: move<'askWhich'>(),
    askFor: move<'askFor'>(),
    callPerson: move<'callPerson'>(),
    passOrderOn: move<'passOrderOn'>(),
    storeOrder: move<'storeOrder'>(),
    confirmCancel: move<'confirmCancel'>(),

    rememberSubject: assign(({ context, event }) =>
      'answer' in event
        ? { subject: event.answer.subject, asked: context.order ? context.asked : [] }
        : {},
    ),
    countAsk: assign(({ context: { asked, clarification, order } }) => ({
      asked: [...asked, clarification ? keyOf(clarification) : questionKeyOf(order!)].slice(
        -KEPT_ASKS,
      ),
    })),
    forgetClarification: assign({ clarification: null }),
    forgetAll: assign(BLANK_MEMORY),
  },
});

const amendOrder = dialogue.enqueueActions(({ context, event, enqueue }) => {
  if (!('amendment' in event) || !event.amendment) return;
  const { order, remarks, goods } = event.amendment;
  enqueue.assign({ order, subject: { ...context.subject, goods, quantity: null } });
  for (const text of remarks) enqueue({ type: 'remark', params: { text } });
});

const passOrderOn = { type: 'passOrderOn', params: orderIn } as const;
const passAnyOrderOn = dialogue.enqueueActions(({ check, enqueue }) => {
  if (check('hasOrder')) enqueue(passOrderOn);
});
const giveUpOrder = {
  target: '#dialogue.talking',
  actions: [passOrderOn, { type: 'callPerson', params: { reason: 'order' } }, 'forgetAll'],
} as const;

const asking = (need: Need | 'correction') =>
  ({ entry: [{ type: 'askFor', params: { need } }, 'countAsk'] }) as const;
const whenNeeded = (need: Need) =>
  ({ guard: { type: 'needs', params: need }, target: need }) as const;

/** It asks for the first thing that is missing, whatever the customer has said and in what order. */
const ordering = dialogue.createStateConfig({
  initial: 'reviewing',
  on: {
    'customer.agreed': [
      {
        guard: 'wasReadBack',
        target: 'placed',
        actions: [{ type: 'storeOrder', params: orderIn }, 'forgetAll'],
      },
      '.reviewing',
    ],
    'customer.objected': [{ guard: 'hasAskedTwice', ...giveUpOrder }, '.correcting'],
    // The order stays, for a customer who comes back before a person has written.
    'customer.left': {
      actions: [passOrderOn, { type: 'callPerson', params: { reason: 'order' } }],
    },
  },
  states: {
    reviewing: {
      always: [
        { guard: 'dayHasOwnHours', ...giveUpOrder },
        { guard: 'hasAskedTwice', ...giveUpOrder },
        whenNeeded('item'),
        whenNeeded('variant'),
        whenNeeded('quantity'),
        whenNeeded('method'),
        whenNeeded('when'),
        whenNeeded('address'),
        whenNeeded('phone'),
        { guard: 'lacksSums', ...giveUpOrder },
        'confirm',
      ],
    },
    item: asking('item'),
    variant: asking('variant'),
    quantity: asking('quantity'),
    method: asking('method'),
    when: asking('when'),
    address: asking('address'),
    phone: asking('phone'),
    confirm: asking('confirm'),
    correcting: asking('correction'),
    listening: {},
  },
});

/**
 * The assistant's side of one chat. It has three moves: answer, ask, and call a person. It never
 * runs as an actor: each turn takes one pure step from the stored state, on the event that the
 * built-in reader or a language model has made of the customer's words.
 */
export const dialogueMachine = dialogue.createMachine({
  id: 'dialogue',
  context: BLANK_MEMORY,
  initial: 'talking',
  on: {
    'question.answered': {
      target: '.resuming',
      actions: [
        amendOrder,
        'rememberSubject',
        { type: 'answer', params: ({ event }) => event.answer },
      ],
    },
    'question.unclear': [
      {
        guard: 'hasOfferedTwice',
        target: '.resuming',
        actions: [
          amendOrder,
          {
            type: 'callPerson',
            params: ({ event }) => ({ reason: 'unknown', question: event.clarification.question }),
          },
        ],
      },
      {
        target: '.clarifying',
        actions: [amendOrder, assign({ clarification: ({ event }) => event.clarification })],
      },
    ],
    'question.unknown': {
      target: '.resuming',
      actions: [
        amendOrder,
        { type: 'remark', params: ({ event }) => ({ text: event.remark ?? '' }) },
        {
          type: 'callPerson',
          params: ({ event }) => ({ reason: 'unknown', question: event.question }),
        },
      ],
    },
    'customer.greeted': { actions: { type: 'greet', params: ({ event }) => event } },
    'customer.ordered': { target: '.ordering.reviewing', actions: amendOrder },
    'customer.cancelled': {
      guard: 'hasOrder',
      target: '.talking',
      actions: [{ type: 'confirmCancel', params: orderIn }, 'forgetAll'],
    },
    'customer.neededPerson': {
      target: '.talking',
      actions: [
        passAnyOrderOn,
        {
          type: 'callPerson',
          params: ({ context, event }) => ({
            reason: event.reason,
            question: context.clarification?.question,
          }),
        },
        'forgetAll',
      ],
    },
  },
  states: {
    talking: {},
    clarifying: {
      entry: [{ type: 'askWhich', params: ({ context }) => context.clarification! }, 'countAsk'],
      on: {
        'customer.left': {
          actions: [
            passAnyOrderOn,
            {
              type: 'callPerson',
              params: ({ context }) => ({
                reason: 'unknown',
                question: context.clarification?.question,
              }),
            },
          ],
        },
      },
    },
    // After a side question the order's own is put again, but never for a third time.
    resuming: {
      entry: 'forgetClarification',
      always: [
        { guard: 'hasAskedTwice', target: 'ordering.listening' },
        { guard: 'hasOrder', target: 'ordering' },
        'talking',
      ],
    },
    ordering: { ...ordering, entry: 'forgetClarification' },
    placed: {},
  },
});
