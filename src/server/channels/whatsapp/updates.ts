import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import type { Sender, Update } from '../messenger';
import { reasonFor } from './faults';

export interface Content {
  text: string;
  attachments: IncomingAttachment[];
}
type Reader = z.ZodType<Content>;

const optionalText = z.string().optional();

const textOnly = (text: string): Content => ({ text, attachments: [] });
const attached = (attachment: IncomingAttachment, text = ''): Content => ({
  text,
  attachments: [attachment],
});
const listed = (parts: (string | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(', ') || undefined;

const mediaAs = (kind: IncomingAttachment['kind'], label: string): Reader =>
  z
    .object({ id: z.string(), caption: optionalText, filename: optionalText })
    .transform(({ id, caption, filename }) =>
      attached({ kind, label, detail: filename, file: { ref: id } }, caption),
    );

const voiceNote = z
  .looseObject({ voice: z.literal(true) })
  .transform((wire): unknown => wire)
  .pipe(mediaAs('voice', 'Голосовое сообщение'));

const place = z
  .object({
    latitude: z.number(),
    longitude: z.number(),
    name: optionalText,
    address: optionalText,
  })
  .transform(({ name, address, ...location }) =>
    attached({ kind: 'location', label: 'Геопозиция', detail: listed([name, address]), location }),
  );

const contact = z
  .object({
    name: z.object({ formatted_name: optionalText }).optional(),
    phones: z.array(z.object({ phone: optionalText })).default([]),
  })
  .transform(({ name, phones }): IncomingAttachment => ({
    kind: 'contact',
    label: 'Контакт',
    detail: listed([name?.formatted_name, ...phones.map(({ phone }) => phone)]),
  }));

const choice = z.object({ title: z.string() }).transform(({ title }) => textOnly(title));

const readers = new Map<string, Reader>(
  Object.entries({
    text: z.object({ body: z.string().min(1) }).transform(({ body }) => textOnly(body)),
    image: mediaAs('image', 'Фото'),
    audio: z.union([voiceNote, mediaAs('file', 'Аудио')]),
    video: mediaAs('file', 'Видео'),
    document: mediaAs('file', 'Файл'),
    sticker: z.object({}).transform(() => attached({ kind: 'other', label: 'Стикер' })),
    location: place,
    contacts: z
      .array(contact)
      .min(1)
      .transform((attachments) => ({ text: '', attachments })),
    button: z.object({ text: z.string() }).transform(({ text }) => textOnly(text)),
    interactive: z.union([
      z.object({ button_reply: choice }).transform((wire) => wire.button_reply),
      z.object({ list_reply: choice }).transform((wire) => wire.list_reply),
    ]),
    order: z
      .object({ text: optionalText })
      .transform(({ text }) => attached({ kind: 'other', label: 'Заказ из каталога' }, text)),
  }),
);

/** A message keeps its content in the field that its `type` names. */
const typed = z.looseObject({ type: z.string().catch('unknown') });

/** Undefined for a kind we do not know, or content that is not what its type promises. */
function contentOf(message: z.infer<typeof typed>): Content | undefined {
  return readers.get(message.type)?.safeParse(message[message.type]).data;
}

const UNKNOWN_CONTENT = attached({ kind: 'other', label: 'Неподдерживаемое сообщение' });

/** The items that fit; an odd one costs its neighbours nothing. */
const each = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(z.unknown())
    .catch([])
    .transform((items) => items.flatMap((raw) => item.safeParse(raw).data ?? []));

const wireContact = z.object({
  wa_id: optionalText,
  user_id: optionalText,
  profile: z.object({ name: optionalText, username: optionalText }).optional(),
});
type WireContact = z.infer<typeof wireContact>;

const wireMessage = typed.extend({
  id: z.string(),
  from: optionalText,
  from_user_id: optionalText,
  group_id: optionalText,
  timestamp: z.coerce.number().positive(),
});
type WireMessage = z.infer<typeof wireMessage>;

const wireEdit = z.object({ original_message_id: z.string(), message: typed });

const wireStatus = z.object({
  id: z.string(),
  status: z.enum(['sent', 'delivered', 'read', 'played', 'failed']),
  biz_opaque_callback_data: optionalText,
  errors: each(z.object({ code: z.number() })),
});

const wireChange = z.object({
  field: z.literal('messages'),
  value: z.object({
    metadata: z.object({ phone_number_id: z.string() }),
    contacts: each(wireContact),
    messages: each(wireMessage),
    statuses: each(wireStatus),
  }),
});

const wireBatch = z.object({ entry: each(z.object({ changes: each(wireChange) })) });

/** These are not something a customer said, and ask for no answer. */
const SILENT_TYPES = ['reaction', 'revoke', 'system'];

function senderOf(message: WireMessage, contacts: WireContact[]): Sender | undefined {
  const contact = contacts.find(
    ({ user_id, wa_id }) =>
      (user_id && user_id === message.from_user_id) || (wa_id && wa_id === message.from),
  );
  const digits = message.from ?? contact?.wa_id;
  const customerId = message.from_user_id ?? contact?.user_id ?? digits;
  if (!customerId) return undefined;
  const phone = digits && /^\d+$/.test(digits) ? `+${digits}` : undefined;
  const username = contact?.profile?.username;
  const name = contact?.profile?.name ?? username ?? phone;
  return { customerId, name: name ?? 'Клиент из WhatsApp', phone, username };
}

function readMessage(message: WireMessage, contacts: WireContact[]): Update[] {
  const from = senderOf(message, contacts);
  if (!from || message.group_id || SILENT_TYPES.includes(message.type)) return [];
  const at = message.timestamp * 1000;

  const edit = wireEdit.safeParse(message.edit).data;
  const text = edit && contentOf(edit.message)?.text;
  if (edit && text !== undefined) {
    return [{ kind: 'edit', from, externalId: edit.original_message_id, editedAt: at, text }];
  }
  const content = contentOf(message) ?? UNKNOWN_CONTENT;
  return [{ kind: 'message', from, externalId: message.id, sentAt: at, ...content }];
}

function readStatus(wire: z.infer<typeof wireStatus>): Update {
  return {
    kind: 'status',
    externalId: wire.id,
    key: wire.biz_opaque_callback_data,
    status: wire.status === 'played' ? 'read' : wire.status,
    reason: wire.status === 'failed' ? reasonFor(wire.errors[0]?.code) : undefined,
  };
}

/** One Meta app may serve several numbers, and all of them share its webhook. */
export function readBatch(raw: unknown, phoneNumberId: string): Update[] {
  return (wireBatch.safeParse(raw).data?.entry ?? [])
    .flatMap(({ changes }) => changes)
    .filter(({ value }) => value.metadata.phone_number_id === phoneNumberId)
    .flatMap(({ value }) => [
      ...value.messages.flatMap((message) => readMessage(message, value.contacts)),
      ...value.statuses.map(readStatus),
    ]);
}
