import { z } from 'zod';
import type { IncomingAttachment } from '../messenger';

export interface Content {
  text: string;
  attachments: IncomingAttachment[];
}
type Reader = z.ZodType<Content>;

const optionalText = z.string().optional();

const said = (text: string): Content => ({ text, attachments: [] });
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

const choice = z.object({ title: z.string() }).transform(({ title }) => said(title));

const readers = new Map<string, Reader>(
  Object.entries({
    text: z.object({ body: z.string().min(1) }).transform(({ body }) => said(body)),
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
    button: z.object({ text: z.string() }).transform(({ text }) => said(text)),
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
export const typed = z.looseObject({ type: z.string().catch('unknown') });

/** Undefined for a kind we do not know, or content that is not what its type promises. */
export function contentOf(message: z.infer<typeof typed>): Content | undefined {
  return readers.get(message.type)?.safeParse(message[message.type]).data;
}

export const UNKNOWN_CONTENT = attached({ kind: 'other', label: 'Неподдерживаемое сообщение' });
