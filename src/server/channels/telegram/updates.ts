import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import type { Sender, Update } from '../messenger';

const file = z
  .object({
    file_id: z.string(),
    file_size: z.number().optional(),
    file_name: z.string().optional(),
    width: z.number().default(0),
    height: z.number().default(0),
  })
  .transform((wire) => ({
    file: { ref: wire.file_id, size: wire.file_size },
    name: wire.file_name,
    pixels: wire.width * wire.height,
  }));

const point = z.object({ latitude: z.number(), longitude: z.number() });

const photo = z
  .array(file)
  .min(1)
  .transform((sizes): IncomingAttachment => {
    const largest = sizes.reduce((best, size) => (size.pixels > best.pixels ? size : best));
    return { kind: 'image', label: 'Фото', file: largest.file };
  });

const sticker = z
  .object({ emoji: z.string().optional() })
  .transform(({ emoji }): IncomingAttachment => ({
    kind: 'other',
    label: 'Стикер',
    detail: emoji,
  }));

const venue = z
  .object({ location: point, title: z.string(), address: z.string() })
  .transform(({ location, title, address }): IncomingAttachment => ({
    kind: 'location',
    label: 'Геопозиция',
    detail: [title, address].filter(Boolean).join(', '),
    location,
  }));

const place = point.transform((location): IncomingAttachment => ({
  kind: 'location',
  label: 'Геопозиция',
  location,
}));

const contact = z
  .object({ phone_number: z.string(), first_name: z.string(), last_name: z.string().optional() })
  .transform((wire): IncomingAttachment => ({
    kind: 'contact',
    label: 'Контакт',
    detail: `${[wire.first_name, wire.last_name].filter(Boolean).join(' ')}, ${wire.phone_number}`,
  }));

type Reader = z.ZodType<IncomingAttachment>;

const fileAs = (kind: IncomingAttachment['kind'], label: string): Reader =>
  file.transform(({ file, name }) => ({ kind, label, detail: name, file }));

const placeholder = (label: string): Reader =>
  z.object({}).transform((): IncomingAttachment => ({ kind: 'other', label }));

// The first match wins: an animation also carries `document`, and a venue also carries `location`.
const readers: Record<string, Reader> = {
  photo,
  voice: fileAs('voice', 'Голосовое сообщение'),
  audio: fileAs('file', 'Аудио'),
  video: fileAs('file', 'Видео'),
  video_note: fileAs('file', 'Видеосообщение'),
  animation: fileAs('file', 'Анимация'),
  document: fileAs('file', 'Файл'),
  sticker,
  venue,
  location: place,
  contact,
  poll: placeholder('Опрос'),
  story: placeholder('История'),
};

/** What a message carries besides words, if it is of a kind we know. */
function attachmentOf(message: Record<string, unknown>): IncomingAttachment | undefined {
  for (const [field, reader] of Object.entries(readers)) {
    const attachment = field in message ? reader.safeParse(message[field]).data : undefined;
    if (attachment) return attachment;
  }
  return undefined;
}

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
    username: chat.username || undefined,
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
