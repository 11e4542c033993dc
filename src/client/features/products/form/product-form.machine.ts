import {
  assertEvent,
  assign,
  enqueueActions,
  fromPromise,
  sendTo,
  setup,
  type ActorRefFrom,
} from 'xstate';
import type { Parent } from '../../../../browser/parent';
import { withEvent } from '../../../model/actors';
import type { Attachment } from '../../../model/attachment';
import {
  changesOf,
  createEditorMachine,
  type EditorRef,
  type EditorReport,
} from '../../../model/editor.machine';
import { failureOf, type Failure } from '../../../model/failure';
import type { Ports } from '../../../model/ports/ports';
import type { Product, ProductsPort } from '../../../model/ports/products';
import { formText as text } from '../products.text';
import { draftOf, productForm, type CellName, type ProductDraft } from './product-form';

export type InProducts = Pick<Ports, 'extended' | 'notify' | 'newId' | 'router'> & {
  products: ProductsPort;
};

export type FormReport = { type: 'product.added' | 'product.saved'; product: Product };

/** Without a product it is a new one, and without a cell the whole form. */
interface Target {
  product?: Product;
  cell?: CellName;
  category?: string;
}

interface Context {
  parent: Parent<FormReport>;
  target: Target;
  /** What was pressed while a cell was being saved. */
  next: Target | null;
  photoFailure: Failure | null;
}

type Event =
  | ({ type: 'form.open' } & Target)
  /** Enter, or the focus has left the cell. */
  | { type: 'cell.commit' }
  /** Its row has left the list. */
  | { type: 'cell.hide' }
  | { type: 'photo.choose'; file: Blob }
  | EditorReport<Product>;

/**
 * One product's edit, in a cell of the table or in the dialog. Both are the same editor, so a cell
 * that clashes with a colleague's change, or loses its row, goes on in the dialog with its text.
 */
export const createProductFormMachine = (ports: InProducts) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent'>,
      context: {} as Context,
      events: {} as Event,
      children: {} as { editor: 'editor' },
    },
    actors: {
      editor: createEditorMachine(ports, productForm(ports.products)),
      upload: fromPromise<Attachment, Blob>(({ input, signal }) =>
        ports.products.uploadPhoto(input, signal),
      ),
    },
    guards: {
      isCell: ({ context }) => context.target.cell !== undefined,
      hasNext: ({ context }) => context.next !== null,
    },
    actions: {
      aim: assign((_, target: Target) => ({ target, next: null, photoFailure: null })),
      queue: assign((_, next: Target | null) => ({ next })),
      commit: enqueueActions(({ enqueue, self }) => {
        const editor = self.getSnapshot().children.editor as EditorRef<ProductDraft, Product>;
        const isChanged = Object.keys(changesOf(editor.getSnapshot().context)).length > 0;
        enqueue.sendTo(editor, { type: isChanged ? 'draft.save' : 'draft.discard' });
      }),
      changeDraft: sendTo('editor', (_, fields: Partial<ProductDraft>) => ({
        type: 'draft.change',
        fields,
      })),
      reportSave: enqueueActions(
        ({ context: { parent, target, next }, enqueue }, { saved }: { saved: Product }) => {
          const isNew = saved.id !== target.product?.id;
          enqueue.sendTo(parent, {
            type: isNew ? 'product.added' : 'product.saved',
            product: saved,
          });
          if (next?.product?.id === saved.id) enqueue.assign({ next: { ...next, product: saved } });
          if (target.cell) return;
          enqueue(() => ports.notify({ tone: 'positive', title: isNew ? text.added : text.saved }));
        },
      ),
    },
  }).createMachine({
    id: 'productForm',
    context: ({ input }) => ({ ...input, target: {}, next: null, photoFailure: null }),
    initial: 'closed',
    states: {
      closed: {
        always: {
          guard: 'hasNext',
          target: 'open',
          actions: { type: 'aim', params: ({ context }) => context.next ?? {} },
        },
        on: { 'form.open': { target: 'open', actions: withEvent('aim') } },
      },
      open: {
        invoke: {
          id: 'editor',
          src: 'editor',
          input: ({ context: { target }, self }) => ({
            parent: self,
            id: target.product?.id ?? ports.newId(),
            version: target.product?.version ?? null,
            fields: draftOf(target.product, target.category),
          }),
        },
        on: {
          'editor.saved': { target: 'closed', actions: withEvent('reportSave') },
          'editor.discarded': 'closed',
        },
        initial: 'opening',
        states: {
          opening: { always: [{ guard: 'isCell', target: 'inCell' }, { target: 'inDialog' }] },
          inCell: {
            on: {
              'cell.commit': { actions: 'commit' },
              'form.open': { actions: [withEvent('queue'), 'commit'] },
              'cell.hide': { target: 'inDialog', actions: { type: 'queue', params: null } },
              'editor.conflicted': { target: 'inDialog', actions: { type: 'queue', params: null } },
            },
          },
          inDialog: {
            on: { 'photo.choose': '.uploading' },
            initial: 'idle',
            states: {
              idle: {},
              uploading: {
                entry: [
                  assign({ photoFailure: null }),
                  { type: 'changeDraft', params: { isUploading: true } },
                ],
                invoke: {
                  id: 'upload',
                  src: 'upload',
                  input: ({ event }) => {
                    assertEvent(event, 'photo.choose');
                    return event.file;
                  },
                  onDone: {
                    target: 'idle',
                    actions: {
                      type: 'changeDraft',
                      params: ({ event: { output } }) => ({
                        isUploading: false,
                        photo: { id: output.id, thumbnailUrl: output.image?.thumbnailUrl ?? '' },
                      }),
                    },
                  },
                  onError: {
                    target: 'idle',
                    actions: [
                      assign({ photoFailure: ({ event }) => failureOf(event.error) }),
                      { type: 'changeDraft', params: { isUploading: false } },
                    ],
                  },
                },
              },
            },
          },
        },
      },
    },
  });

export type ProductFormRef = ActorRefFrom<ReturnType<typeof createProductFormMachine>>;
