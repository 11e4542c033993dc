import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { leavesAssistantIn } from '../../../../contract/handoff';
import { withEvent, withOutput } from '../../../model/actors';
import { failureOf, type Failure } from '../../../model/failure';
import { isFilled } from '../../../model/guide';
import type { Preview } from '../../../model/ports/guide';
import type { InExtended } from '../../../model/ports/ports';

/** `steppedOut`: a real chat would now be left to a person. */
export type Outcome = 'answered' | 'calledPerson' | 'steppedOut' | 'tookOrder';

export interface Turn {
  said: string;
  reply: Preview;
  outcome: Outcome;
}

interface Context {
  conversationId: string;
  turns: readonly Turn[];
  draft: string;
  /** What waits for its reply. A pressed choice is not typed. */
  sent: { text: string; isTyped: boolean };
  failure: Failure | null;
}

type Event =
  | { type: 'draft.change'; draft: string }
  | { type: 'draft.send' }
  | { type: 'choice.press'; text: string }
  | { type: 'trial.restart' }
  | { type: 'guide.changed' };

function outcomeOf({ reason, tookOrder }: Preview): Outcome {
  if (tookOrder) return 'tookOrder';
  if (reason === null) return 'answered';
  return leavesAssistantIn(reason) ? 'calledPerson' : 'steppedOut';
}

/** «Проверить ассистента»: a conversation in which the operator plays a customer. */
export const createTrialMachine = ({ extended, newId }: InExtended<'newId'>) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      ask: fromPromise<Preview, Context>(({ input: { sent, conversationId }, signal }) =>
        extended.insights.preview({ text: sent.text, conversationId }, signal),
      ),
    },
    guards: {
      hasText: ({ context }) => isFilled(context.draft),
      hasTurns: ({ context }) => context.turns.length > 0,
    },
    actions: {
      takeDraft: assign((_, { draft }: { draft: string }) => ({ draft })),
      sendDraft: assign(({ context: { draft } }) => ({
        sent: { text: draft.trim(), isTyped: true },
        draft: '',
      })),
      sendChoice: assign((_, { text }: { text: string }) => ({ sent: { text, isTyped: false } })),
      takeReply: assign(({ context: { turns, sent, conversationId } }, reply: Preview) => {
        const outcome = outcomeOf(reply);
        return {
          turns: [...turns, { said: sent.text, reply, outcome }],
          conversationId: outcome === 'steppedOut' ? newId() : conversationId,
        };
      }),
      takeFailure: assign(({ context: { sent, draft } }, { error }: { error: unknown }) => ({
        failure: failureOf(error),
        draft: sent.isTyped ? `${sent.text} ${draft}`.trimEnd() : draft,
      })),
      forgetFailure: assign({ failure: null }),
      beginAnew: assign({ conversationId: () => newId(), turns: [] }),
    },
  }).createMachine({
    id: 'trial',
    context: () => ({
      conversationId: newId(),
      turns: [],
      draft: '',
      sent: { text: '', isTyped: false },
      failure: null,
    }),
    on: {
      'draft.change': { actions: withEvent('takeDraft') },
      'trial.restart': { guard: 'hasTurns', target: '.ready', actions: 'beginAnew' },
    },
    initial: 'ready',
    states: {
      ready: {
        on: {
          'draft.send': { guard: 'hasText', target: 'asking', actions: 'sendDraft' },
          'choice.press': { target: 'asking', actions: withEvent('sendChoice') },
        },
        initial: 'current',
        states: {
          // Asking again by itself could spend a paid model's money in every open tab.
          current: { on: { 'guide.changed': { guard: 'hasTurns', target: 'outdated' } } },
          outdated: {},
          failed: { exit: 'forgetFailure' },
        },
      },
      asking: {
        invoke: {
          id: 'ask',
          src: 'ask',
          input: ({ context }) => context,
          onDone: { target: 'ready', actions: withOutput('takeReply') },
          onError: { target: 'ready.failed', actions: withEvent('takeFailure') },
        },
      },
    },
  });

export type TrialMachine = ReturnType<typeof createTrialMachine>;
export type TrialRef = ActorRefFrom<TrialMachine>;
