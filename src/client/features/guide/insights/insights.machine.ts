import { assertEvent, assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureToast } from '../../../model/failure.text';
import type { Insights } from '../../../model/ports/guide';
import type { InExtended } from '../../../model/ports/ports';
import { insightsText as text } from './insights.text';
import { createPreviewMachine, type PreviewRef } from './preview.machine';

interface Context {
  preview: PreviewRef;
  found: Insights | null;
}

type Event =
  | { type: 'insights.show' }
  | { type: 'insights.hide' }
  | { type: 'insights.retry' }
  | { type: 'guide.changed' }
  | { type: 'question.dismiss'; id: string };

/** Owns the unanswered questions and the conflicts, and keeps them current while they are shown. */
export const createInsightsMachine = ({ extended, notify }: InExtended<'notify'>) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      preview: createPreviewMachine({ extended }),
      read: fromPromise<Insights>(({ signal }) => extended.insights.read(signal)),
      dismiss: fromPromise<void, string>(({ input }) => extended.insights.dismiss(input)),
    },
    delays: { refreshInterval: 30_000, editsPause: 300 },
    actions: {
      takeFound: assign((_, found: Insights) => ({ found })),
      tellPreview: sendTo(({ context }) => context.preview, { type: 'guide.changed' }),
      toastFailure: (_, { error }: { error: unknown }) =>
        notify(failureToast(text.dismissFailed, error)),
    },
  }).createMachine({
    id: 'insights',
    context: ({ spawn }) => ({ preview: spawn('preview', { id: 'preview' }), found: null }),
    initial: 'hidden',
    states: {
      hidden: { on: { 'insights.show': 'shown', 'guide.changed': { actions: 'tellPreview' } } },
      shown: {
        on: {
          'insights.hide': 'hidden',
          'guide.changed': { target: '.outdated', actions: 'tellPreview' },
          'question.dismiss': '.dismissing',
        },
        initial: 'loading',
        states: {
          loading: {
            invoke: {
              id: 'read',
              src: 'read',
              onDone: {
                target: 'loaded',
                actions: { type: 'takeFound', params: ({ event }) => event.output },
              },
              onError: 'failed',
            },
          },
          loaded: { after: { refreshInterval: 'loading' } },
          outdated: { after: { editsPause: 'loading' } },
          failed: { after: { refreshInterval: 'loading' }, on: { 'insights.retry': 'loading' } },
          dismissing: {
            invoke: {
              id: 'dismiss',
              src: 'dismiss',
              input: ({ event }) => {
                assertEvent(event, 'question.dismiss');
                return event.id;
              },
              onDone: 'loading',
              onError: {
                target: 'loading',
                actions: { type: 'toastFailure', params: ({ event }) => event },
              },
            },
          },
        },
      },
    },
  });

export type InsightsRef = ActorRefFrom<ReturnType<typeof createInsightsMachine>>;
