import { assertEvent, enqueueActions, sendTo, setup, type ActorRefFrom } from 'xstate';
import { isPhoneOrEmpty } from '../../../../contract/phone';
import type { Chat, ChatDetails } from '../../../model/chat';
import {
  createDeleteConfirmationMachine,
  type DeleteReport,
} from '../../../model/delete-confirmation.machine';
import { changesOf, createEditorMachine, type EditorReport } from '../../../model/editor.machine';
import type { Parent } from '../../../../browser/parent';
import type { CustomerFields } from '../../../model/ports/chats';
import { required, type Ports } from '../../../model/ports/ports';
import { erasedToast } from './customer.text';

export type CustomerCardReport =
  { type: 'chat.updated'; chat: Chat } | { type: 'chat.erased'; chatId: string };

/** As typed: the tags are one line, parted by commas. */
type Typed = Record<keyof CustomerFields, string>;

interface Context {
  parent: Parent<CustomerCardReport>;
  chatId: string;
}

type Event = { type: 'card.open'; chat: ChatDetails } | EditorReport<Chat | null> | DeleteReport;

const typedOf = ({ name = '', phone, tags, note = '' }: ChatDetails): Typed => ({
  name,
  phone: phone ?? '',
  tags: tags?.join(', ') ?? '',
  note,
});

const parse = ({ name, phone, tags, note }: Partial<Typed>): Partial<CustomerFields> => ({
  ...(name !== undefined && { name: name.trim() }),
  ...(phone !== undefined && { phone: phone.trim() }),
  ...(note !== undefined && { note: note.trim() }),
  ...(tags !== undefined && {
    tags: [...new Set(tags.split(',').flatMap((tag) => tag.trim() || []))],
  }),
});

/** Edits a customer's card, or erases their chat. It has no way to send a message. */
export const createCustomerCardMachine = (ports: Pick<Ports, 'chats' | 'extended' | 'notify'>) =>
  setup({
    types: {
      input: {} as Context,
      context: {} as Context,
      events: {} as Event,
      children: {} as { editor: 'editor'; deleteConfirmation: 'deleteConfirmation' },
    },
    actors: {
      editor: createEditorMachine<Typed, Chat | null>(ports, {
        isValid: ({ name, phone }) => name.trim() !== '' && isPhoneOrEmpty(phone),
        async save(edit, signal) {
          const changes = parse(changesOf(edit));
          if (Object.keys(changes).length === 0) return { kind: 'saved', saved: null };
          const saved = await required(ports.extended).team.edit(edit.id, changes, edit.version);
          if (saved) return { kind: 'saved', saved };
          const theirs = await ports.chats.details(edit.id, signal);
          return { kind: 'stale', theirs: typedOf(theirs), version: theirs.version ?? 0 };
        },
      }),
      deleteConfirmation: createDeleteConfirmationMachine(
        ports,
        (chatId) => required(ports.extended).team.erase(chatId),
        erasedToast,
      ),
    },
    guards: { serverKeepsCards: () => ports.extended !== undefined },
    actions: {
      reportChat: enqueueActions(({ context, enqueue }, chat: Chat | null) => {
        if (chat) enqueue.sendTo(context.parent, { type: 'chat.updated', chat });
      }),
      reportErasure: sendTo(
        ({ context }) => context.parent,
        ({ context: { chatId } }): CustomerCardReport => ({ type: 'chat.erased', chatId }),
      ),
    },
  }).createMachine({
    id: 'customerCard',
    context: ({ input }) => input,
    initial: 'closed',
    states: {
      closed: { on: { 'card.open': { guard: 'serverKeepsCards', target: 'open' } } },
      open: {
        invoke: [
          {
            id: 'editor',
            src: 'editor',
            input: ({ context, event, self }) => {
              assertEvent(event, 'card.open');
              const { version = null } = event.chat;
              return { parent: self, id: context.chatId, version, fields: typedOf(event.chat) };
            },
          },
          {
            id: 'deleteConfirmation',
            src: 'deleteConfirmation',
            input: ({ self }) => ({ parent: self }),
          },
        ],
        on: {
          'editor.saved': {
            target: 'closed',
            actions: { type: 'reportChat', params: ({ event }) => event.saved },
          },
          'editor.discarded': 'closed',
          'delete.done': { target: 'closed', actions: 'reportErasure' },
        },
      },
    },
  });

export type CustomerCardRef = ActorRefFrom<ReturnType<typeof createCustomerCardMachine>>;
