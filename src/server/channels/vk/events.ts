import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import type { Sender, Update } from '../messenger';

const size = z.object({ url: z.string().optional(), width: z.number(), height: z.number() });

const attachment = z.discriminatedUnion('type', [
  z.object({ type: z.literal('photo'), photo: z.object({ sizes: z.array(size) }) }),
  z.object({ type: z.literal('audio_message'), audio_message: z.object({ link_mp3: z.string() }) }),
  z.object({
    type: z.literal('doc'),
    doc: z.object({ url: z.string(), title: z.string().optional(), size: z.number().optional() }),
  }),
  z.object({ type: z.literal('link'), link: z.object({ url: z.string() }) }),
  z.object({ type: z.literal('market'), market: z.object({ title: z.string() }) }),
]);
const anyAttachment = z.object({ type: z.string() });

const geo = z.object({
  coordinates: z.object({ latitude: z.number(), longitude: z.number() }),
  place: z.object({ title: z.string() }).optional().catch(undefined),
});

const labels = new Map([
  ['photo', 'Фото'],
  ['audio_message', 'Голосовое сообщение'],
  ['doc', 'Файл'],
  ['video', 'Видео'],
  ['audio', 'Аудиозапись'],
  ['sticker', 'Стикер'],
  ['graffiti', 'Граффити'],
  ['gift', 'Подарок'],
  ['wall', 'Запись со стены'],
  ['wall_reply', 'Комментарий'],
  ['story', 'История'],
  ['poll', 'Опрос'],
  ['call', 'Звонок'],
]);

function placeholder(type = ''): IncomingAttachment {
  return { kind: 'other', label: labels.get(type) ?? 'Неподдерживаемое сообщение' };
}

/** Nothing comes of the preview of a link that is already in `text`. */
function readAttachment(raw: unknown, text: string): IncomingAttachment[] {
  const it = attachment.safeParse(raw).data;
  const plain = placeholder(anyAttachment.safeParse(raw).data?.type);
  switch (it?.type) {
    case 'photo': {
      // Old photos have sizes of zero, listed from small to large: the last of equals wins.
      const ref = it.photo.sizes
        .toSorted((a, b) => a.width * a.height - b.width * b.height)
        .findLast(({ url }) => url)?.url;
      return [ref ? { ...plain, kind: 'image', file: { ref } } : plain];
    }
    case 'audio_message':
      return [{ ...plain, kind: 'voice', file: { ref: it.audio_message.link_mp3 } }];
    case 'doc': {
      const file = { ref: it.doc.url, size: it.doc.size };
      return [{ ...plain, kind: 'file', detail: it.doc.title, file }];
    }
    case 'link': {
      const { url } = it.link;
      return text.includes(url) ? [] : [{ kind: 'other', label: 'Ссылка', detail: url }];
    }
    case 'market':
      return [{ kind: 'other', label: 'Товар', detail: it.market.title }];
    case undefined:
      return [plain];
  }
}

function readLocation(raw: unknown): IncomingAttachment[] {
  const it = geo.safeParse(raw).data;
  if (!it) return [];
  return [
    { kind: 'location', label: 'Геопозиция', detail: it.place?.title, location: it.coordinates },
  ];
}

const maxForwardDepth = 5;

const content = z.object({
  text: z.string().catch(''),
  attachments: z.array(z.unknown()).catch([]),
  fwd_messages: z.array(z.unknown()).catch([]),
  geo: z.unknown().optional(),
});

const message = content
  .extend({
    from_id: z.int().positive(),
    peer_id: z.int(),
    // `id` can be 0 in a community's events; this one is always there, and unique in its dialog.
    conversation_message_id: z.int(),
    date: z.number(),
    update_time: z.number().optional(),
  })
  // Rules out group chats, and the community's own messages.
  .refine((it) => it.from_id === it.peer_id);

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message_new'), object: z.object({ message }) }),
  z.object({ type: z.literal('message_edit'), object: message }),
]);

export interface CustomerEvent {
  isEdit: boolean;
  message: z.infer<typeof message>;
}

/** Nothing comes of an event that is not a person's message in a private dialog. */
export function readEvent(raw: unknown): CustomerEvent[] {
  const it = event.safeParse(raw).data;
  if (!it) return [];
  return it.type === 'message_new'
    ? [{ isEdit: false, message: it.object.message }]
    : [{ isEdit: true, message: it.object }];
}

function withForwards(part: z.infer<typeof content>, depth = 0): z.infer<typeof content>[] {
  if (depth === maxForwardDepth) return [part];
  const forwards = part.fwd_messages.flat().flatMap((it) => content.safeParse(it).data ?? []);
  return [part, ...forwards.flatMap((it) => withForwards(it, depth + 1))];
}

export function toUpdate({ isEdit, message }: CustomerEvent, from: Sender): Update {
  const externalId = String(message.conversation_message_id);
  const parts = withForwards(message);
  const text = parts.flatMap((it) => it.text || []).join('\n\n');
  if (isEdit) {
    const editedAt = (message.update_time ?? message.date) * 1000;
    return { kind: 'edit', from, externalId, editedAt, text };
  }

  const attachments: IncomingAttachment[] = parts.flatMap((part) => [
    ...part.attachments.flatMap((it) => readAttachment(it, text)),
    ...readLocation(part.geo),
  ]);
  if (parts.length > 1) attachments.unshift({ kind: 'other', label: 'Пересланное сообщение' });
  if (!text && attachments.length === 0) attachments.push(placeholder());
  return { kind: 'message', from, externalId, sentAt: message.date * 1000, text, attachments };
}
