import { assertEvent, assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { failureToast } from '../../../model/failure.text';
import { createLazyScreenMachine, type LazyScreenRef } from '../../../model/lazy-screen.machine';
import type { Insights } from '../../../model/ports/guide';
import type { InExtended } from '../../../model/ports/ports';
import type { ProductNamesMachine } from '../citations/product-names.machine';
import type { TrialMachine } from '../trial/trial.machine';
import { insightsText as text } from './insights.text';

interface Context {
  /** From the first visit to the Guide's page on. */
  trial: LazyScreenRef<TrialMachine> | null;
  /** From the first message on the screen that cites a product. */
  productNames: LazyScreenRef<ProductNamesMachine> | null;
  found: Insights | null;
}

type Dismissal = { type: 'question.dismiss' | 'conflict.dismiss'; id: string };

type Event =
  | { type: 'insights.show' }
  | { type: 'insights.hide' }
  | { type: 'insights.retry' }
  | { type: 'guide.changed' }
  | { type: 'products.cited' }
  | Dismissal;

/**
 * Owns the unanswered questions and the conflicts, and keeps them current while they are shown. The
 * trial conversation lives under it, and so outlasts a visit to «Товары».
 */
export const createInsightsMachine = ({
  extended,
  notify,
  newId,
}: InExtended<'notify' | 'newId'>) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      trial: createLazyScreenMachine(async () =>
        (await import('../trial/trial.machine')).createTrialMachine({ extended, newId }),
      ),
      productNames: createLazyScreenMachine(async () => {
        const [{ createProductNamesMachine }, products] = await Promise.all([
          import('../citations/product-names.machine'),
          extended.loadProducts(),
        ]);
        return createProductNamesMachine(products);
      }),
      read: fromPromise<Insights>(({ signal }) => extended.insights.read(signal)),
      dismiss: fromPromise<void, Dismissal>(({ input: { type, id } }) =>
        type === 'question.dismiss'
          ? extended.insights.dismiss(id)
          : extended.insights.dismissConflict(id),
      ),
    },
    delays: { refreshInterval: 30_000, editsPause: 300 },
    actions: {
      takeFound: assign((_, found: Insights) => ({ found })),
      startTrial: assign({
        trial: ({ context, spawn }) =>
          context.trial ?? spawn('trial', { id: 'trial', input: { input: {} } }),
      }),
      startNames: assign({
        productNames: ({ context, spawn }) =>
          context.productNames ??
          spawn('productNames', { id: 'productNames', input: { input: {} } }),
      }),
      tellTrial: ({ context }) =>
        context.trial?.getSnapshot().context.screen?.send({ type: 'guide.changed' }),
      toastFailure: (_, { error }: { error: unknown }) =>
        notify(failureToast(text.dismissFailed, error)),
    },
  }).createMachine({
    id: 'insights',
    context: { trial: null, productNames: null, found: null },
    on: { 'products.cited': { actions: 'startNames' } },
    initial: 'hidden',
    states: {
      hidden: { on: { 'insights.show': 'shown', 'guide.changed': { actions: 'tellTrial' } } },
      shown: {
        entry: 'startTrial',
        on: {
          'insights.hide': 'hidden',
          'guide.changed': { target: '.outdated', actions: 'tellTrial' },
          'question.dismiss': '.dismissing',
          'conflict.dismiss': '.dismissing',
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
                assertEvent(event, ['question.dismiss', 'conflict.dismiss']);
                return event;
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
