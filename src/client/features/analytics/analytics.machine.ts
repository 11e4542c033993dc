import { assign, fromPromise, setup, type ActorRefFrom } from 'xstate';
import { isPeriod, PERIOD, type Analytics } from '../../model/analytics';
import { failureOf, type Failure } from '../../model/failure';
import { required, type Ports } from '../../model/ports/ports';

interface Context {
  days: number;
  /** The last reply. While the next is awaited, it may be of another period than `days`. */
  figures: Analytics | null;
  failure: Failure | null;
}

type Event =
  | { type: 'analytics.show' }
  | { type: 'analytics.hide' }
  | { type: 'analytics.refresh' }
  | { type: 'period.change'; days: number };

/**
 * The period and its figures, which are fetched only while their screen is shown. Without a port
 * there is nothing to fetch: the screen shows a sample, and the period is only a label.
 */
export const createAnalyticsMachine = ({ extended }: Pick<Ports, 'extended'>) =>
  setup({
    types: { context: {} as Context, events: {} as Event },
    actors: {
      readFigures: fromPromise<Analytics, number>(({ input, signal }) =>
        required(extended).analytics.read(input, signal),
      ),
    },
    delays: { sliderRest: 200, refreshInterval: 60_000 },
    guards: {
      hasRealFigures: () => extended !== undefined,
      isOtherPeriod: ({ context }, { days }: { days: number }) =>
        isPeriod(days) && days !== context.days,
    },
    actions: {
      takePeriod: assign((_, { days }: { days: number }) => ({ days })),
      takeFigures: assign((_, figures: Analytics) => ({ figures })),
      takeFailure: assign(({ context: { days, figures } }, { error }: { error: unknown }) => ({
        failure: failureOf(error),
        // Another period's figures would stay under this period's label.
        figures: figures?.days === days ? figures : null,
      })),
      forgetFailure: assign({ failure: null }),
    },
  }).createMachine({
    id: 'analytics',
    context: { days: PERIOD.initial, figures: null, failure: null },
    initial: 'hidden',
    on: {
      'analytics.hide': '.hidden',
      'period.change': {
        guard: { type: 'isOtherPeriod', params: ({ event }) => event },
        actions: { type: 'takePeriod', params: ({ event }) => event },
      },
    },
    states: {
      hidden: {
        on: {
          'analytics.show': [{ guard: 'hasRealFigures', target: 'shown' }, { target: 'sample' }],
        },
      },
      sample: {},
      shown: {
        on: {
          'analytics.refresh': '.loading',
          'period.change': {
            guard: { type: 'isOtherPeriod', params: ({ event }) => event },
            target: '.sliding',
            actions: { type: 'takePeriod', params: ({ event }) => event },
          },
        },
        initial: 'loading',
        states: {
          sliding: { after: { sliderRest: 'loading' } },
          loading: {
            invoke: {
              id: 'readFigures',
              src: 'readFigures',
              input: ({ context }) => context.days,
              onDone: {
                target: 'loaded',
                actions: { type: 'takeFigures', params: ({ event }) => event.output },
              },
              onError: {
                target: 'failed',
                actions: { type: 'takeFailure', params: ({ event }) => event },
              },
            },
          },
          loaded: { after: { refreshInterval: 'loading' } },
          failed: { exit: 'forgetFailure', after: { refreshInterval: 'loading' } },
        },
      },
    },
  });

export type AnalyticsRef = ActorRefFrom<ReturnType<typeof createAnalyticsMachine>>;
