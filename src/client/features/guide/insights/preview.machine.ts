import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { failureOf, type Failure } from '../../../model/failure';
import { isFilled } from '../../../model/guide';
import type { Preview } from '../../../model/ports/guide';
import type { InExtended } from '../../../model/ports/ports';

interface Context {
  question: string;
  preview: Preview | null;
  failure: Failure | null;
}

type Event =
  | { type: 'question.change'; question: string }
  | { type: 'question.ask' }
  | { type: 'guide.changed' };

/** «Проверить ассистента». The verdict shown always belongs to the question and the Guide as they are. */
export const createPreviewMachine = ({ extended }: InExtended) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      ask: fromPromise<Preview, string>(({ input, signal }) =>
        extended.insights.preview(input, signal),
      ),
    },
    guards: { hasQuestion: ({ context }) => isFilled(context.question) },
    actions: {
      takeQuestion: assign((_, { question }: { question: string }) => ({ question })),
      takePreview: assign((_, preview: Preview) => ({ preview })),
      takeFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      forgetOutcome: assign({ preview: null, failure: null }),
    },
  }).createMachine({
    id: 'preview',
    context: { question: '', preview: null, failure: null },
    initial: 'typing',
    on: {
      'question.change': {
        target: '.typing',
        actions: { type: 'takeQuestion', params: ({ event }) => event },
      },
      'question.ask': { guard: 'hasQuestion', target: '.asking' },
    },
    states: {
      typing: { entry: 'forgetOutcome' },
      asking: {
        entry: 'forgetOutcome',
        on: { 'guide.changed': { target: 'asking', reenter: true } },
        invoke: {
          id: 'ask',
          src: 'ask',
          input: ({ context }) => context.question,
          onDone: {
            target: 'answered',
            actions: { type: 'takePreview', params: ({ event }) => event.output },
          },
          onError: {
            target: 'failed',
            actions: { type: 'takeFailure', params: ({ event }) => event },
          },
        },
      },
      // Asking again by itself could spend a paid model's money in every open tab.
      answered: { on: { 'guide.changed': 'typing' } },
      failed: {},
    },
  });

export type PreviewRef = ActorRefFrom<ReturnType<typeof createPreviewMachine>>;
