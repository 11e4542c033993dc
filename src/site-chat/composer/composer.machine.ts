import { assign, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../client/model/parent';
import { MAX_MESSAGE_LENGTH } from '../../contract/limits';
import type { Composed } from '../model/message';
import type { Ports } from '../model/ports';
import {
  createUploadMachine,
  type DraftPhoto,
  type UploadRef,
  type UploadReport,
} from '../photos/upload.machine';

export type ComposerReport =
  { type: 'draft.submitted'; composed: Composed } | { type: 'visitor.identified'; token: string };

interface Context {
  parent: Parent<ComposerReport>;
  upload: UploadRef;
  draft: string;
  photo: DraftPhoto;
}

/** Owns the text being typed, which outlives a reload, and hands it and its photo to the visit. */
export const createComposerMachine = ({ shop, memory }: Pick<Ports, 'shop' | 'memory'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as
        { type: 'draft.change'; draft: string } | { type: 'draft.submit' } | UploadReport,
    },
    actors: { upload: createUploadMachine({ shop, memory }) },
    guards: {
      isBlank: ({ context }) => context.draft.trim() === '' && !context.photo,
      isUploading: ({ context }) => context.photo === 'uploading',
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
    },
    actions: {
      keepDraft: enqueueActions(({ enqueue }, { draft }: { draft: string }) => {
        enqueue.assign({ draft });
        enqueue(() => memory.write('draft', draft));
      }),
      takePhoto: assign((_, { photo }: { photo: DraftPhoto }) => ({ photo })),
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: ComposerReport) => report,
      ),
      handOver: enqueueActions(({ context: { parent, upload, draft, photo }, enqueue }) => {
        const composed = { content: draft.trim(), ...(typeof photo === 'object' && { photo }) };
        enqueue.sendTo(parent, { type: 'draft.submitted', composed });
        enqueue.sendTo(upload, { type: 'photo.remove' });
        enqueue.assign({ photo: undefined });
      }),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input, spawn, self }) => ({
      ...input,
      upload: spawn('upload', { input: { parent: self } }),
      draft: memory.read('draft'),
      photo: undefined,
    }),
    initial: 'measuring',
    on: {
      'visitor.identified': { actions: { type: 'report', params: ({ event }) => event } },
      'photo.changed': {
        target: '.measuring',
        actions: { type: 'takePhoto', params: ({ event }) => event },
      },
      'draft.change': {
        target: '.measuring',
        actions: { type: 'keepDraft', params: ({ event }) => event },
      },
    },
    states: {
      measuring: {
        always: [
          { guard: 'isBlank', target: 'empty' },
          { guard: 'isTooLong', target: 'overflowing' },
          { guard: 'isUploading', target: 'awaitingPhoto' },
          { target: 'drafting' },
        ],
      },
      empty: {},
      drafting: {
        on: {
          'draft.submit': {
            target: 'empty',
            actions: ['handOver', { type: 'keepDraft', params: { draft: '' } }],
          },
        },
      },
      awaitingPhoto: {},
      overflowing: {},
    },
  });

export type ComposerRef = ActorRefFrom<ReturnType<typeof createComposerMachine>>;
