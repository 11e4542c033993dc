// What a Telegram message holds: its words, and whatever it carries.
import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import { described, each, maybe, STICKER, withLinks, words } from '../inbound/content';
import type { Content } from '../messenger';

const file = z
  .object({
    file_id: z.string(),
    file_unique_id: words,
    file_size: z.number().optional(),
    file_name: z.string().optional(),
    width: z.number().default(0),
    height: z.number().default(0),
  })
  .transform((wire) => ({
    file: { ref: wire.file_id, size: wire.file_size, id: wire.file_unique_id },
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

const sticker = z.object({ emoji: words }).transform(({ emoji }) => described(STICKER, emoji));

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

const placeholder = (label: string): Reader => z.object({}).transform(() => described(label));

const task = z
  .object({ text: z.string(), completion_date: maybe(z.number()) })
  .transform(({ text, completion_date }) => `${completion_date ? '☑' : '☐'} ${text}`);

const checklist = z
  .object({ title: words, tasks: each(task) })
  .transform(({ title, tasks }) => described('Список задач', title, ...tasks));

const poll = z
  .object({ question: words, options: each(z.object({ text: z.string() })) })
  .transform((it) => described('Опрос', it.question, ...it.options.map(({ text }) => `• ${text}`)));

// The first match wins: an animation also carries `document`, and a venue also carries `location`.
const readers: Record<string, Reader> = {
  photo,
  voice: fileAs('voice', 'Голосовое сообщение'),
  voice_note: fileAs('voice', 'Голосовое сообщение'),
  audio: fileAs('file', 'Аудио'),
  video: fileAs('file', 'Видео'),
  video_note: fileAs('file', 'Видеосообщение'),
  animation: fileAs('file', 'Анимация'),
  document: fileAs('file', 'Файл'),
  sticker,
  venue,
  location: place,
  contact,
  poll,
  checklist,
  checklist_tasks_added: z
    .object({ tasks: each(task) })
    .transform(({ tasks }) => described('Новые задачи в списке', ...tasks)),
  checklist_tasks_done: placeholder('Отметки в списке задач'),
  dice: z.object({ emoji: words }).transform(({ emoji }) => described(STICKER, emoji)),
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

const MAX_RICH_DEPTH = 32;
/** The fields in which the blocks and spans of a rich message hold each other, in reading order. */
const RICH_FIELDS = [
  'summary',
  'text',
  'alternative_text',
  'expression',
  'blocks',
  'items',
  'cells',
  'caption',
  'credit',
];
/** What stands between the items of an array, by its field. */
const SEPARATORS: Record<string, string[]> = {
  blocks: ['\n'],
  items: ['\n'],
  cells: ['\n', ' | '],
};

const richNode = z.looseObject({ label: words, url: words });

/** Goes by fields and not by types, so that a block of a new type keeps its words. */
function readRich(
  raw: unknown,
  found: IncomingAttachment[],
  separators: string[] = [],
  depth = 0,
): string {
  if (typeof raw === 'string') return raw;
  if (depth > MAX_RICH_DEPTH) return '…';
  if (Array.isArray(raw)) {
    const parts = raw.map((item) => readRich(item, found, separators.slice(1), depth + 1));
    return parts.filter(Boolean).join(separators[0] ?? '');
  }
  const node = richNode.safeParse(raw).data;
  if (!node) return '';
  const attachment = attachmentOf(node);
  if (attachment) found.push(attachment);
  const text = RICH_FIELDS.filter((field) => field in node)
    .flatMap((field) => readRich(node[field], found, SEPARATORS[field], depth + 1) || [])
    .join('\n');
  const linked = node.url ? withLinks(text, [{ end: text.length, url: node.url }]) : text;
  return node.label ? `${node.label} ${linked}` : linked;
}

const links = each(
  z
    .object({ type: z.literal('text_link'), offset: z.int(), length: z.int(), url: z.string() })
    .transform(({ offset, length, url }) => ({ end: offset + length, url })),
);

const wording = z.object({ text: words, entities: links, caption: words, caption_entities: links });

export function contentOf(message: Record<string, unknown>): Content {
  const { text, entities, caption = '', caption_entities } = wording.parse(message);
  const attachments = [attachmentOf(message) ?? []].flat();
  const plain = text ? withLinks(text, entities) : withLinks(caption, caption_entities);
  return { text: readRich(message.rich_message, attachments) || plain, attachments };
}
