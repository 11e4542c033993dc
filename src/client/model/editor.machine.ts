import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import { failureOf, type Failure } from './failure';
import type { Parent } from '../../browser/parent';
import type { Ports } from './ports/ports';

export interface Edit<Fields> {
  id: string;
  /** The version that a save replaces. Null for what is new, was deleted or has no versions. */
  version: number | null;
  /** The fields as they are in that version. */
  opened: Fields;
  fields: Fields;
}

export type SaveResult<Fields, Saved> =
  | { kind: 'saved'; saved: Saved }
  /** Someone saved a newer version first. */
  | { kind: 'stale'; theirs: Fields; version: number }
  /** Someone deleted what is being edited. */
  | { kind: 'gone' };

/** All that tells one form from another. */
export interface Form<Fields, Saved> {
  isValid(fields: Fields): boolean;
  /** Rejects with a `RequestError`. */
  save(edit: Edit<Fields>, signal: AbortSignal): Promise<SaveResult<Fields, Saved>>;
}

export type EditorReport<Saved> =
  | { type: 'editor.saved'; saved: Saved }
  | { type: 'editor.conflicted' }
  | { type: 'editor.discarded' };

/** A field that both the operator and a colleague have changed, each in their own way. */
export interface Clash<Fields> {
  name: keyof Fields;
  mine: Fields[keyof Fields];
  theirs: Fields[keyof Fields];
}

interface Context<Fields, Saved> extends Edit<Fields> {
  parent: Parent<EditorReport<Saved>>;
  failure: Failure | null;
  clashes: readonly Clash<Fields>[];
  asksBeforeLoss: boolean;
}

type Event<Fields> =
  | { type: 'draft.change'; fields: Partial<Fields> }
  | { type: 'draft.save' }
  /** «Отмена», or a yes to the question. */
  | { type: 'draft.discard' }
  /** Escape, which may be a slip. */
  | { type: 'draft.dismiss' }
  | { type: 'draft.keep' };

export const isSame = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

/** The fields that the operator has changed. */
export const changesOf = <Fields extends object>({ opened, fields }: Edit<Fields>) =>
  Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => !isSame(value, opened[name as keyof Fields])),
  ) as Partial<Fields>;

/** Whether closing the form, or the page, should ask first. */
export const hasWorkToLose = <Fields extends object>(
  edit: Edit<Fields> & { asksBeforeLoss: boolean },
): boolean => edit.asksBeforeLoss && Object.keys(changesOf(edit)).length > 0;

/** The same changes, made to a colleague's newer version. */
function moveOnto<Fields extends object>(theirs: Fields, edit: Edit<Fields>) {
  const fields = { ...edit.fields };
  const clashes: Clash<Fields>[] = [];
  for (const name of Object.keys(fields) as (keyof Fields)[]) {
    const [mine, opened] = [fields[name], edit.opened[name]];
    if (isSame(mine, opened)) fields[name] = theirs[name];
    else if (!isSame(theirs[name], opened) && !isSame(theirs[name], mine)) {
      clashes.push({ name, mine, theirs: theirs[name] });
    }
  }
  return { opened: theirs, fields, clashes };
}

/**
 * Any form, for as long as it is open. It owns the draft, which survives every failed save, and
 * tells the actor that invoked it how the edit ended. A colleague's changes to other fields are
 * kept, and a clash waits for the operator's choice. In Extended, Escape asks before it discards.
 */
export const createEditorMachine = <Fields extends object, Saved>(
  { extended }: Pick<Ports, 'extended'>,
  form: Form<Fields, Saved>,
) =>
  setup({
    types: {
      input: {} as Pick<Context<Fields, Saved>, 'parent' | 'id' | 'version' | 'fields'> & {
        /** For an edit that was begun earlier. */
        opened?: Fields;
      },
      context: {} as Context<Fields, Saved>,
      events: {} as Event<Fields>,
    },
    actors: {
      save: fromPromise<SaveResult<Fields, Saved>, Edit<Fields>>(({ input, signal }) =>
        form.save(input, signal),
      ),
    },
    guards: {
      isValid: ({ context }) => form.isValid(context.fields),
      mustAsk: ({ context }) => hasWorkToLose(context),
      mergesCleanly: ({ context }, result: SaveResult<Fields, Saved>) =>
        result.kind === 'stale' &&
        result.version !== context.version &&
        moveOnto(result.theirs, context).clashes.length === 0,
      isStale: (_, { kind }: SaveResult<Fields, Saved>) => kind === 'stale',
      isGone: (_, { kind }: SaveResult<Fields, Saved>) => kind === 'gone',
    },
    actions: {
      changeDraft: assign({
        fields: ({ context }, fields: Partial<Fields>) => ({ ...context.fields, ...fields }),
      }),
      takeConflict: assign(({ context }, result: SaveResult<Fields, Saved>) =>
        result.kind === 'stale'
          ? { ...moveOnto(result.theirs, context), version: result.version }
          : { version: null },
      ),
      takeFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      forgetLastSave: assign({ failure: null, clashes: [] }),
      reportSave: sendTo(
        ({ context }) => context.parent,
        (_, result: SaveResult<Fields, Saved>): EditorReport<Saved> =>
          result.kind === 'saved'
            ? { type: 'editor.saved', saved: result.saved }
            : { type: 'editor.conflicted' },
      ),
      reportDiscard: sendTo(({ context }) => context.parent, { type: 'editor.discarded' }),
    },
  }).createMachine({
    id: 'editor',
    context: ({ input }) => ({
      ...input,
      opened: input.opened ?? input.fields,
      failure: null,
      clashes: [],
      asksBeforeLoss: extended !== undefined,
    }),
    initial: 'editing',
    states: {
      editing: {
        on: { 'draft.discard': 'discarded' },
        type: 'parallel',
        states: {
          draft: {
            initial: 'changing',
            states: {
              changing: {
                on: {
                  'draft.change': {
                    actions: { type: 'changeDraft', params: ({ event }) => event.fields },
                  },
                  'draft.save': { guard: 'isValid', target: '#editor.saving' },
                  'draft.dismiss': [
                    { guard: 'mustAsk', target: 'confirmingDiscard' },
                    { target: '#editor.discarded' },
                  ],
                },
              },
              confirmingDiscard: { on: { 'draft.keep': 'changing' } },
            },
          },
          lastSave: { initial: 'none', states: { none: {}, failed: {}, stale: {}, gone: {} } },
        },
      },
      saving: {
        entry: 'forgetLastSave',
        invoke: {
          id: 'save',
          src: 'save',
          input: ({ context }) => context,
          onDone: [
            {
              guard: { type: 'mergesCleanly', params: ({ event }) => event.output },
              target: 'saving',
              reenter: true,
              actions: { type: 'takeConflict', params: ({ event }) => event.output },
            },
            {
              guard: { type: 'isStale', params: ({ event }) => event.output },
              target: 'editing.lastSave.stale',
              actions: [
                { type: 'takeConflict', params: ({ event }) => event.output },
                { type: 'reportSave', params: ({ event }) => event.output },
              ],
            },
            {
              guard: { type: 'isGone', params: ({ event }) => event.output },
              target: 'editing.lastSave.gone',
              actions: [
                { type: 'takeConflict', params: ({ event }) => event.output },
                { type: 'reportSave', params: ({ event }) => event.output },
              ],
            },
            {
              target: 'saved',
              actions: { type: 'reportSave', params: ({ event }) => event.output },
            },
          ],
          onError: {
            target: 'editing.lastSave.failed',
            actions: { type: 'takeFailure', params: ({ event }) => event },
          },
        },
      },
      saved: { type: 'final' },
      discarded: { type: 'final', entry: 'reportDiscard' },
    },
  });

export type EditorRef<Fields extends object, Saved> = ActorRefFrom<
  ReturnType<typeof createEditorMachine<Fields, Saved>>
>;
