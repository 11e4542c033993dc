import { assign, fromPromise, sendTo, setup, type ActorRefFrom } from 'xstate';
import type { Chat, ChatDetails } from '../../../model/chat';
import { failureOf, type Failure } from '../../../model/failure';
import type { Parent } from '../../../model/parent';
import type { CustomerFields } from '../../../model/ports/chats';
import { required, type Ports } from '../../../model/ports/ports';
import { erasedToast } from './customer.text';

export type CustomerCardPorts = Pick<Ports, 'extended' | 'notify'>;

export type CustomerCardReport =
  { type: 'chat.updated'; chat: Chat } | { type: 'chat.erased'; chatId: string };

/** As typed: the tags are one line, parted by commas. */
type Form = Record<keyof CustomerFields, string>;

interface Context {
  parent: Parent<CustomerCardReport>;
  chatId: string;
  opened: Form;
  form: Form;
  failure: Failure | null;
}

type Event =
  | { type: 'card.open'; chat: ChatDetails }
  | { type: 'card.change'; fields: Partial<Form> }
  | { type: 'card.save' }
  | { type: 'card.close' }
  | { type: 'erase.request' }
  | { type: 'erase.confirm' }
  | { type: 'erase.cancel' };

const formOf = ({ name = '', tags, note = '' }: ChatDetails): Form => ({
  name,
  tags: tags?.join(', ') ?? '',
  note,
});

/** Only what was changed is sent, so a colleague's edit of another field stays. */
const changesOf = ({ opened, form }: Context): Partial<CustomerFields> => ({
  ...(form.name !== opened.name && { name: form.name.trim() }),
  ...(form.note !== opened.note && { note: form.note.trim() }),
  ...(form.tags !== opened.tags && {
    tags: [...new Set(form.tags.split(',').flatMap((tag) => tag.trim() || []))],
  }),
});

/** Edits a customer's name, tags and note, or erases their chat. It has no way to send a message. */
export const createCustomerCardMachine = ({ extended, notify }: CustomerCardPorts) =>
  setup({
    types: {
      input: {} as Pick<Context, 'parent' | 'chatId'>,
      context: {} as Context,
      events: {} as Event,
    },
    actors: {
      saveCard: fromPromise<Chat, Context>(({ input }) =>
        required(extended).desk.edit(input.chatId, changesOf(input)),
      ),
      // The push about the deletion stops this actor before the reply comes, so the toast is here.
      eraseChat: fromPromise<void, string>(async ({ input }) => {
        await required(extended).desk.erase(input);
        notify(erasedToast);
      }),
    },
    guards: {
      serverKeepsCards: () => extended !== undefined,
      isUnchanged: ({ context }) => Object.keys(changesOf(context)).length === 0,
      hasName: ({ context }) => context.form.name.trim() !== '',
    },
    actions: {
      fill: assign((_, chat: ChatDetails) => ({
        opened: formOf(chat),
        form: formOf(chat),
        failure: null,
      })),
      change: assign({
        form: ({ context }, fields: Partial<Form>) => ({ ...context.form, ...fields }),
      }),
      keepFailure: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
      forgetFailure: assign({ failure: null }),
      report: sendTo(
        ({ context }) => context.parent,
        (_, report: CustomerCardReport) => report,
      ),
    },
  }).createMachine({
    id: 'customerCard',
    context: ({ input }) => ({ ...input, opened: formOf({}), form: formOf({}), failure: null }),
    initial: 'closed',
    states: {
      closed: {
        on: {
          'card.open': {
            guard: 'serverKeepsCards',
            target: 'editing',
            actions: { type: 'fill', params: ({ event }) => event.chat },
          },
        },
      },
      editing: {
        on: {
          'card.change': { actions: { type: 'change', params: ({ event }) => event.fields } },
          'card.save': [
            { guard: 'isUnchanged', target: 'closed' },
            { guard: 'hasName', target: 'saving' },
          ],
          'card.close': 'closed',
          'erase.request': { target: 'confirmingErasure', actions: 'forgetFailure' },
        },
      },
      saving: {
        invoke: {
          id: 'saveCard',
          src: 'saveCard',
          input: ({ context }) => context,
          onDone: {
            target: 'closed',
            actions: {
              type: 'report',
              params: ({ event }) => ({ type: 'chat.updated', chat: event.output }),
            },
          },
          onError: {
            target: 'editing',
            actions: { type: 'keepFailure', params: ({ event }) => event },
          },
        },
      },
      confirmingErasure: {
        tags: 'erasure',
        on: {
          'erase.confirm': 'erasing',
          'erase.cancel': { target: 'editing', actions: 'forgetFailure' },
        },
      },
      erasing: {
        tags: 'erasure',
        invoke: {
          id: 'eraseChat',
          src: 'eraseChat',
          input: ({ context }) => context.chatId,
          onDone: {
            target: 'closed',
            actions: {
              type: 'report',
              params: ({ context }) => ({ type: 'chat.erased', chatId: context.chatId }),
            },
          },
          onError: {
            target: 'confirmingErasure',
            actions: { type: 'keepFailure', params: ({ event }) => event },
          },
        },
      },
    },
  });

export type CustomerCardRef = ActorRefFrom<ReturnType<typeof createCustomerCardMachine>>;
