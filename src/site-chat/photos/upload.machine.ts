import { assign, enqueueActions, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Attachment } from '../../client/model/attachment';
import type { Parent } from '../../client/model/parent';
import { photoRefusal } from '../../client/model/photo-refusal';
import { failureOf, type Failure } from '../model/failure';
import { forgetToken, identify, type Ports } from '../model/ports';

export type DraftPhoto = Attachment | 'uploading' | undefined;

export type UploadReport =
  { type: 'photo.changed'; photo: DraftPhoto } | { type: 'visitor.identified'; token: string };

type UploadEvent =
  | { type: 'photo.choose'; file: Blob }
  | { type: 'photo.remove' }
  | { type: 'refusal.dismiss' }
  | { type: 'upload.progressed'; progress: number };

interface Context {
  parent: Parent<UploadReport>;
  /** The last one uploaded. It stays when its replacement is refused or cancelled. */
  photo: Attachment | undefined;
  file: Blob | undefined;
  progress: number;
  token: string;
  hasReplacedToken: boolean;
  failure: Failure;
}

interface Upload {
  token: string;
  file: Blob;
  onProgress: (progress: number) => void;
}

/**
 * Uploads the draft's photo as soon as it is chosen, so that a refusal costs no typed text. It
 * registers the visitor when there is none, and tells the composer who they are and what it has.
 */
export const createUploadMachine = ({ shop, memory }: Pick<Ports, 'shop' | 'memory'>) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as UploadEvent,
    },
    actors: {
      identify: fromPromise<string>(({ signal }) => identify({ shop, memory }, signal)),
      upload: fromPromise<Attachment, Upload>(({ input: { token, file, onProgress }, signal }) =>
        shop.upload(token, file, onProgress, signal),
      ),
    },
    guards: {
      isUnfit: (_, { file }: { file: Blob }) => photoRefusal(file) !== null,
      canStartAfresh: ({ context }, { error }: { error: unknown }) =>
        failureOf(error).kind === 'unknownVisitor' && !context.hasReplacedToken,
    },
    actions: {
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: UploadReport) => report,
      ),
      reportPhoto: sendTo(
        ({ context }) => context.parent,
        ({ context }): UploadReport => ({ type: 'photo.changed', photo: context.photo }),
      ),
      takeFile: assign((_, { file }: { file: Blob }) => ({
        file,
        progress: 0,
        hasReplacedToken: false,
      })),
      takeToken: assign((_, { token }: { token: string }) => ({ token })),
      dropToken: enqueueActions(({ context, enqueue }) => {
        enqueue(() => forgetToken(memory, context.token));
        enqueue.assign({ hasReplacedToken: true });
      }),
      showProgress: assign((_, { progress }: { progress: number }) => ({ progress })),
      takePhoto: assign((_, { photo }: Pick<Context, 'photo'>) => ({ photo })),
      refuse: assign((_, { file }: { file: Blob }) => ({
        failure: { kind: 'refused' as const, reason: photoRefusal(file)! },
      })),
      noteFailure: assign((_, { error }: { error: unknown }) => ({ failure: failureOf(error) })),
    },
  }).createMachine({
    id: 'upload',
    context: ({ input }) => ({
      ...input,
      photo: undefined,
      file: undefined,
      progress: 0,
      token: '',
      hasReplacedToken: false,
      failure: { kind: 'network' },
    }),
    initial: 'idle',
    on: {
      'photo.choose': [
        {
          guard: { type: 'isUnfit', params: ({ event }) => event },
          target: '.refused',
          actions: { type: 'refuse', params: ({ event }) => event },
        },
        { target: '.busy', actions: { type: 'takeFile', params: ({ event }) => event } },
      ],
      'photo.remove': {
        target: '.idle',
        actions: [{ type: 'takePhoto', params: { photo: undefined } }, 'reportPhoto'],
      },
    },
    states: {
      idle: {},
      busy: {
        entry: { type: 'report', params: { type: 'photo.changed', photo: 'uploading' } },
        on: { 'photo.remove': { target: 'idle', actions: 'reportPhoto' } },
        initial: 'identifying',
        states: {
          identifying: {
            invoke: {
              id: 'identify',
              src: 'identify',
              onDone: {
                target: 'sending',
                actions: [
                  { type: 'takeToken', params: ({ event }) => ({ token: event.output }) },
                  {
                    type: 'report',
                    params: ({ event }) => ({ type: 'visitor.identified', token: event.output }),
                  },
                ],
              },
              onError: {
                target: '#upload.refused',
                actions: { type: 'noteFailure', params: ({ event }) => event },
              },
            },
          },
          sending: {
            on: {
              'upload.progressed': {
                actions: { type: 'showProgress', params: ({ event }) => event },
              },
            },
            invoke: {
              id: 'upload',
              src: 'upload',
              input: ({ context: { token, file }, self }) => ({
                token,
                file: file!,
                onProgress: (progress: number) =>
                  self.send({ type: 'upload.progressed', progress }),
              }),
              onDone: {
                target: '#upload.idle',
                actions: [
                  { type: 'takePhoto', params: ({ event }) => ({ photo: event.output }) },
                  'reportPhoto',
                ],
              },
              onError: [
                {
                  guard: { type: 'canStartAfresh', params: ({ event }) => event },
                  target: 'identifying',
                  actions: 'dropToken',
                },
                {
                  target: '#upload.refused',
                  actions: { type: 'noteFailure', params: ({ event }) => event },
                },
              ],
            },
          },
        },
      },
      refused: { entry: 'reportPhoto', on: { 'refusal.dismiss': 'idle' } },
    },
  });

export type UploadRef = ActorRefFrom<ReturnType<typeof createUploadMachine>>;
