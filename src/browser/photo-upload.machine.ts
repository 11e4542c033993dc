import { assertEvent, assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { WireAttachment } from '../contract/attachment';
import { MAX_IMAGE_MB } from '../contract/limits';
import type { Parent } from './parent';
import type { UploadWatch } from './post-file';

export type DraftPhoto = WireAttachment | 'uploading' | null;

export type PhotoUploadReport = { type: 'photo.changed'; photo: DraftPhoto };

/** `Owner` is whom the photo is for: a chat in the inbox, the visitor in the site chat. */
interface Uploader<Owner> {
  upload(owner: Owner, file: Blob, watch: UploadWatch): Promise<WireAttachment>;
  /** Words what `upload` rejected with. */
  explain(error: unknown): string;
}

interface Context {
  parent: Parent<PhotoUploadReport>;
  owner: unknown;
  /** The last one uploaded. It stays when its replacement is refused or cancelled. */
  photo: WireAttachment | null;
  progress: number;
  refusal: string | null;
}

type Event =
  | { type: 'photo.choose'; file: Blob }
  /** One that the server has already. */
  | ({ type: 'photo.fetch' } & Upload)
  | { type: 'photo.remove' }
  | { type: 'refusal.dismiss' }
  | { type: 'upload.progressed'; progress: number };

type Upload = { get: (signal: AbortSignal) => Promise<WireAttachment> };

const INTERRUPTED = 'Загрузка прервалась. Выберите фото ещё раз.';

/** Why a file need not even be uploaded, or null. The server judges the rest by its bytes. */
function refusalOf({ type, size }: Blob): string | null {
  if (type.startsWith('image/svg'))
    return 'SVG отправить нельзя. Выберите фото в JPEG, PNG или WebP.';
  if (type !== '' && !type.startsWith('image/'))
    return 'Это не изображение. Выберите фото в JPEG, PNG или WebP.';
  return size > MAX_IMAGE_MB * 1024 * 1024
    ? `Изображение не должно быть больше ${MAX_IMAGE_MB} МБ.`
    : null;
}

/**
 * Uploads the photo for a draft as soon as it is chosen, so that a refusal comes before the
 * message is sent and costs no typed text. Tells the composer what it has.
 */
export const createPhotoUploadMachine = <Owner>({ upload, explain }: Uploader<Owner>) =>
  setup({
    types: {
      input: {} as {
        parent: Parent<PhotoUploadReport>;
        owner: Owner;
        /** As it was last reported. A reload ends an upload, and the file is gone with it. */
        photo?: DraftPhoto;
      },
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      upload: fromPromise<WireAttachment, Upload>(({ input, signal }) => input.get(signal)),
    },
    guards: {
      isUnfit: (_, { file }: { file: Blob }) => refusalOf(file) !== null,
      wasInterrupted: ({ context }) => context.refusal !== null,
    },
    actions: {
      showProgress: assign((_, { progress }: { progress: number }) => ({ progress })),
      keepPhoto: assign((_, photo: WireAttachment | null) => ({ photo })),
      refuse: assign((_, refusal: string | null) => ({ refusal })),
      report: sendTo(
        ({ context }) => context.parent,
        (_, photo: DraftPhoto): PhotoUploadReport => ({ type: 'photo.changed', photo }),
      ),
    },
  }).createMachine({
    id: 'photoUpload',
    context: ({ input: { photo = null, ...input } }) => ({
      ...input,
      progress: 0,
      ...(photo === 'uploading' ? { photo: null, refusal: INTERRUPTED } : { photo, refusal: null }),
    }),
    initial: 'starting',
    on: {
      'photo.choose': [
        {
          guard: { type: 'isUnfit', params: ({ event }) => event },
          target: '.refused',
          actions: { type: 'refuse', params: ({ event }) => refusalOf(event.file) },
        },
        { target: '.uploading' },
      ],
      'photo.fetch': '.uploading',
      'photo.remove': {
        target: '.idle',
        actions: [
          { type: 'keepPhoto', params: null },
          { type: 'report', params: null },
        ],
      },
    },
    states: {
      starting: { always: [{ guard: 'wasInterrupted', target: 'refused' }, { target: 'idle' }] },
      idle: {},
      uploading: {
        entry: [
          { type: 'showProgress', params: { progress: 0 } },
          { type: 'report', params: 'uploading' },
        ],
        on: {
          'upload.progressed': { actions: { type: 'showProgress', params: ({ event }) => event } },
          'photo.remove': {
            target: 'idle',
            actions: { type: 'report', params: ({ context }) => context.photo },
          },
        },
        invoke: {
          id: 'upload',
          src: 'upload',
          input: ({ context, event, self }) => {
            if (event.type === 'photo.fetch') return event;
            assertEvent(event, 'photo.choose');
            const onProgress = (progress: number): void =>
              self.send({ type: 'upload.progressed', progress });
            return {
              get: (signal: AbortSignal) =>
                upload(context.owner as Owner, event.file, { signal, onProgress }),
            };
          },
          onDone: {
            target: 'idle',
            actions: [
              { type: 'keepPhoto', params: ({ event }) => event.output },
              { type: 'report', params: ({ event }) => event.output },
            ],
          },
          onError: {
            target: 'refused',
            actions: { type: 'refuse', params: ({ event }) => explain(event.error) },
          },
        },
      },
      refused: {
        entry: { type: 'report', params: ({ context }) => context.photo },
        on: { 'refusal.dismiss': 'idle' },
      },
    },
  });

export type PhotoUploadRef = ActorRefFrom<ReturnType<typeof createPhotoUploadMachine>>;
