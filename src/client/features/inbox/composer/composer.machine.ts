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
import type { OutgoingMessage, Seen } from '../../../model/message';
import { required, type Ports } from '../../../model/ports/ports';
import type { FindQuickReplies, QuickReply } from '../../../model/quick-reply';
import { aiEnabledIn, type ChatStoreRef } from '../chat-store/chat-store.machine';
import type { OutboxEvent, OutboxRef } from '../outbox/outbox.machine';
import { imageChosenToast } from './composer.text';
import { quickRepliesMachine } from './quick-replies.machine';

type OwnPorts = Pick<Ports, 'drafts' | 'notify' | 'extended' | 'now' | 'newId'>;

export interface ComposerInput {
  chatId: string;
  store: ChatStoreRef;
  outbox: OutboxRef;
  findQuickReplies: FindQuickReplies;
  /** What has been on the screen so far. */
  seen: () => Seen;
}

interface Context extends ComposerInput {
  draft: string;
  photo: DraftPhoto;
  photoUpload: PhotoUploadRef;
  /** Submitted, and waiting for the photo, which goes with the first. Stored as part of the draft. */
  held: readonly Pick<OutgoingMessage, 'content' | 'seen'>[];
  /** The client ids of the replies written here whose first attempt has yet to end. */
  onTheWay: readonly string[];
}

type Event =
  | { type: 'draft.change'; text: string }
  /** Goes after the draft, or in place of the `/words` that asked for it. */
  | ({ type: 'draft.insert' } & Pick<QuickReply, 'text' | 'getPhoto'>)
  | { type: 'draft.submit' }
  /** On the Russian layout the slash key types a dot. */
  | { type: 'slash.press' }
  | { type: 'picker.dismiss' }
  | { type: 'image.choose'; file: Blob }
  | PhotoUploadReport
  | OutboxEvent;

const wholeText = ({ held, draft }: Context): string =>
  [...held.map(({ content }) => content), draft].filter(Boolean).join('\n');

/**
 * Owns one chat's draft and its photo, and keeps them across reloads. A submitted draft goes to the
 * outbox, once its photo is ready. The input clears at once, so the next reply can be written.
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
      hasContent: ({ context }) =>
        context.draft.trim() !== '' || (context.photo !== null && context.held.length === 0),
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
      isUploading: ({ context }) => context.photo === 'uploading',
      isHolding: ({ context }) => context.held.length > 0,
      hasPhoto: (_, { photo }: { photo: DraftPhoto }) => photo !== null,
      hasReplyOnTheWay: ({ context }) => context.onTheWay.length > 0,
    },
    actions: {
      setDraft: enqueueActions(({ context, enqueue }, { text }: { text: string }) => {
        enqueue.assign({ draft: text });
        enqueue(() => drafts.write(context.chatId, wholeText({ ...context, draft: text })));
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
      holdDraft: assign(({ context: { held, draft, seen } }) => ({
        held: [...held, { content: draft.trim(), seen: seen() }],
        draft: '',
      })),
      sendHeld: enqueueActions(({ context, enqueue }) => {
        const { chatId, store, outbox, held, photo, draft, onTheWay } = context;
        const messages = held.map((typed, index) => ({
          ...typed,
          clientId: newId(),
          chatId,
          aiEnabled: aiEnabledIn(store.getSnapshot(), chatId),
          createdAt: now(),
          ...(index === 0 && photo !== null && photo !== 'uploading' && { photo }),
        }));
        for (const message of messages) enqueue.sendTo(outbox, { type: 'message.send', message });
        enqueue.assign({
          held: [],
          photo: null,
          onTheWay: [...onTheWay, ...messages.map(({ clientId }) => clientId)],
        });
        enqueue(() => drafts.write(chatId, draft));
      }),
      // A caption never goes without its photo.
      returnHeld: assign(({ context }) => ({ draft: wholeText(context), held: [] })),
      settle: assign(({ context }, { clientId }: { clientId: string }) => ({
        onTheWay: context.onTheWay.filter((id) => id !== clientId),
      })),
      takePhoto: enqueueActions(({ context, enqueue }, { photo }: { photo: DraftPhoto }) => {
        enqueue.assign({ photo });
        enqueue(() => drafts.writePhoto(context.chatId, photo));
      }),
      uploadPhoto: sendTo(
        ({ context }) => context.photoUpload,
        (_, { file }: { file: Blob }) => ({ type: 'photo.choose', file }),
      ),
      fetchPhoto: enqueueActions(
        ({ context, enqueue }, { getPhoto }: Pick<QuickReply, 'getPhoto'>) => {
          if (!getPhoto) return;
          const get = (signal: AbortSignal) => getPhoto(context.chatId, signal);
          enqueue.sendTo(context.photoUpload, { type: 'photo.fetch', get });
        },
      ),
      releasePhoto: sendTo(({ context }) => context.photoUpload, { type: 'photo.remove' }),
      toastImageChosen: (_) => notify(imageChosenToast),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input, spawn, self }) => {
      const photo = drafts.readPhoto(input.chatId);
      return {
        ...input,
        draft: drafts.read(input.chatId),
        photo: photo === 'uploading' ? null : photo,
        photoUpload: spawn('photoUpload', {
          id: 'photoUpload',
          input: { parent: self, owner: input.chatId, photo },
        }),
        held: [],
        onTheWay: [],
      };
    },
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
          'photo.changed': [
            { guard: not('isHolding'), actions: withEvent('takePhoto') },
            {
              guard: withEvent('hasPhoto'),
              actions: [withEvent('takePhoto'), 'sendHeld', 'releasePhoto'],
            },
            { actions: [withEvent('takePhoto'), 'returnHeld'] },
          ],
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
                actions: [withEvent('setDraft'), withEvent('fetchPhoto'), 'askForFocus'],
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
              'draft.submit': [
                { guard: 'isUploading', actions: 'holdDraft' },
                { actions: ['holdDraft', 'sendHeld', 'releasePhoto'] },
              ],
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
