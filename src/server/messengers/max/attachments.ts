import { z } from 'zod';
import type { IncomingAttachment } from '../messenger';

export const maxName = z
  .object({ first_name: z.string().nullish(), last_name: z.string().nullish() })
  .transform((user) => [user.first_name, user.last_name].filter(Boolean).join(' '));

const payload = z.object({ url: z.string() });

const attachment = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['image', 'audio']), payload }),
  z.object({
    type: z.literal('file'),
    payload,
    filename: z.string().optional(),
    size: z.number().optional(),
  }),
  z.object({ type: z.literal(['video', 'sticker']) }),
  z.object({ type: z.literal('location'), latitude: z.number(), longitude: z.number() }),
  z.object({
    type: z.literal('contact'),
    payload: z.object({ vcf_info: z.string().nullish(), max_info: maxName.nullish() }),
  }),
  z.object({ type: z.literal('share'), payload: z.object({ url: z.string().nullish() }) }),
]);

export const unsupported: IncomingAttachment = {
  kind: 'other',
  label: 'Неподдерживаемое сообщение',
};

function cardField(card: string, name: 'FN' | 'TEL'): string | undefined {
  return new RegExp(`^(?:\\w+\\.)?${name}(?:;[^:\\n]*)?:(.*)`, 'im').exec(card)?.[1]?.trim();
}

/** Nothing comes of the preview of a link that is already in `text`. */
export function readAttachment(raw: unknown, text: string): IncomingAttachment[] {
  const it = attachment.safeParse(raw).data;
  switch (it?.type) {
    case 'image':
      return [{ kind: 'image', label: 'Фото', file: { ref: it.payload.url } }];
    case 'audio':
      return [{ kind: 'voice', label: 'Голосовое сообщение', file: { ref: it.payload.url } }];
    case 'file': {
      const file = { ref: it.payload.url, size: it.size };
      return [{ kind: 'file', label: 'Файл', detail: it.filename, file }];
    }
    case 'video':
      return [{ kind: 'other', label: 'Видео' }];
    case 'sticker':
      return [{ kind: 'other', label: 'Стикер' }];
    case 'location': {
      const location = { latitude: it.latitude, longitude: it.longitude };
      return [{ kind: 'location', label: 'Геопозиция', location }];
    }
    case 'contact': {
      const card = it.payload.vcf_info ?? '';
      const parts = [cardField(card, 'FN') || it.payload.max_info, cardField(card, 'TEL')];
      return [{ kind: 'contact', label: 'Контакт', detail: parts.filter(Boolean).join(', ') }];
    }
    case 'share': {
      const url = it.payload.url ?? undefined;
      return url && text.includes(url) ? [] : [{ kind: 'other', label: 'Ссылка', detail: url }];
    }
    case undefined:
      return [unsupported];
  }
}
