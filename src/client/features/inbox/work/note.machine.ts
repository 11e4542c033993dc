import { and, assign, fromPromise, not, sendTo, setup, type ActorRefFrom } from 'xstate';
import { MAX_NOTE_LENGTH } from '../../../../contract/limits';
import { only, subscription, withEvent, withOutput } from '../../../model/actors';
import { failureOf, isFinal, type Failure } from '../../../model/failure';
import type { Live } from '../../../model/live';
import type { Message, NoteDraft } from '../../../model/message';
import type { PagingRef } from '../../../model/paging.machine';
import type { Ports } from '../../../model/ports/ports';
import type { TeamworkPort } from '../../../model/ports/teamwork';
import type { ComposerRef } from '../composer/composer.machine';

export type NotePorts = Pick<Ports, 'drafts' | 'writers' | 'newId'> & { teamwork: TeamworkPort };

export interface NoteInput {
  chatId: string;
  live: Live | null;
  messages: PagingRef<Message>;
  composer: ComposerRef;
}

interface Context extends NoteInput {
  draft: NoteDraft;
  failure: Failure | null;
}

type Event =
  | { type: 'mode.note' | 'mode.reply' | 'note.submit' }
  | { type: 'note.change'; content: string }
  | { type: 'draft.inserted' | 'live.restored' };

const EMPTY: NoteDraft = { content: '' };

/**
 * Owns one chat's note while it is written, and says whether it or the reply has the composer's
 * place. The two share no text, storage or request. A note stays stored until the server has it.
 */
export const createNoteMachine = ({ teamwork, drafts, writers, newId }: NotePorts) =>
  setup({
    types: { input: {} as NoteInput, context: {} as Context, events: {} as Event },
    actors: {
      subscription,
      save: fromPromise<Message, Context>(({ input }) =>
        teamwork.addNote(input.chatId, input.draft, writers.current()),
      ),
    },
    delays: { retryPause: 10_000 },
    guards: {
      hasText: ({ context }) => context.draft.content.trim() !== '',
      isTooLong: ({ context }) => context.draft.content.length > MAX_NOTE_LENGTH,
      wasSubmitted: ({ context }) => context.draft.clientId !== undefined,
      mayPass: ({ context }) => context.failure !== null && !isFinal(context.failure),
    },
    actions: {
      // Under its old id, a changed note would be taken for a repeat and the change lost.
      setText: assign((_, { content }: NoteDraft) => ({ draft: { content } })),
      giveId: assign({ draft: ({ context }) => ({ ...context.draft, clientId: newId() }) }),
      store: ({ context: { chatId, draft } }) =>
        drafts.writeNote(chatId, draft.content ? draft : null),
      showSaved: sendTo(
        ({ context }) => context.messages,
        (_, put: Message) => ({ type: 'list.changed', changes: [{ put }] }),
      ),
      keepFailure: assign((_, { error }: { error: unknown }) => ({ failure: failureOf(error) })),
    },
  }).createMachine({
    id: 'note',
    context: ({ input }) => ({
      ...input,
      draft: drafts.readNote(input.chatId) ?? EMPTY,
      failure: null,
    }),
    invoke: {
      id: 'news',
      src: 'subscription',
      input: ({ context }) => [only(context.live, 'live.restored'), context.composer],
    },
    type: 'parallel',
    states: {
      // Saving does not leave `note`, or a second note typed straight after would go as a reply.
      mode: {
        initial: 'restoring',
        states: {
          restoring: { always: [{ guard: 'hasText', target: 'note' }, 'reply'] },
          reply: { on: { 'mode.note': 'note' } },
          note: { on: { 'mode.reply': 'reply', 'draft.inserted': 'reply' } },
        },
      },
      draft: {
        initial: 'editing',
        states: {
          editing: {
            always: { guard: 'wasSubmitted', target: 'saving' },
            on: {
              'note.change': { actions: [withEvent('setText'), 'store'] },
              'note.submit': {
                guard: and(['hasText', not('isTooLong')]),
                actions: ['giveId', 'store'],
              },
            },
          },
          saving: {
            invoke: {
              id: 'save',
              src: 'save',
              input: ({ context }) => context,
              onDone: {
                target: 'editing',
                actions: [withOutput('showSaved'), { type: 'setText', params: EMPTY }, 'store'],
              },
              onError: { target: 'failed', actions: withEvent('keepFailure') },
            },
          },
          failed: {
            after: { retryPause: { guard: 'mayPass', target: 'saving' } },
            on: {
              'note.submit': 'saving',
              'live.restored': { guard: 'mayPass', target: 'saving' },
              'note.change': { target: 'editing', actions: [withEvent('setText'), 'store'] },
            },
          },
        },
      },
    },
  });

export type NoteRef = ActorRefFrom<ReturnType<typeof createNoteMachine>>;
