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
import type { DraftExtras } from '../../../../browser/extras';
import {
  createUploadsMachine,
  type UploadsRef,
  type UploadsReport,
} from '../../../../browser/uploads.machine';
import { MAX_MESSAGE_LENGTH } from '../../../../contract/limits';
import { toQuote } from '../../../../contract/quote';
import { subscription, withEvent } from '../../../model/actors';
import { failureOf } from '../../../model/failure';
import { explainFailure } from '../../../model/failure.text';
import type { Message, OutgoingMessage, Seen } from '../../../model/message';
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

interface Context extends ComposerInput, DraftExtras {
  isExtended: boolean;
  draft: string;
  uploads: UploadsRef;
  /** Submitted, and waiting for the files, which go with the first. Stored as part of the draft. */
  held: readonly Pick<OutgoingMessage, 'content' | 'seen' | 'quote'>[];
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
  | { type: 'files.choose'; files: readonly File[] }
  | { type: 'quote.choose'; message: Message }
  | { type: 'quote.remove' }
  | UploadsReport
  | OutboxEvent;

const wholeText = ({ held, draft }: Context): string =>
  [...held.map(({ content }) => content), draft].filter(Boolean).join('\n');

const firstQuote = ({ held, quote }: Context): Context['quote'] =>
  held.find((one) => one.quote)?.quote ?? quote;

/**
 * Owns one chat's draft, its files and its quote, and keeps them across reloads. A submitted draft
 * goes to the outbox, once its files are ready. The input clears at once, for the next reply.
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
      uploads: createUploadsMachine<string>({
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
      hasContent: ({ context: { draft, files, isUploading, held } }) =>
        draft.trim() !== '' || ((files.length > 0 || isUploading) && held.length === 0),
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
      isUploading: ({ context }) => context.isUploading,
      isHolding: ({ context }) => context.held.length > 0,
      hasLostOne: (_, { hasLostOne }: UploadsReport) => hasLostOne,
      awaitsMore: (_, { isUploading }: UploadsReport) => isUploading,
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
      holdDraft: assign(({ context: { held, draft, seen, quote } }) => ({
        held: [...held, { content: draft.trim(), seen: seen(), ...(quote && { quote }) }],
        draft: '',
        quote: undefined,
      })),
      sendHeld: enqueueActions(({ context, enqueue }) => {
        const { chatId, store, outbox, uploads, held, files, draft, quote, onTheWay } = context;
        const messages = held.map((typed, index) => ({
          ...typed,
          clientId: newId(),
          chatId,
          aiEnabled: aiEnabledIn(store.getSnapshot(), chatId),
          createdAt: now(),
          ...(index === 0 && files.length > 0 && { files }),
        }));
        for (const message of messages) enqueue.sendTo(outbox, { type: 'message.send', message });
        enqueue.assign({
          held: [],
          files: [],
          onTheWay: [...onTheWay, ...messages.map(({ clientId }) => clientId)],
        });
        enqueue.sendTo(uploads, { type: 'files.clear' });
        enqueue(() => drafts.write(chatId, draft));
        enqueue(() => drafts.writeExtras(chatId, { files: [], isUploading: false, quote }));
      }),
      // A caption never goes without one of its files.
      returnHeld: assign(({ context }) => ({
        draft: wholeText(context),
        quote: firstQuote(context),
        held: [],
      })),
      settle: assign(({ context }, { clientId }: { clientId: string }) => ({
        onTheWay: context.onTheWay.filter((id) => id !== clientId),
      })),
      setExtras: enqueueActions(({ context, enqueue }, extras: Partial<DraftExtras>) => {
        const next = { ...context, ...extras };
        const { chatId, files, isUploading, quote } = next;
        enqueue.assign({ files, isUploading, quote });
        enqueue(() => drafts.writeExtras(chatId, { files, isUploading, quote: firstQuote(next) }));
      }),
      upload: sendTo(
        ({ context }) => context.uploads,
        (_, { files }: { files: readonly File[] }) => ({ type: 'files.choose', files }),
      ),
      fetchPhoto: enqueueActions(
        ({ context: { chatId, uploads }, enqueue }, { getPhoto }: Pick<QuickReply, 'getPhoto'>) => {
          if (!getPhoto) return;
          enqueue.sendTo(uploads, { type: 'file.fetch', get: (it) => getPhoto(chatId, it.signal) });
        },
      ),
      toastImageChosen: (_) => notify(imageChosenToast),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input, spawn, self }) => {
      const extras = drafts.readExtras(input.chatId);
      const forUploads = { ...extras, parent: self, owner: input.chatId };
      return {
        ...input,
        ...extras,
        isExtended: extended !== undefined,
        isUploading: false,
        draft: drafts.read(input.chatId),
        uploads: spawn('uploads', { id: 'uploads', input: forUploads }),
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
          'files.choose': [
            { guard: 'isExtended', actions: [withEvent('upload'), 'askForFocus'] },
            { actions: 'toastImageChosen' },
          ],
          'files.changed': [
            { guard: withEvent('hasLostOne'), actions: [withEvent('setExtras'), 'returnHeld'] },
            { guard: withEvent('awaitsMore'), actions: withEvent('setExtras') },
            { guard: 'isHolding', actions: [withEvent('setExtras'), 'sendHeld'] },
            { actions: withEvent('setExtras') },
          ],
          'quote.choose': {
            guard: 'isExtended',
            actions: [
              { type: 'setExtras', params: ({ event }) => ({ quote: toQuote(event.message) }) },
              'askForFocus',
            ],
          },
          'quote.remove': { actions: { type: 'setExtras', params: { quote: undefined } } },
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
                { actions: ['holdDraft', 'sendHeld'] },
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
