import { assign, enqueueActions, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../browser/parent';
import {
  createPhotoUploadMachine,
  type DraftPhoto,
  type PhotoUploadRef,
  type PhotoUploadReport,
} from '../../browser/photo-upload.machine';
import { MAX_MESSAGE_LENGTH } from '../../contract/limits';
import type { Composed } from '../model/message';
import { failureOf, type Ports } from '../model/ports';
import { describeFailure } from '../site-chat.text';
import { asVisitor, type VisitorRef } from '../visitor/visitor.machine';

export type ComposerReport = { type: 'draft.submitted'; composed: Composed };

interface Context {
  parent: Parent<ComposerReport>;
  upload: PhotoUploadRef;
  draft: string;
  photo: DraftPhoto;
}

/** Owns the text being typed, which outlives a reload, and hands it and its photo to the visit. */
export const createComposerMachine = ({ shop, store }: Pick<Ports, 'shop' | 'store'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'> & { visitor: VisitorRef },
      context: {} as Context,
      events: {} as
        { type: 'draft.change'; draft: string } | { type: 'draft.submit' } | PhotoUploadReport,
    },
    actors: {
      upload: createPhotoUploadMachine<VisitorRef>({
        upload: (visitor, file, watch) =>
          asVisitor(visitor, watch.signal, (token) => shop.upload(token, file, watch)),
        explain: (error) => describeFailure(failureOf(error)),
      }),
    },
    guards: {
      isBlank: ({ context }) => context.draft.trim() === '' && !context.photo,
      isUploading: ({ context }) => context.photo === 'uploading',
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
    },
    actions: {
      keepDraft: enqueueActions(({ enqueue }, { draft }: { draft: string }) => {
        enqueue.assign({ draft });
        enqueue(() => store.write('draft', draft));
      }),
      takePhoto: assign((_, { photo }: { photo: DraftPhoto }) => ({ photo })),
      handOver: enqueueActions(({ context: { parent, upload, draft, photo }, enqueue }) => {
        const composed = {
          content: draft.trim(),
          ...(photo && photo !== 'uploading' && { photo }),
        };
        enqueue.sendTo(parent, { type: 'draft.submitted', composed });
        enqueue.sendTo(upload, { type: 'photo.remove' });
        enqueue.assign({ photo: null });
      }),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input, spawn, self }) => ({
      parent: input.parent,
      upload: spawn('upload', { input: { parent: self, owner: input.visitor } }),
      draft: store.read('draft'),
      photo: null,
    }),
    initial: 'checking',
    on: {
      'photo.changed': {
        target: '.checking',
        actions: { type: 'takePhoto', params: ({ event }) => event },
      },
      'draft.change': {
        target: '.checking',
        actions: { type: 'keepDraft', params: ({ event }) => event },
      },
    },
    states: {
      checking: {
        always: [
          { guard: 'isBlank', target: 'empty' },
          { guard: 'isTooLong', target: 'tooLong' },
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
      tooLong: {},
    },
  });

export type ComposerRef = ActorRefFrom<ReturnType<typeof createComposerMachine>>;
