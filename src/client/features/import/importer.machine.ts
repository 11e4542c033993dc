import { assertEvent, assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../browser/parent';
import { withEvent } from '../../model/actors';
import { failureOf, type Failure } from '../../model/failure';
import type { ImportPort, ImportPreview, LastImport, UndoResult } from '../../model/ports/imports';
import { required } from '../../model/ports/ports';
import { createReviewMachine, type Outcome, type ReviewReport } from './review.machine';

interface Context {
  parent: Parent<{ type: 'import.closed' }>;
  /** Outlives a refusal, so that it can be mended. */
  pasted: string;
  /** From 0 to 1. */
  uploaded: number;
  preview: ImportPreview | null;
  result: Outcome | null;
  last: LastImport;
  undone: UndoResult | null;
  failure: Failure | null;
}

type Event =
  | { type: 'file.choose'; file: Blob }
  | { type: 'text.change'; text: string }
  | { type: 'upload.progressed'; share: number }
  | { type: 'text.submit' | 'import.back' | 'import.close' | 'undo.request' | 'undo.confirm' }
  | ReviewReport;

interface Upload {
  source: Blob | string;
  onProgress: (share: number) => void;
}

/**
 * The import dialog, of a price list or of the Guide: it takes a file or a pasted text, has it
 * reviewed, shows the result, and undoes the last import. It tells its parent when it closes.
 */
export const createImporterMachine = (port: ImportPort) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as Event,
      children: {} as { review: 'review' },
    },
    actors: {
      review: createReviewMachine(port),
      upload: fromPromise<ImportPreview, Upload>(({ input: { source, onProgress }, signal }) =>
        port.upload(source, { signal, onProgress }),
      ),
      readLast: fromPromise<LastImport>(async ({ signal }) => port.last?.(signal) ?? null),
      undo: fromPromise<UndoResult, string>(({ input }) => required(port.undo)(input)),
    },
    guards: {
      hasText: ({ context }) => context.pasted.trim() !== '',
      hasLast: ({ context }) => context.last !== null,
      hasResult: ({ context }) => context.result !== null,
    },
    actions: {
      takeFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      forgetFailure: assign({ failure: null }),
      reportClosing: sendTo(({ context }) => context.parent, { type: 'import.closed' }),
    },
  }).createMachine({
    id: 'importer',
    context: ({ input }) => ({
      ...input,
      pasted: '',
      uploaded: 0,
      preview: null,
      result: null,
      last: null,
      undone: null,
      failure: null,
    }),
    initial: 'resting',
    states: {
      resting: {
        invoke: {
          id: 'readLast',
          src: 'readLast',
          onDone: { actions: assign({ last: ({ event }) => event.output }) },
          onError: { actions: assign({ last: null }) },
        },
        on: {
          'import.close': { actions: 'reportClosing' },
          'undo.request': { guard: 'hasLast', target: 'confirmingUndo', actions: 'forgetFailure' },
        },
        initial: 'choosing',
        states: {
          choosing: {
            on: {
              'file.choose': '#importer.uploading',
              'text.change': { actions: assign({ pasted: ({ event }) => event.text }) },
              'text.submit': { guard: 'hasText', target: '#importer.uploading' },
            },
          },
          applied: {},
        },
      },
      uploading: {
        entry: ['forgetFailure', assign({ uploaded: 0 })],
        invoke: {
          id: 'upload',
          src: 'upload',
          input: ({ context, event, self }) => {
            assertEvent(event, ['file.choose', 'text.submit']);
            return {
              source: event.type === 'file.choose' ? event.file : context.pasted,
              onProgress: (share) => self.send({ type: 'upload.progressed', share }),
            };
          },
          onDone: {
            target: 'reviewing',
            actions: assign({ preview: ({ event }) => event.output }),
          },
          onError: { target: 'resting', actions: withEvent('takeFailure') },
        },
        on: {
          'upload.progressed': { actions: assign({ uploaded: ({ event }) => event.share }) },
          'import.back': 'resting',
          'import.close': 'resting',
        },
      },
      reviewing: {
        invoke: {
          id: 'review',
          src: 'review',
          input: ({ context, self }) => ({ parent: self, preview: context.preview! }),
        },
        on: {
          'import.applied': {
            target: 'resting.applied',
            actions: assign({ result: ({ event }) => event.result, last: null }),
          },
          'import.close': { actions: sendTo('review', { type: 'review.dismiss' }) },
          'review.left': 'resting',
          'review.dismissed': { actions: 'reportClosing' },
        },
      },
      confirmingUndo: {
        exit: 'forgetFailure',
        on: {
          'undo.confirm': 'undoing',
          'import.back': [{ guard: 'hasResult', target: 'resting.applied' }, { target: 'resting' }],
          'import.close': { actions: 'reportClosing' },
        },
      },
      undoing: {
        invoke: {
          id: 'undo',
          src: 'undo',
          input: ({ context }) => context.last!.id,
          onDone: { target: 'undone', actions: assign({ undone: ({ event }) => event.output }) },
          onError: { target: 'confirmingUndo', actions: withEvent('takeFailure') },
        },
      },
      undone: { on: { 'import.close': { actions: 'reportClosing' } } },
    },
  });

export type ImporterMachine = ReturnType<typeof createImporterMachine>;
export type ImporterRef = ActorRefFrom<ImporterMachine>;
