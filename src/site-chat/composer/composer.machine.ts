import { assign, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../browser/parent';
import {
  createPhotoUploadMachine,
  type DraftPhoto,
  type PhotoUploadRef,
  type PhotoUploadReport,
} from '../../browser/photo-upload.machine';
import type { WireAttachment } from '../../contract/attachment';
import { MAX_MESSAGE_LENGTH } from '../../contract/limits';
import type { Composed } from '../model/message';
import { failureOf, lacksConsent, type Ports } from '../model/ports';
import { describeFailure } from '../site-chat.text';
import { asVisitor, type VisitorRef } from '../visitor/visitor.machine';

export type ComposerReport = { type: 'draft.submitted'; composed: Composed };

interface Context {
  parent: Parent<ComposerReport>;
  upload: PhotoUploadRef;
  draft: string;
  photo: DraftPhoto;
  /** What was submitted during an upload: its caption, then the messages that must follow it. */
  held: string[];
  /** The photo that an upload under way is to replace. Its return means that the upload failed. */
  replacedId?: string;
  /** The page was closed during an upload, and the file is not ours to keep. */
  isPhotoLost: boolean;
  /** `missed` once the visitor has tried to send without it. */
  consent: 'given' | 'lacking' | 'missed';
}

type Event =
  | { type: 'draft.change'; draft: string }
  | { type: 'draft.submit' }
  | { type: 'photo.choose'; file: Blob }
  | { type: 'loss.dismiss' }
  | { type: 'consent.change'; isGiven: boolean }
  | PhotoUploadReport;

const uploaded = (photo: DraftPhoto): WireAttachment | null =>
  photo === 'uploading' ? null : photo;

const wholeText = ({ held, draft }: Context): string => [...held, draft].filter(Boolean).join('\n');

/**
 * Owns the text being typed and its photo, which outlive a reload, and hands them to the visit.
 * What is submitted during an upload goes when the photo is ready, or else returns to the draft.
 * Where the shop asks for consent, neither a text nor a photo leaves without it.
 */
export const createComposerMachine = ({ shop, store, draftPhoto, look }: Ports) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'> & { visitor: VisitorRef },
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      upload: createPhotoUploadMachine<VisitorRef>({
        upload: (visitor, file, watch) =>
          asVisitor(visitor, watch.signal, (token) => shop.upload(token, file, watch)),
        explain: (error) => describeFailure(failureOf(error)),
      }),
    },
    guards: {
      isBlank: ({ context: { draft, photo, held } }) =>
        draft.trim() === '' && (!photo || held.length > 0),
      isUploading: ({ context }) => context.photo === 'uploading',
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
      lacksConsent: ({ context }) => context.consent !== 'given',
      holdsNothing: ({ context }) => context.held.length === 0,
      isHeldReady: ({ context: { held, photo, replacedId } }) =>
        held.length > 0 && photo !== null && photo !== 'uploading' && photo.id !== replacedId,
      isHeldInVain: ({ context }) => context.held.length > 0 && context.photo !== 'uploading',
    },
    actions: {
      takeDraft: assign((_, { draft }: { draft: string }) => ({ draft })),
      takeConsent: enqueueActions(({ enqueue }, { isGiven }: { isGiven: boolean }) => {
        enqueue.assign({ consent: isGiven ? 'given' : 'lacking' });
        enqueue(() => store.write('consent', isGiven ? 'given' : ''));
      }),
      missConsent: assign({ consent: 'missed' }),
      storeText: ({ context }) => store.write('draft', wholeText(context)),
      takePhoto: enqueueActions(({ context, enqueue }, { photo }: { photo: DraftPhoto }) => {
        const replacedId = uploaded(context.photo)?.id ?? context.replacedId;
        enqueue.assign({ photo, replacedId, isPhotoLost: false });
        enqueue(() => draftPhoto.write(photo));
      }),
      hold: assign(({ context }) => ({ held: [...context.held, context.draft.trim()], draft: '' })),
      returnHeld: assign(({ context }) => ({ held: [], draft: wholeText(context) })),
      handOver: enqueueActions(({ context: { parent, upload, held, photo }, enqueue }) => {
        held.forEach((content, index) => {
          const own = index === 0 && uploaded(photo);
          const composed = { content, ...(own && { photo: own }) };
          enqueue.sendTo(parent, { type: 'draft.submitted', composed });
        });
        enqueue.sendTo(upload, { type: 'photo.remove' });
        enqueue.assign({ held: [], photo: null });
      }),
      upload: sendTo(
        ({ context }) => context.upload,
        (_, { file }: { file: Blob }) => ({ type: 'photo.choose', file }),
      ),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input, spawn, self }) => {
      const stored = draftPhoto.read();
      const photo = uploaded(stored);
      return {
        parent: input.parent,
        upload: spawn('upload', { input: { parent: self, owner: input.visitor, photo } }),
        draft: store.read('draft'),
        photo,
        held: [],
        isPhotoLost: stored === 'uploading',
        consent: lacksConsent({ look, store }) ? 'lacking' : 'given',
      };
    },
    initial: 'checking',
    on: {
      'photo.choose': [
        { guard: 'lacksConsent', actions: 'missConsent' },
        // Another photo would take the place of the one that was submitted.
        { guard: 'holdsNothing', actions: { type: 'upload', params: ({ event }) => event } },
      ],
      'consent.change': {
        target: '.checking',
        actions: { type: 'takeConsent', params: ({ event }) => event },
      },
      'photo.changed': {
        target: '.checking',
        actions: { type: 'takePhoto', params: ({ event }) => event },
      },
      'loss.dismiss': { actions: { type: 'takePhoto', params: { photo: null } } },
      'draft.change': {
        target: '.checking',
        actions: [{ type: 'takeDraft', params: ({ event }) => event }, 'storeText'],
      },
    },
    states: {
      checking: {
        always: [
          { guard: 'isHeldReady', actions: ['handOver', 'storeText'] },
          { guard: 'isHeldInVain', actions: 'returnHeld' },
          { guard: 'isBlank', target: 'empty' },
          { guard: 'isTooLong', target: 'tooLong' },
          { guard: 'lacksConsent', target: 'awaitingConsent' },
          { guard: 'isUploading', target: 'awaitingPhoto' },
          { target: 'drafting' },
        ],
      },
      empty: {},
      drafting: {
        on: { 'draft.submit': { target: 'empty', actions: ['hold', 'handOver', 'storeText'] } },
      },
      awaitingPhoto: { on: { 'draft.submit': { target: 'empty', actions: 'hold' } } },
      awaitingConsent: { on: { 'draft.submit': { actions: 'missConsent' } } },
      tooLong: {},
    },
  });

export type ComposerRef = ActorRefFrom<ReturnType<typeof createComposerMachine>>;
