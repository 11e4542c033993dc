import { assign, fromCallback, fromPromise, setup } from 'xstate';
import type { RecordDraftRequest } from '../../../../contract/guide-requests';
import { isSame, type EditorRef } from '../../../model/editor.machine';
import type { KnowledgeRecord } from '../../../model/guide';
import type { InsightsPort } from '../../../model/ports/guide';
import type { RecordDraft } from './record-draft';

export type RecordEditorRef = EditorRef<RecordDraft, KnowledgeRecord>;

interface Context {
  editor: RecordEditorRef;
  suggest: InsightsPort['suggestReplaced'];
  asked: RecordDraftRequest;
  suggested: readonly string[];
  /** The search for an entry that was not suggested, and those taken from it. */
  query: string;
  added: readonly string[];
}

type Event =
  | { type: 'draft.changed' }
  | { type: 'suggestions.retry' }
  | { type: 'query.change'; query: string }
  | { type: 'entry.add'; id: string };

function draftIn(editor: RecordEditorRef): RecordDraftRequest {
  const { id, fields } = editor.getSnapshot().context;
  return { id, title: fields.title, content: fields.content };
}

/** What a dated record's editor offers to replace. It follows the typing, and changes no draft. */
export const suggestionsMachine = setup({
  types: {
    input: {} as Pick<Context, 'editor' | 'suggest'>,
    context: {} as Context,
    events: {} as Event,
  },
  actors: {
    followDraft: fromCallback<Event, RecordEditorRef>(
      ({ input, sendBack }) =>
        input.subscribe(() => sendBack({ type: 'draft.changed' })).unsubscribe,
    ),
    suggest: fromPromise<readonly string[], Context>(({ input, signal }) =>
      input.suggest(input.asked, signal),
    ),
  },
  guards: { isTextNew: ({ context }) => !isSame(context.asked, draftIn(context.editor)) },
  delays: { typingPause: 400 },
  actions: {
    takeText: assign({ asked: ({ context }) => draftIn(context.editor) }),
    takeSuggested: assign((_, suggested: readonly string[]) => ({ suggested })),
    takeQuery: assign((_, { query }: { query: string }) => ({ query })),
    listEntry: assign(({ context }, id: string) => ({ added: [...context.added, id], query: '' })),
  },
}).createMachine({
  id: 'suggestions',
  context: ({ input }) => ({
    ...input,
    asked: draftIn(input.editor),
    suggested: [],
    query: '',
    added: [],
  }),
  invoke: { id: 'followDraft', src: 'followDraft', input: ({ context }) => context.editor },
  on: {
    'draft.changed': { guard: 'isTextNew', target: '.outdated', actions: 'takeText' },
    'query.change': { actions: { type: 'takeQuery', params: ({ event }) => event } },
    'entry.add': { actions: { type: 'listEntry', params: ({ event }) => event.id } },
  },
  initial: 'loading',
  states: {
    loading: {
      invoke: {
        id: 'suggest',
        src: 'suggest',
        input: ({ context }) => context,
        onDone: {
          target: 'loaded',
          actions: { type: 'takeSuggested', params: ({ event }) => event.output },
        },
        onError: 'failed',
      },
    },
    loaded: {},
    outdated: { after: { typingPause: 'loading' } },
    failed: { on: { 'suggestions.retry': 'loading' } },
  },
});
