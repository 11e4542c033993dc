import { assign, emit, not, sendTo, setup, type ActorRefFrom } from 'xstate';
import { MAX_MESSAGE_LENGTH } from '../../../../contract/limits';
import type { Attachment } from '../../../model/attachment';
import { failureOf } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import type { Parent } from '../../../model/parent';
import { required, type Ports } from '../../../model/ports/ports';
import {
  createPhotoUploadMachine,
  type DraftPhoto,
  type PhotoUploadRef,
  type PhotoUploadReport,
} from '../../../../browser/photo-upload.machine';
import { imageChosenToast } from './composer.text';

export type ComposerPorts = Pick<Ports, 'drafts' | 'notify' | 'extended'>;

export type ComposerReport = {
  type: 'draft.submitted';
  chatId: string;
  content: string;
  photo?: Attachment;
};

interface Context {
  parent: Parent<ComposerReport>;
  chatId: string;
  draft: string;
  photo: DraftPhoto;
  photoUpload: PhotoUploadRef;
  /** How far the arrows have moved through the quick replies, which wrap around. */
  pickerSteps: number;
}

type Event =
  | { type: 'draft.change'; text: string }
  /** Goes after the draft, or in place of the `/words` that asked for it. */
  | { type: 'draft.insert'; text: string }
  | { type: 'draft.submit' }
  | { type: 'picker.move'; by: number }
  | { type: 'picker.dismiss' }
  | { type: 'image.choose'; file: Blob }
  | PhotoUploadReport
  | { type: 'message.settled' };

/**
 * Owns one chat's draft and keeps it across reloads. A submitted draft goes up to be sent; the
 * input clears at once, and the operator may start the next message while it is `sending`.
 */
export const createComposerMachine = ({ drafts, notify, extended }: ComposerPorts) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent' | 'chatId'>,
      context: {} as Context,
      emitted: {} as { type: 'draft.inserted' },
      events: {} as Event,
    },
    actors: {
      photoUpload: createPhotoUploadMachine<string>({
        upload: (chatId, file, watch) => required(extended).photos.upload(chatId, file, watch),
        explain: (error) => explainFailure(failureOf(error)),
      }),
    },
    guards: {
      sendsPhotos: () => extended !== undefined,
      isPhotoSettled: ({ context }) => context.photo !== 'uploading',
      // A paste or a phone's keyboard brings the slash and the word in one change.
      asksForQuickReply: ({ context }) => extended !== undefined && /^\/.*$/.test(context.draft),
      hasContent: ({ context }) => context.draft.trim() !== '' || context.photo !== null,
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
    },
    actions: {
      setDraft: assign((_, { text }: { text: string }) => ({ draft: text, pickerSteps: 0 })),
      appendToDraft: assign(({ context }, { text }: { text: string }) => ({
        draft: [context.draft.trimEnd(), text].filter(Boolean).join('\n'),
      })),
      movePicker: assign({
        pickerSteps: ({ context }, { by }: { by: number }) => context.pickerSteps + by,
      }),
      askForFocus: emit({ type: 'draft.inserted' }),
      storeDraft: ({ context }) => drafts.write(context.chatId, context.draft),
      submitDraft: sendTo(
        ({ context }) => context.parent,
        ({ context }): ComposerReport => ({
          type: 'draft.submitted',
          chatId: context.chatId,
          content: context.draft.trim(),
          ...(context.photo !== null && context.photo !== 'uploading' && { photo: context.photo }),
        }),
      ),
      takePhoto: assign((_, { photo }: { photo: DraftPhoto }) => ({ photo })),
      uploadPhoto: sendTo(
        ({ context }) => context.photoUpload,
        (_, { file }: { file: Blob }) => ({ type: 'photo.choose', file }),
      ),
      releasePhoto: sendTo(({ context }) => context.photoUpload, { type: 'photo.remove' }),
      toastImageChosen: () => notify(imageChosenToast),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input, spawn, self }) => ({
      ...input,
      photo: null,
      photoUpload: spawn('photoUpload', {
        id: 'photoUpload',
        input: { parent: self, owner: input.chatId },
      }),
      draft: drafts.read(input.chatId),
      pickerSteps: 0,
    }),
    initial: 'empty',
    on: {
      'draft.change': {
        actions: [{ type: 'setDraft', params: ({ event }) => event }, 'storeDraft'],
      },
      'draft.insert': {
        actions: [
          { type: 'appendToDraft', params: ({ event }) => event },
          'storeDraft',
          'askForFocus',
        ],
      },
      'image.choose': [
        {
          guard: 'sendsPhotos',
          actions: [
            'releasePhoto',
            { type: 'uploadPhoto', params: ({ event }) => event },
            'askForFocus',
          ],
        },
        { actions: 'toastImageChosen' },
      ],
      'photo.changed': { actions: { type: 'takePhoto', params: ({ event }) => event } },
    },
    states: {
      empty: {
        always: [
          { guard: 'asksForQuickReply', target: 'picking' },
          { guard: 'hasContent', target: 'drafting' },
        ],
      },
      picking: {
        always: { guard: not('asksForQuickReply'), target: 'drafting' },
        on: {
          'picker.move': { actions: { type: 'movePicker', params: ({ event }) => event } },
          'draft.insert': {
            target: 'drafting',
            actions: [
              { type: 'setDraft', params: ({ event }) => event },
              'storeDraft',
              'askForFocus',
            ],
          },
          'picker.dismiss': 'drafting',
        },
      },
      drafting: {
        always: { guard: not('hasContent'), target: 'empty' },
        initial: 'ready',
        states: {
          ready: {
            always: { guard: 'isTooLong', target: 'tooLong' },
            on: {
              'draft.submit': {
                guard: 'isPhotoSettled',
                target: '#composer.sending',
                actions: [
                  'submitDraft',
                  { type: 'setDraft', params: { text: '' } },
                  { type: 'takePhoto', params: { photo: null } },
                  'releasePhoto',
                  'storeDraft',
                ],
              },
            },
          },
          tooLong: { always: { guard: not('isTooLong'), target: 'ready' } },
        },
      },
      sending: {
        always: [
          { guard: 'asksForQuickReply', target: 'picking' },
          { guard: 'hasContent', target: 'drafting' },
        ],
        on: { 'message.settled': 'empty' },
      },
    },
  });

export type ComposerRef = ActorRefFrom<ReturnType<typeof createComposerMachine>>;
