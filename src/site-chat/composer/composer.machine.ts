import { assign, emit, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { DraftExtras } from '../../browser/extras';
import type { Parent } from '../../browser/parent';
import {
  createUploadsMachine,
  type UploadsRef,
  type UploadsReport,
} from '../../browser/uploads.machine';
import { MAX_MESSAGE_LENGTH } from '../../contract/limits';
import { toQuote } from '../../contract/quote';
import type { Composed, Message } from '../model/message';
import { failureOf, lacksConsent, type Ports } from '../model/ports';
import { describeFailure } from '../site-chat.text';
import { asVisitor, type VisitorRef } from '../visitor/visitor.machine';

export type ComposerReport = { type: 'draft.submitted'; composed: Composed };

interface Context extends DraftExtras {
  parent: Parent<ComposerReport>;
  uploads: UploadsRef;
  draft: string;
  /** What was submitted during an upload: its caption, then the messages that must follow it. */
  held: Composed[];
  /** `missed` once the visitor has tried to send without it. */
  consent: 'given' | 'lacking' | 'missed';
}

type Event =
  | { type: 'draft.change'; draft: string }
  | { type: 'draft.submit' }
  /** Goes past the draft, and leaves it as it is. */
  | { type: 'choice.submit'; choice: string }
  | { type: 'files.choose'; files: readonly File[] }
  | { type: 'quote.choose'; message: Message }
  | { type: 'quote.remove' }
  | { type: 'consent.change'; isGiven: boolean }
  | UploadsReport;

const wholeText = ({ held, draft }: Context): string =>
  [...held.map(({ content }) => content), draft].filter(Boolean).join('\n');

const firstQuote = ({ held, quote }: Context): Context['quote'] =>
  held.find((one) => one.quote)?.quote ?? quote;

/**
 * Owns the text being typed, its files and its quote, which outlive a reload, and hands them to the
 * visit. What is submitted during an upload goes when all the files are ready, or else returns to
 * the draft. Where the shop asks for consent, neither a text nor a file leaves without it.
 */
export const createComposerMachine = ({ shop, store, draftExtras, look }: Ports) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'> & { visitor: VisitorRef },
      context: {} as Context,
      events: {} as Event,
      emitted: {} as { type: 'quote.chosen' },
    },
    actors: {
      uploads: createUploadsMachine<VisitorRef>({
        upload: (visitor, file, watch) =>
          asVisitor(visitor, watch.signal, (token) => shop.upload(token, file, watch)),
        explain: (error) => describeFailure(failureOf(error)),
      }),
    },
    guards: {
      isBlank: ({ context: { draft, files, isUploading, held } }) =>
        draft.trim() === '' && ((files.length === 0 && !isUploading) || held.length > 0),
      isUploading: ({ context }) => context.isUploading,
      isTooLong: ({ context }) => context.draft.trim().length > MAX_MESSAGE_LENGTH,
      lacksConsent: ({ context }) => context.consent !== 'given',
      isHeldReady: ({ context }) => context.held.length > 0 && !context.isUploading,
      hasLostOne: (_, { hasLostOne }: UploadsReport) => hasLostOne,
    },
    actions: {
      takeDraft: assign((_, { draft }: { draft: string }) => ({ draft })),
      takeConsent: enqueueActions(({ enqueue }, { isGiven }: { isGiven: boolean }) => {
        enqueue.assign({ consent: isGiven ? 'given' : 'lacking' });
        enqueue(() => store.write('consent', isGiven ? 'given' : ''));
      }),
      missConsent: assign({ consent: 'missed' }),
      store: ({ context }) => {
        store.write('draft', wholeText(context));
        draftExtras.write({ ...context, quote: firstQuote(context) });
      },
      takeFiles: assign((_, { files, isUploading }: UploadsReport) => ({ files, isUploading })),
      takeQuote: assign((_, message: Message | null) => ({
        quote: message ? toQuote(message) : undefined,
      })),
      askForFocus: emit({ type: 'quote.chosen' }),
      hold: assign(({ context: { held, draft, quote } }) => ({
        held: [...held, { content: draft.trim(), ...(quote && { quote }) }],
        draft: '',
        quote: undefined,
      })),
      returnHeld: assign(({ context }) => ({
        held: [],
        draft: wholeText(context),
        quote: firstQuote(context),
      })),
      handOver: enqueueActions(({ context: { parent, uploads, held, files }, enqueue }) => {
        held.forEach((typed, index) => {
          const composed = { ...typed, ...(index === 0 && files.length > 0 && { files }) };
          enqueue.sendTo(parent, { type: 'draft.submitted', composed });
        });
        enqueue.sendTo(uploads, { type: 'files.clear' });
        enqueue.assign({ held: [], files: [] });
      }),
      handOverChoice: sendTo(
        ({ context }) => context.parent,
        (_, { choice }: { choice: string }): ComposerReport => ({
          type: 'draft.submitted',
          composed: { content: choice },
        }),
      ),
      upload: sendTo(
        ({ context }) => context.uploads,
        (_, { files }: { files: readonly File[] }) => ({ type: 'files.choose', files }),
      ),
    },
  }).createMachine({
    id: 'composer',
    context: ({ input, spawn, self }) => {
      const extras = draftExtras.read();
      return {
        ...extras,
        isUploading: false,
        parent: input.parent,
        uploads: spawn('uploads', { input: { ...extras, parent: self, owner: input.visitor } }),
        draft: store.read('draft'),
        held: [],
        consent: lacksConsent({ look, store }) ? 'lacking' : 'given',
      };
    },
    initial: 'checking',
    on: {
      'files.choose': [
        { guard: 'lacksConsent', actions: 'missConsent' },
        { actions: { type: 'upload', params: ({ event }) => event } },
      ],
      'choice.submit': [
        { guard: 'lacksConsent', actions: 'missConsent' },
        { actions: { type: 'handOverChoice', params: ({ event }) => event } },
      ],
      'consent.change': {
        target: '.checking',
        actions: { type: 'takeConsent', params: ({ event }) => event },
      },
      'files.changed': [
        {
          guard: { type: 'hasLostOne', params: ({ event }) => event },
          target: '.checking',
          actions: [{ type: 'takeFiles', params: ({ event }) => event }, 'returnHeld', 'store'],
        },
        {
          target: '.checking',
          actions: [{ type: 'takeFiles', params: ({ event }) => event }, 'store'],
        },
      ],
      'quote.choose': {
        actions: [
          { type: 'takeQuote', params: ({ event }) => event.message },
          'store',
          'askForFocus',
        ],
      },
      'quote.remove': { actions: [{ type: 'takeQuote', params: null }, 'store'] },
      'draft.change': {
        target: '.checking',
        actions: [{ type: 'takeDraft', params: ({ event }) => event }, 'store'],
      },
    },
    states: {
      checking: {
        always: [
          { guard: 'isHeldReady', actions: ['handOver', 'store'] },
          { guard: 'isBlank', target: 'empty' },
          { guard: 'isTooLong', target: 'tooLong' },
          { guard: 'lacksConsent', target: 'awaitingConsent' },
          { guard: 'isUploading', target: 'awaitingFiles' },
          { target: 'drafting' },
        ],
      },
      empty: {},
      drafting: {
        on: { 'draft.submit': { target: 'empty', actions: ['hold', 'handOver', 'store'] } },
      },
      awaitingFiles: { on: { 'draft.submit': { target: 'empty', actions: 'hold' } } },
      awaitingConsent: { on: { 'draft.submit': { actions: 'missConsent' } } },
      tooLong: {},
    },
  });

export type ComposerRef = ActorRefFrom<ReturnType<typeof createComposerMachine>>;
