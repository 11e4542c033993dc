import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../browser/parent';
import type { ImportList, MissingChoice } from '../../../contract/product-import';
import { withEvent, withOutput } from '../../model/actors';
import { failureOf, mayHaveSucceeded, refusalCodeOf, type Failure } from '../../model/failure';
import { createPagingMachine, type PagingReport } from '../../model/paging.machine';
import type {
  ImportChoices,
  ImportPort,
  ImportPreview,
  ImportProgress,
  ImportResult,
  ImportRow,
} from '../../model/ports/imports';
import { changesAnything, listsOf, withChoice, type Choice } from './choices';

/** With how many products the file lacked, under what became of them. */
export type Outcome = ImportResult & Partial<Record<MissingChoice, number>>;

export type ReviewReport =
  | { type: 'import.applied'; result: Outcome }
  | { type: 'review.left' }
  | { type: 'review.dismissed' };

interface Input {
  parent: Parent<ReviewReport>;
  preview: ImportPreview;
}

interface Context extends Input {
  /** Ahead of the preview's own while the server works on them. */
  choices: ImportChoices;
  sent: ImportChoices;
  /** Stays until the owner confirms the suggestion: one changed column may answer half of it. */
  doubt: string | null;
  list: ImportList;
  progress: ImportProgress | null;
  failure: Failure | null;
  /** The reply to «Применить» was lost, and the server may have done it. */
  isUnsure: boolean;
}

type Event =
  | PagingReport<ImportRow>
  | { type: 'choice.change'; choice: Choice }
  | { type: 'list.select'; list: ImportList }
  | { type: 'choices.confirm' | 'import.apply' | 'review.leave' | 'review.dismiss' };

export const questionOf = ({ preview, doubt }: Context): string | null => preview.needs ?? doubt;

/**
 * Owns one file's preview and the owner's choices, and applies them. It tells its parent the result,
 * or that she has left. What is applied is always what the preview shows.
 */
export const createReviewMachine = (port: ImportPort) =>
  setup({
    types: {
      input: {} as Input,
      context: {} as Context,
      events: {} as Event,
      children: {} as { rows: 'rows' },
    },
    actors: {
      rows: createPagingMachine<ImportRow>(),
      choose: fromPromise<ImportPreview, Context>(({ input, signal }) =>
        port.choose(input.preview.id, input.choices, signal),
      ),
      apply: fromPromise<ImportResult, Context>(({ input }) =>
        port.apply(input.preview.id, input.choices),
      ),
      readProgress: fromPromise<ImportProgress | null, string>(
        async ({ input, signal }) => port.progress?.(input, signal) ?? null,
      ),
    },
    delays: { progressInterval: 300 },
    guards: {
      isAsking: ({ context }) => questionOf(context) !== null,
      canApply: ({ context }) => questionOf(context) === null && changesAnything(context.preview),
      hasNewerChoices: ({ context }) => context.choices !== context.sent,
      isStale: (_, { error }: { error: unknown }) => refusalCodeOf(error) === 'preview_stale',
    },
    actions: {
      takeChoice: assign(({ context }, { choice }: { choice: Choice }) => ({
        choices: withChoice(context.choices, choice),
        failure: null,
      })),
      takePreview: assign(({ context: { list } }, preview: ImportPreview) => ({
        preview,
        choices: preview.choices,
        list: preview.counts[list] ? list : (listsOf(preview)[0] ?? list),
      })),
      takeFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      judgeFailure: assign({
        isUnsure: (_, { error }: { error: unknown }) => mayHaveSucceeded(failureOf(error)),
      }),
      dropChoices: assign({ choices: ({ context }) => context.preview.choices }),
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: ReviewReport) => report,
      ),
    },
  }).createMachine({
    id: 'review',
    context: ({ input: { parent, preview } }) => ({
      parent,
      preview,
      choices: preview.choices,
      sent: preview.choices,
      doubt:
        preview.counts.added + preview.counts.changed + preview.counts.unchanged > 0
          ? preview.needs
          : null,
      list: listsOf(preview)[0] ?? 'added',
      progress: null,
      failure: null,
      isUnsure: false,
    }),
    initial: 'reviewing',
    states: {
      reviewing: {
        on: {
          'review.leave': { actions: { type: 'report', params: { type: 'review.left' } } },
          'review.dismiss': { actions: { type: 'report', params: { type: 'review.dismissed' } } },
        },
        initial: 'shown',
        states: {
          shown: {
            invoke: {
              id: 'rows',
              src: 'rows',
              input: ({ context: { preview, list }, self }) => ({
                parent: self,
                source: {
                  load: ({ page, signal }) => port.rows(preview.id, list, page, signal),
                  watch: () => undefined,
                },
              }),
            },
            on: {
              'list.select': {
                target: 'shown',
                reenter: true,
                actions: assign({ list: ({ event }) => event.list }),
              },
              'choice.change': { target: 'updating', actions: withEvent('takeChoice') },
              'choices.confirm': {
                guard: 'isAsking',
                target: 'updating',
                actions: assign({ doubt: null, failure: null }),
              },
              'import.apply': { guard: 'canApply', target: '#review.applying' },
            },
          },
          // One request at a time, since the server keeps the choices that reach it last.
          updating: {
            entry: assign({ sent: ({ context }) => context.choices }),
            invoke: {
              id: 'choose',
              src: 'choose',
              input: ({ context }) => context,
              onDone: [
                { guard: 'hasNewerChoices', target: 'updating', reenter: true },
                { target: 'shown', actions: withOutput('takePreview') },
              ],
              onError: [
                { guard: 'hasNewerChoices', target: 'updating', reenter: true },
                { target: 'shown', actions: [withEvent('takeFailure'), 'dropChoices'] },
              ],
            },
            on: { 'choice.change': { actions: withEvent('takeChoice') } },
          },
        },
      },
      applying: {
        entry: assign({ failure: null, progress: null, isUnsure: false }),
        invoke: {
          id: 'apply',
          src: 'apply',
          input: ({ context }) => context,
          onDone: {
            actions: {
              type: 'report',
              params: ({ context: { choices, preview }, event }) => ({
                type: 'import.applied',
                result: { ...event.output, [choices.missing ?? 'keep']: preview.counts.missing },
              }),
            },
          },
          onError: [
            {
              guard: withEvent('isStale'),
              target: 'reviewing.updating',
              actions: withEvent('takeFailure'),
            },
            { target: 'reviewing', actions: [withEvent('takeFailure'), withEvent('judgeFailure')] },
          ],
        },
        initial: 'waiting',
        states: {
          waiting: { after: { progressInterval: 'checking' } },
          checking: {
            invoke: {
              id: 'readProgress',
              src: 'readProgress',
              input: ({ context }) => context.preview.id,
              onDone: {
                target: 'waiting',
                actions: assign({ progress: ({ event }) => event.output }),
              },
              onError: 'waiting',
            },
          },
        },
      },
    },
  });

export type ReviewRef = ActorRefFrom<ReturnType<typeof createReviewMachine>>;
