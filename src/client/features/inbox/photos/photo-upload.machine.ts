import { assertEvent, assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Attachment } from '../../../model/attachment';
import { failureOf } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import type { Parent } from '../../../model/parent';
import { photoRefusal } from '../../../model/photo-refusal';
import { required, type Ports } from '../../../model/ports/ports';

export type DraftPhoto = Attachment | 'uploading' | null;

export type PhotoUploadReport = { type: 'photo.changed'; photo: DraftPhoto };

interface Context {
  parent: Parent<PhotoUploadReport>;
  chatId: string;
  progress: number;
  refusal: string | null;
}

type Event =
  | { type: 'photo.choose'; file: Blob }
  | { type: 'photo.remove' }
  | { type: 'upload.progressed'; progress: number };

interface Upload {
  chatId: string;
  file: Blob;
  onProgress: (progress: number) => void;
}

/**
 * Uploads the photo for a draft as soon as it is chosen, so that a refusal comes before the
 * message is sent and costs no typed text. Tells the composer what it has.
 */
export const createPhotoUploadMachine = ({ extended }: Pick<Ports, 'extended'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent' | 'chatId'>,
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      upload: fromPromise<Attachment, Upload>(({ input: { chatId, file, onProgress }, signal }) =>
        required(extended).photos.upload(chatId, file, { signal, onProgress }),
      ),
    },
    guards: { isUnfit: (_, { file }: { file: Blob }) => photoRefusal(file) !== null },
    actions: {
      showProgress: assign((_, { progress }: { progress: number }) => ({ progress })),
      refuse: assign((_, refusal: string | null) => ({ refusal })),
      report: sendTo(
        ({ context }) => context.parent,
        (_, photo: DraftPhoto): PhotoUploadReport => ({ type: 'photo.changed', photo }),
      ),
    },
  }).createMachine({
    id: 'photoUpload',
    context: ({ input }) => ({ ...input, progress: 0, refusal: null }),
    initial: 'none',
    on: {
      'photo.choose': [
        {
          guard: { type: 'isUnfit', params: ({ event }) => event },
          target: '.refused',
          actions: { type: 'refuse', params: ({ event }) => photoRefusal(event.file) },
        },
        { target: '.uploading' },
      ],
      'photo.remove': { target: '.none', actions: { type: 'report', params: null } },
    },
    states: {
      none: {},
      uploading: {
        entry: [
          { type: 'showProgress', params: { progress: 0 } },
          { type: 'report', params: 'uploading' },
        ],
        on: {
          'upload.progressed': { actions: { type: 'showProgress', params: ({ event }) => event } },
        },
        invoke: {
          id: 'upload',
          src: 'upload',
          input: ({ context, event, self }) => {
            assertEvent(event, 'photo.choose');
            const onProgress = (progress: number): void =>
              self.send({ type: 'upload.progressed', progress });
            return { chatId: context.chatId, file: event.file, onProgress };
          },
          onDone: {
            target: 'ready',
            actions: { type: 'report', params: ({ event }) => event.output },
          },
          onError: {
            target: 'refused',
            actions: {
              type: 'refuse',
              params: ({ event }) => explainFailure(failureOf(event.error)),
            },
          },
        },
      },
      ready: {},
      refused: { entry: { type: 'report', params: null } },
    },
  });

export type PhotoUploadRef = ActorRefFrom<ReturnType<typeof createPhotoUploadMachine>>;
