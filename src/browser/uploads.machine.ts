import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { WireAttachment } from '../contract/attachment';
import { documentFormatOf, NOT_ATTACHABLE } from '../contract/documents';
import { MAX_FILES_A_MESSAGE, MAX_IMAGE_MB } from '../contract/limits';
import type { DraftFiles } from './extras';
import type { Parent } from './parent';
import type { UploadWatch } from './post-file';

export interface UploadsReport extends DraftFiles {
  type: 'files.changed';
  /** A file that was chosen has just been refused or cancelled. */
  hasLostOne: boolean;
}

/** `Owner` is whom the files are for: a chat in the inbox, the visitor in the site chat. */
interface Uploader<Owner> {
  upload(owner: Owner, file: File, watch: UploadWatch): Promise<WireAttachment>;
  /** Words what `upload` rejected with. */
  explain(error: unknown): string;
}

interface Job {
  name?: string;
  get(watch: UploadWatch): Promise<WireAttachment>;
  /** Why it need not even be tried. */
  unfit?: string;
}

export interface Refusal {
  name?: string;
  reason: string;
}

interface Context {
  parent: Parent<UploadsReport>;
  owner: unknown;
  files: readonly WireAttachment[];
  /** The first is on its way. */
  queue: readonly Job[];
  progress: number;
  refusals: readonly Refusal[];
}

type Event =
  | { type: 'files.choose'; files: readonly File[] }
  /** One that the server has already. */
  | { type: 'file.fetch'; get: Job['get'] }
  | { type: 'file.remove'; id: string }
  | { type: 'uploads.cancel' }
  /** They have gone with their message. */
  | { type: 'files.clear' }
  | { type: 'refusals.dismiss' }
  | { type: 'upload.progressed'; progress: number };

const INTERRUPTED = 'Загрузка прервалась. Прикрепите недостающее ещё раз.';
const TOO_MANY = `В одном сообщении может быть не больше ${MAX_FILES_A_MESSAGE} файлов.`;
/** What a browser says of a format that it does not know. The server judges those by their bytes. */
const UNKNOWN_TYPES = ['', 'application/octet-stream'];

function whyUnfit({ name, type, size }: File): string | undefined {
  if (type.startsWith('image/svg')) {
    return 'SVG отправить нельзя. Выберите фото в JPEG, PNG или WebP.';
  }
  const mayFit = /^image\/|\/pdf$/.test(type) || UNKNOWN_TYPES.includes(type);
  if (!mayFit && !documentFormatOf(name)) return NOT_ATTACHABLE;
  return size > MAX_IMAGE_MB * 1024 * 1024
    ? `Файл не должен быть больше ${MAX_IMAGE_MB} МБ.`
    : undefined;
}

/**
 * Uploads a draft's files as soon as they are chosen, one at a time and so in order. A refusal thus
 * comes before the message is sent, and costs neither typed text nor the other files. Tells the
 * composer what it has.
 */
export const createUploadsMachine = <Owner>({ upload, explain }: Uploader<Owner>) =>
  setup({
    types: {
      /** As they were last reported. A reload ends an upload, and the file is gone with it. */
      input: {} as DraftFiles & { parent: Parent<UploadsReport>; owner: Owner },
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      upload: fromPromise<WireAttachment, { job: Job } & Pick<UploadWatch, 'onProgress'>>(
        ({ input: { job, onProgress }, signal }) => job.get({ signal, onProgress }),
      ),
    },
    guards: { hasQueue: ({ context }) => context.queue.length > 0 },
    actions: {
      enqueue: assign(({ context }, jobs: readonly Job[]) => {
        const queue = [...context.queue];
        const refusals = queue.length > 0 ? [...context.refusals] : [];
        for (const job of jobs) {
          const isFull = context.files.length + queue.length >= MAX_FILES_A_MESSAGE;
          const reason = job.unfit ?? (isFull && TOO_MANY);
          if (reason) refusals.push({ name: job.name, reason });
          else queue.push(job);
        }
        return { queue, refusals };
      }),
      keepFirst: assign(({ context: { files, queue } }, file: WireAttachment) => ({
        files: [...files, file],
        queue: queue.slice(1),
      })),
      refuseFirst: assign(({ context: { refusals, queue } }, { error }: { error: unknown }) => ({
        refusals: [...refusals, { name: queue[0]?.name, reason: explain(error) }],
        queue: queue.slice(1),
      })),
      remove: assign(({ context }, { id }: { id: string }) => ({
        files: context.files.filter((file) => file.id !== id),
      })),
      change: assign((_, fields: Partial<Context>) => fields),
      report: sendTo(
        ({ context }) => context.parent,
        ({ context: { files, queue } }, hasLostOne: boolean): UploadsReport => ({
          type: 'files.changed',
          files,
          isUploading: queue.length > 0,
          hasLostOne,
        }),
      ),
    },
  }).createMachine({
    id: 'uploads',
    context: ({ input: { parent, owner, files, isUploading } }) => ({
      parent,
      owner,
      files,
      queue: [],
      progress: 0,
      refusals: isUploading ? [{ reason: INTERRUPTED }] : [],
    }),
    initial: 'idle',
    on: {
      'files.choose': {
        actions: [
          {
            type: 'enqueue',
            params: ({ context, event }) =>
              event.files.map((file) => ({
                name: file.name,
                unfit: whyUnfit(file),
                get: (watch: UploadWatch) => upload(context.owner as Owner, file, watch),
              })),
          },
          { type: 'report', params: ({ context }) => context.refusals.length > 0 },
        ],
      },
      'file.fetch': {
        actions: [
          { type: 'enqueue', params: ({ event }) => [{ get: event.get }] },
          { type: 'report', params: false },
        ],
      },
      'file.remove': {
        actions: [
          { type: 'remove', params: ({ event }) => event },
          { type: 'report', params: false },
        ],
      },
      'refusals.dismiss': {
        actions: [
          { type: 'change', params: { refusals: [] } },
          { type: 'report', params: false },
        ],
      },
    },
    states: {
      idle: {
        always: { guard: 'hasQueue', target: 'uploading' },
        on: { 'files.clear': { actions: { type: 'change', params: { files: [], refusals: [] } } } },
      },
      uploading: {
        entry: { type: 'change', params: { progress: 0 } },
        on: {
          'upload.progressed': {
            actions: { type: 'change', params: ({ event: { progress } }) => ({ progress }) },
          },
          'uploads.cancel': {
            target: 'idle',
            actions: [
              { type: 'change', params: { queue: [] } },
              { type: 'report', params: true },
            ],
          },
        },
        invoke: {
          id: 'upload',
          src: 'upload',
          input: ({ context, self }) => ({
            job: context.queue[0]!,
            onProgress: (progress: number) => self.send({ type: 'upload.progressed', progress }),
          }),
          onDone: {
            target: 'idle',
            actions: [
              { type: 'keepFirst', params: ({ event }) => event.output },
              { type: 'report', params: false },
            ],
          },
          onError: {
            target: 'idle',
            actions: [
              { type: 'refuseFirst', params: ({ event }) => event },
              { type: 'report', params: true },
            ],
          },
        },
      },
    },
  });

export type UploadsRef = ActorRefFrom<ReturnType<typeof createUploadsMachine>>;
