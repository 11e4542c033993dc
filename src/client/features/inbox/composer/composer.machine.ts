import {
  and,
  assign,
  emit,
  enqueueActions,
  not,
  raise,
  sendTo,
  setup,
  type ActorRefFrom,
} from 'xstate';
import {
  createPhotoUploadMachine,
  type DraftPhoto,
  type PhotoUploadRef,
  type PhotoUploadReport,
} from '../../../../browser/photo-upload.machine';
import { MAX_MESSAGE_LENGTH } from '../../../../contract/limits';
import { subscription, withEvent } from '../../../model/actors';
import { failureOf } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import { required, type Ports } from '../../../model/ports/ports';
import { aiEnabledIn, type ChatStoreRef } from '../chat-store/chat-store.machine';
import type { OutboxEvent, OutboxRef } from '../outbox/outbox.machine';
import { imageChosenToast } from './composer.text';
import { quickRepliesMachine, type FindQuickReplies } from './quick-replies.machine';

type OwnPorts = Pick<Ports, 'drafts' | 'notify' | 'extended' | 'now' | 'newId'>;

export interface ComposerInput {
  chatId: string;
  store: ChatStoreRef;
  outbox: OutboxRef;
  findQuickReplies: FindQuickReplies;
}

interface Context extends ComposerInput {
  draft: string;
  photo: DraftPhoto;
  photoUpload: PhotoUploadRef;
  /** The client ids of the replies written here whose first attempt has yet to end. */
  onTheWay: readonly string[];
}

type Event =
  | { type: 'draft.change'; text: string }
  /** Goes after the draft, or in place of the `/words` that asked for it. */
  | { type: 'draft.insert'; text: string }
  | { type: 'draft.submit' }
  /** On the Russian layout the slash key types a dot. */
  | { type: 'slash.press' }
  | { type: 'picker.dismiss' }
  | { type: 'image.choose'; file: Blob }
  | PhotoUploadReport
  | OutboxEvent;

/**
 * Owns one chat's draft and keeps it across reloads. A submitted draft goes to the outbox and the
 * input clears at once, so the next reply can be written while the composer is still `sending`.
 */
export const createComposerMachine = ({ drafts, notify, extended, now, newId }: OwnPorts) =>
  setup({
    types: {
      input: {} as ComposerInput,
      context: {} as Context,
      emitted: {} as { type: 'draft.inserted' },
      events: {} as Event,
      children: {} as { quickReplies: 'quickReplies' },
    },
    actors: {
      subscription,
      quickReplies: quickRepliesMachine,
      photoUpload: createPhotoUploadMachine<string>({
        upload: (chatId, file, watch) => required(extended).photos.upload(chatId, file, watch),
        explain: (error) => explainFailure(failureOf(error)),
      }),
    },
    guards: {
      // Without a parameter here, TypeScript settles the actions' types too early.
      isExtended: (_) => extended !== undefined,
      // A paste or a phone's keyboard brings the slash and the word in one change.
      startsWithSlash: ({ context }) => /^\/.*$/.test(context.draft),
      meansSlash: ({ context }) => context.draft === '' || context.draft === '/',
      hasContent: ({ context }) => context.draft.trim() !== '' || context.photo !== null,
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
      isPhotoSettled: ({ context }) => context.photo !== 'uploading',
      hasReplyOnTheWay: ({ context }) => context.onTheWay.length > 0,
    },
    actions: {
      setDraft: enqueueActions(({ context, enqueue }, { text }: { text: string }) => {
        enqueue.assign({ draft: text });
        enqueue(() => drafts.write(context.chatId, text));
      }),
      appendToDraft: raise(({ context }, { text }: { text: string }) => ({
        type: 'draft.change' as const,
        text: [context.draft.trimEnd(), text].filter(Boolean).join('\n'),
      })),
      // The first press means a slash, and a second begins «...».
      typeSlash: raise(({ context }) => ({
        type: 'draft.change' as const,
        text: context.draft ? '..' : '/',
      })),
      searchReplies: sendTo('quickReplies', ({ context }) => ({
        type: 'query.change',
        query: context.draft.slice(1),
      })),
      askForFocus: emit({ type: 'draft.inserted' }),
      submitDraft: enqueueActions(({ context, enqueue }) => {
        const { chatId, store, outbox, draft, photo, onTheWay } = context;
        const message = {
          clientId: newId(),
          chatId,
          content: draft.trim(),
          aiEnabled: aiEnabledIn(store.getSnapshot(), chatId),
          createdAt: now(),
          ...(photo !== null && photo !== 'uploading' && { photo }),
        };
        enqueue.sendTo(outbox, { type: 'message.send', message });
        enqueue.assign({ photo: null, onTheWay: [...onTheWay, message.clientId] });
      }),
      settle: assign(({ context }, { clientId }: { clientId: string }) => ({
        onTheWay: context.onTheWay.filter((id) => id !== clientId),
      })),
      takePhoto: assign((_, { photo }: { photo: DraftPhoto }) => ({ photo })),
      uploadPhoto: sendTo(
        ({ context }) => context.photoUpload,
        (_, { file }: { file: Blob }) => ({ type: 'photo.choose', file }),
      ),
      releasePhoto: sendTo(({ context }) => context.photoUpload, { type: 'photo.remove' }),
      toastImageChosen: (_) => notify(imageChosenToast),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input, spawn, self }) => ({
      ...input,
      draft: drafts.read(input.chatId),
      photo: null,
      photoUpload: spawn('photoUpload', {
        id: 'photoUpload',
        input: { parent: self, owner: input.chatId },
      }),
      onTheWay: [],
    }),
    type: 'parallel',
    states: {
      draft: {
        on: {
          'draft.change': { actions: withEvent('setDraft') },
          'draft.insert': {
            actions: [withEvent('appendToDraft'), 'askForFocus'],
          },
          'slash.press': { guard: and(['isExtended', 'meansSlash']), actions: 'typeSlash' },
          'image.choose': [
            {
              guard: 'isExtended',
              actions: ['releasePhoto', withEvent('uploadPhoto'), 'askForFocus'],
            },
            { actions: 'toastImageChosen' },
          ],
          'photo.changed': { actions: withEvent('takePhoto') },
        },
        initial: 'empty',
        states: {
          empty: {
            always: [
              { guard: and(['isExtended', 'startsWithSlash']), target: 'picking' },
              { guard: 'hasContent', target: 'drafting' },
            ],
          },
          picking: {
            invoke: {
              id: 'quickReplies',
              src: 'quickReplies',
              input: ({ context, self }) => ({
                parent: self,
                find: context.findQuickReplies,
                query: context.draft.slice(1),
              }),
            },
            always: { guard: not('startsWithSlash'), target: 'drafting' },
            on: {
              'draft.change': {
                actions: [withEvent('setDraft'), 'searchReplies'],
              },
              'draft.insert': {
                target: 'drafting',
                actions: [withEvent('setDraft'), 'askForFocus'],
              },
              'picker.dismiss': { target: 'drafting', actions: 'askForFocus' },
            },
          },
          drafting: {
            always: [
              { guard: not('hasContent'), target: 'empty' },
              { guard: 'isTooLong', target: 'tooLong' },
            ],
            on: {
              'draft.submit': {
                guard: 'isPhotoSettled',
                actions: [
                  'submitDraft',
                  { type: 'setDraft', params: { text: '' } },
                  'releasePhoto',
                ],
              },
            },
          },
          tooLong: { always: { guard: not('isTooLong'), target: 'drafting' } },
        },
      },
      reply: {
        initial: 'idle',
        states: {
          idle: { always: { guard: 'hasReplyOnTheWay', target: 'sending' } },
          sending: {
            invoke: { id: 'news', src: 'subscription', input: ({ context }) => [context.outbox] },
            always: { guard: not('hasReplyOnTheWay'), target: 'idle' },
            on: { 'delivery.*': { actions: withEvent('settle') } },
          },
        },
      },
    },
  });

export type ComposerRef = ActorRefFrom<ReturnType<typeof createComposerMachine>>;
