import { z } from 'zod';
import type { IncomingAttachment, Sender, Update } from '../messenger';
import { attachmentOf } from './attachments';

const words = z.string().optional().catch(undefined);

const privateMessage = z.looseObject({
  message_id: z.number(),
  date: z.number(),
  edit_date: z.number().optional(),
  chat: z.object({
    id: z.number(),
    type: z.literal('private'),
    first_name: words,
    last_name: words,
    username: words,
  }),
  text: words,
  caption: words,
});
type PrivateMessage = z.infer<typeof privateMessage>;

const wireUpdate = z.object({
  message: privateMessage.optional(),
  edited_message: privateMessage.optional(),
});

/** Telegram's own notes in a chat, which ask for no answer. */
const SERVICE_FIELDS = [
  'pinned_message',
  'message_auto_delete_timer_changed',
  'write_access_allowed',
  'chat_background_set',
];

/** What the app sends for the «Старт» button, with a deep link's payload if there was one. */
const START = /^\/start(?: [\w-]{1,64})?$/;
/** A greeting that puts no words in the customer's mouth. */
const GREETING = '👋';

const UNKNOWN: IncomingAttachment = { kind: 'other', label: 'Неподдерживаемое сообщение' };

function senderOf({ chat }: PrivateMessage): Sender {
  const name = [chat.first_name, chat.last_name].filter(Boolean).join(' ');
  return {
    customerId: String(chat.id),
    name: name || (chat.username ? `@${chat.username}` : 'Клиент из Telegram'),
  };
}

function readMessage(message: PrivateMessage): Update[] {
  if (SERVICE_FIELDS.some((field) => field in message)) return [];
  const attachment = attachmentOf(message) ?? (message.text ? undefined : UNKNOWN);
  return [
    {
      kind: 'message',
      from: senderOf(message),
      externalId: String(message.message_id),
      sentAt: message.date * 1000,
      text: message.text?.replace(START, GREETING) ?? message.caption ?? '',
      attachments: attachment ? [attachment] : [],
    },
  ];
}

function readEdit(message: PrivateMessage): Update[] {
  // A live location reports each move as an edit.
  if ('location' in message) return [];
  return [
    {
      kind: 'edit',
      from: senderOf(message),
      externalId: String(message.message_id),
      editedAt: (message.edit_date ?? message.date) * 1000,
      text: message.text ?? message.caption ?? '',
    },
  ];
}

/** An album has no count or end marker, so each of its photos stays a message of its own. */
export function readUpdate(raw: unknown): Update[] {
  const update = wireUpdate.safeParse(raw).data;
  if (update?.message) return readMessage(update.message);
  return update?.edited_message ? readEdit(update.edited_message) : [];
}
