import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import type { Sender, Update } from '../messenger';

const maxName = z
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

const unsupported: IncomingAttachment = {
  kind: 'other',
  label: 'Неподдерживаемое сообщение',
};

function cardField(card: string, name: 'FN' | 'TEL'): string | undefined {
  return new RegExp(`^(?:\\w+\\.)?${name}(?:;[^:\\n]*)?:(.*)`, 'im').exec(card)?.[1]?.trim();
}

/** Nothing comes of the preview of a link that is already in `text`. */
function readAttachment(raw: unknown, text: string): IncomingAttachment[] {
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

export const updateTypes = ['message_created', 'message_edited', 'bot_started'];

const user = z.looseObject({
  user_id: z.int(),
  is_bot: z.boolean().optional(),
  username: z.string().optional().catch(undefined),
});

const body = z.object({
  mid: z.string(),
  text: z.string().nullish().catch(null),
  attachments: z.array(z.unknown()).nullish().catch(null),
});

const message = z.object({
  sender: user,
  recipient: z.object({ chat_type: z.literal('dialog') }),
  timestamp: z.number(),
  // Null when the message is nothing but a forward.
  body: body.nullish(),
  link: z
    .object({ type: z.string(), sender: maxName.nullish(), message: body })
    .nullish()
    .catch(null),
});

const update = z.discriminatedUnion('update_type', [
  z.object({
    update_type: z.literal(['message_created', 'message_edited']),
    timestamp: z.number(),
    message,
  }),
  z.object({ update_type: z.literal('bot_started'), timestamp: z.number(), user }),
]);

function senderOf(from: z.infer<typeof user>): Sender {
  const name = maxName.safeParse(from).data || `Клиент MAX ${from.user_id}`;
  return { customerId: String(from.user_id), name, username: from.username };
}

function contentOf({ body, link }: z.infer<typeof message>) {
  const forward = link?.type === 'forward' ? link : undefined;
  const bodies = [body, forward?.message];
  const text = bodies.flatMap((it) => it?.text || []).join('\n\n');
  const attachments: IncomingAttachment[] = bodies
    .flatMap((it) => it?.attachments ?? [])
    .flatMap((it) => readAttachment(it, text));
  if (forward) {
    const detail = forward.sender || undefined;
    attachments.unshift({ kind: 'other', label: 'Пересланное сообщение', detail });
  }
  return { text, attachments: text || attachments.length > 0 ? attachments : [unsupported] };
}

/** Nothing comes of an update that is not a person's doing in a dialog with the bot. */
export function readUpdate(raw: unknown): Update[] {
  const it = update.safeParse(raw).data;
  if (!it) return [];
  if (it.update_type === 'bot_started') {
    // The button sends no message of its own. A wave opens the chat and puts no words in it.
    const start = { externalId: `start:${it.timestamp}`, text: '👋', attachments: [] };
    return [{ kind: 'message', from: senderOf(it.user), sentAt: it.timestamp, ...start }];
  }

  const { sender, body, link, timestamp } = it.message;
  if (sender.is_bot) return [];
  const from = senderOf(sender);
  const externalId = body?.mid ?? `forward:${timestamp}:${link?.message.mid ?? ''}`;
  const { text, attachments } = contentOf(it.message);
  return it.update_type === 'message_edited'
    ? [{ kind: 'edit', from, externalId, editedAt: it.timestamp, text }]
    : [{ kind: 'message', from, externalId, sentAt: timestamp, text, attachments }];
}
