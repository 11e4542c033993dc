import { assign, enqueueActions, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Parent } from '../../../../browser/parent';
import { MAX_ORDER_ITEMS } from '../../../../contract/order-rules';
import { withEvent, withOutput } from '../../../model/actors';
import {
  createDeleteConfirmationMachine,
  type DeleteReport,
} from '../../../model/delete-confirmation.machine';
import {
  createEditorMachine,
  type Edit,
  type EditorRef,
  type EditorReport,
} from '../../../model/editor.machine';
import type { Page } from '../../../model/paged-list';
import type { Order, OrderEdit, OrdersPort, ToldOrder } from '../../../model/ports/orders';
import type { Ports } from '../../../model/ports/ports';
import type { ProductsPort } from '../../../model/ports/products';
import { formText as text } from '../orders.text';
import { keep, readKept, type Place } from './kept-order';
import { additionsTo, draftOf, idOfNew, orderForm, type OrderDraft } from './order-draft';
import { createPickerMachine, type PickerReport } from './picker.machine';

export type InOrders = Pick<Ports, 'drafts' | 'extended' | 'notify' | 'newId' | 'router'> & {
  orders: OrdersPort;
  products: ProductsPort;
};

export type OrderReport = { type: 'order.saved'; order: Order } | { type: 'orders.outdated' };

interface Context {
  parent: Parent<OrderReport>;
  place: Place;
  /** What an earlier page had left half written. */
  resumed: Edit<OrderDraft> | null;
  /** Without an id it is a new one, and this is what its form begins with. */
  order: Partial<Order>;
  history: Page<OrderEdit>;
}

type Event =
  | { type: 'form.open'; order: Partial<Order> }
  | { type: 'history.more' | 'form.filled' }
  | PickerReport
  | DeleteReport
  | EditorReport<Order>;

const NO_HISTORY = { items: [], next: null };

/**
 * One order's form, with the catalogue's search and who changed what. What is typed stays stored
 * until the form is closed. It tells its list of a save.
 */
export const createOrderFormMachine = (ports: InOrders) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent' | 'place'>,
      context: {} as Context,
      events: {} as Event,
      children: {} as { editor: 'editor'; picker: 'picker'; erasure: 'erasure' },
    },
    actors: {
      editor: createEditorMachine(ports, orderForm(ports.orders)),
      picker: createPickerMachine(ports),
      erasure: createDeleteConfirmationMachine(ports, (id) => ports.orders.eraseCustomer(id), {
        tone: 'positive',
        title: text.erased,
      }),
      readFromChat: fromPromise<ToldOrder, string>(({ input, signal }) =>
        ports.orders.readFromChat(input, signal),
      ),
      readHistory: fromPromise<Page<OrderEdit>, Context>(({ input, signal }) =>
        ports.orders.history(input.order.id ?? '', input.history.next, signal),
      ),
    },
    guards: {
      isResumed: ({ context }) => context.resumed !== null,
      isNew: ({ context }) => context.order.id === undefined,
      isBlankForChat: ({ context: { order, resumed } }) =>
        order.id === undefined && Boolean(order.chatId) && resumed === null,
      hasOlderEdits: ({ context }) => context.history.next !== null,
    },
    actions: {
      takeOrder: assign((_, { order }: Pick<Context, 'order'>) => ({ order, history: NO_HISTORY })),
      takeHistory: assign(({ context }, { items, next }: Page<OrderEdit>) => ({
        history: { items: [...context.history.items, ...items], next },
      })),
      keepDraft: ({ context: { place, order } }, edit: Edit<OrderDraft>) =>
        keep(ports.drafts, place, order, edit),
      forgetDraft: enqueueActions(({ context: { place, order }, enqueue }) => {
        enqueue(() => keep(ports.drafts, place, order));
        enqueue.assign({ resumed: null });
      }),
      addLine: enqueueActions(({ enqueue, self }, { line }: PickerReport) => {
        const editor = self.getSnapshot().children.editor as EditorRef<OrderDraft, Order>;
        const items = [...editor.getSnapshot().context.fields.items, line];
        if (items.length > MAX_ORDER_ITEMS) return;
        enqueue.sendTo(editor, { type: 'draft.change', fields: { items } });
      }),
      fillIn: enqueueActions(({ enqueue, self }, told: ToldOrder) => {
        const editor = self.getSnapshot().children.editor as EditorRef<OrderDraft, Order>;
        const fields = additionsTo(editor.getSnapshot().context, told);
        const change = { type: 'draft.change', fields } as const;
        if (Object.keys(fields).length === 0 || !editor.getSnapshot().can(change)) return;
        enqueue.sendTo(editor, change);
        enqueue.raise({ type: 'form.filled' });
      }),
      reportSave: enqueueActions(({ context, enqueue }, { saved: order }: { saved: Order }) => {
        enqueue.sendTo(context.parent, { type: 'order.saved', order });
        enqueue(() => ports.notify({ tone: 'positive', title: text.saved(order.number) }));
      }),
      reportErasure: sendTo(({ context }) => context.parent, { type: 'orders.outdated' }),
    },
  }).createMachine({
    id: 'orderForm',
    context: ({ input }) => {
      const kept = readKept(ports.drafts, input.place);
      return {
        ...input,
        order: kept?.order ?? {},
        resumed: kept?.edit ?? null,
        history: NO_HISTORY,
      };
    },
    initial: 'closed',
    states: {
      closed: {
        always: { guard: 'isResumed', target: 'open' },
        on: { 'form.open': { target: 'open', actions: withEvent('takeOrder') } },
      },
      open: {
        exit: 'forgetDraft',
        invoke: [
          {
            id: 'editor',
            src: 'editor',
            input: ({ context: { order, resumed }, self }) => ({
              parent: self,
              ...(resumed ?? {
                id: order.id ?? idOfNew(ports.newId()),
                version: order.version ?? null,
                fields: draftOf(order),
              }),
            }),
            onSnapshot: {
              actions: { type: 'keepDraft', params: ({ event }) => event.snapshot.context },
            },
          },
          { id: 'picker', src: 'picker', input: ({ self }) => ({ parent: self }) },
          { id: 'erasure', src: 'erasure', input: ({ self }) => ({ parent: self }) },
        ],
        on: {
          'line.picked': { actions: withEvent('addLine') },
          'editor.saved': { target: 'closed', actions: withEvent('reportSave') },
          'editor.discarded': 'closed',
          'delete.done': { target: 'closed', actions: 'reportErasure' },
        },
        initial: 'opening',
        states: {
          opening: {
            always: [
              { guard: 'isBlankForChat', target: 'readingChat' },
              { guard: 'isNew', target: 'new' },
              { target: 'readingHistory' },
            ],
          },
          // The form can be typed in meanwhile, and does without the reply.
          readingChat: {
            invoke: {
              id: 'readFromChat',
              src: 'readFromChat',
              input: ({ context }) => context.order.chatId ?? '',
              onDone: { target: 'new', actions: withOutput('fillIn') },
              onError: 'new',
            },
          },
          new: { on: { 'form.filled': 'filledFromChat' } },
          filledFromChat: {},
          readingHistory: {
            invoke: {
              id: 'readHistory',
              src: 'readHistory',
              input: ({ context }) => context,
              onDone: { target: 'withHistory', actions: withOutput('takeHistory') },
              onError: 'historyFailed',
            },
          },
          withHistory: {
            on: { 'history.more': { guard: 'hasOlderEdits', target: 'readingHistory' } },
          },
          historyFailed: { on: { 'history.more': 'readingHistory' } },
        },
      },
    },
  });

export type OrderFormRef = ActorRefFrom<ReturnType<typeof createOrderFormMachine>>;
