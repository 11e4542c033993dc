import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';
import { withEvent } from '../../../model/actors';
import { failureOf, refusalCodeOf, type Failure } from '../../../model/failure';
import { required } from '../../../model/ports/ports';
import type { Bulk, BulkPreview } from '../../../model/ports/products';
import type { InProducts } from '../form/product-form.machine';
import {
  bareAmount,
  changeOf,
  USUAL_REPRICING,
  withAmount,
  type BulkAction,
  type Repricing,
} from './bulk-form';
import { bulkText as text } from './bulk.text';

export type BulkReport = { type: 'bulk.applied' } | { type: 'bulk.cancelled' };

interface Input {
  parent: Parent<BulkReport>;
  action: BulkAction;
  selection: Bulk['selection'];
}

interface Context extends Input {
  repricing: Repricing;
  preview: BulkPreview | null;
  failure: Failure | null;
  /** The catalogue changed under an earlier preview, perhaps by a try whose reply was lost. */
  wasOutdated: boolean;
}

type Event =
  | { type: 'amount.change'; amount: string }
  | { type: 'choice.change'; choice: Partial<Repricing> }
  | { type: 'bulk.apply' | 'bulk.retry' | 'bulk.cancel' };

const bulkOf = ({ action, repricing, selection }: Context): Bulk => ({
  selection,
  change: required(changeOf(action, repricing) ?? undefined),
});

/** One change to the selected products. Only what its preview has shown can be applied. */
export const createBulkMachine = ({ products, notify }: InProducts) =>
  setup({
    types: { input: {} as Input, context: {} as Context, events: {} as Event },
    actors: {
      preview: fromPromise<BulkPreview, Context>(({ input, signal }) =>
        products.previewBulk(bulkOf(input), signal),
      ),
      apply: fromPromise<void, Context>(async ({ input }) => {
        const count = await products.applyBulk(bulkOf(input), input.preview?.revision ?? 0);
        const tell = input.action === 'delete' ? text.deleted : text.changed;
        notify({ tone: 'positive', title: tell(count) });
      }),
    },
    delays: { typingPause: 250 },
    guards: {
      isComplete: ({ context }) => changeOf(context.action, context.repricing) !== null,
      changesSomething: ({ context }) => (context.preview?.changed ?? 0) > 0,
      isOutdated: (_, { error }: { error: unknown }) =>
        refusalCodeOf(error) === 'catalogue_changed',
    },
    actions: {
      takeAmount: assign(({ context }, { amount }: { amount: string }) => ({
        repricing: withAmount(context.repricing, amount),
      })),
      takeChoice: assign(
        ({ context: { repricing } }, { choice }: { choice: Partial<Repricing> }) => ({
          repricing: { ...repricing, amount: bareAmount(repricing.amount), ...choice },
        }),
      ),
      takeFailure: assign((_, { error }: { error: unknown }) => ({ failure: failureOf(error) })),
      forgetFailure: assign({ failure: null }),
      report: sendTo(
        ({ context }) => context.parent,
        (_, type: BulkReport['type']): BulkReport => ({ type }),
      ),
    },
  }).createMachine({
    id: 'bulk',
    context: ({ input }) => ({
      ...input,
      repricing: USUAL_REPRICING,
      preview: null,
      failure: null,
      wasOutdated: false,
    }),
    initial: 'choosing',
    states: {
      choosing: {
        on: {
          'amount.change': {
            target: '.typing',
            actions: [withEvent('takeAmount'), 'forgetFailure'],
          },
          'choice.change': {
            target: '.incomplete',
            actions: [withEvent('takeChoice'), 'forgetFailure'],
          },
          'bulk.cancel': { actions: { type: 'report', params: 'bulk.cancelled' } },
        },
        initial: 'incomplete',
        states: {
          incomplete: { always: { guard: 'isComplete', target: 'counting' } },
          typing: { after: { typingPause: 'incomplete' } },
          counting: {
            entry: 'forgetFailure',
            invoke: {
              id: 'preview',
              src: 'preview',
              input: ({ context }) => context,
              onDone: {
                target: 'previewed',
                actions: assign({ preview: ({ event }) => event.output }),
              },
              onError: { target: 'failed', actions: withEvent('takeFailure') },
            },
          },
          previewed: {
            on: { 'bulk.apply': { guard: 'changesSomething', target: '#bulk.applying' } },
          },
          failed: { on: { 'bulk.retry': 'counting' } },
        },
      },
      applying: {
        entry: 'forgetFailure',
        invoke: {
          id: 'apply',
          src: 'apply',
          input: ({ context }) => context,
          onDone: 'applied',
          onError: [
            {
              guard: withEvent('isOutdated'),
              target: 'choosing.counting',
              actions: assign({ wasOutdated: true }),
            },
            { target: 'choosing.previewed', actions: withEvent('takeFailure') },
          ],
        },
      },
      applied: { type: 'final', entry: { type: 'report', params: 'bulk.applied' } },
    },
  });

export type BulkRef = ActorRefFrom<ReturnType<typeof createBulkMachine>>;
