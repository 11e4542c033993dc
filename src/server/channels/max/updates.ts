import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import {
  described,
  each,
  gistOf,
  GREETING,
  maybe,
  orUnsupported,
  STICKER,
  UNREADABLE,
  UNSUPPORTED,
  withLinks,
  words,
} from '../inbound/content';
import type { Content, Sender, Update } from '../messenger';
import { videoRef } from './videos';

const maxName = z
  .object({ first_name: z.string().nullish(), last_name: z.string().nullish() })
  .transform((user) => [user.first_name, user.last_name].filter(Boolean).join(' '));

const payload = z
  .object({ url: z.string(), token: words, photo_id: maybe(z.number()), fileId: maybe(z.number()) })
  .transform(({ url, token, photo_id, fileId }) => ({
    token,
    // An address is signed anew each time.
    file: { ref: url, id: (photo_id ?? fileId)?.toString() ?? token },
  }));

const attachment = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['image', 'audio', 'video']), payload }),
  z.object({
    type: z.literal('file'),
    payload,
    filename: z.string().optional(),
    size: z.number().optional(),
  }),
  z.object({ type: z.literal('sticker') }),
  z.object({ type: z.literal('location'), latitude: z.number(), longitude: z.number() }),
  z.object({
    type: z.literal('contact'),
    payload: z.object({ vcf_info: z.string().nullish(), max_info: maxName.nullish() }),
  }),
  z.object({ type: z.literal('share'), title: words, payload: z.object({ url: words }) }),
]);

function cardField(card: string, name: 'FN' | 'TEL'): string | undefined {
  return new RegExp(`^(?:\\w+\\.)?${name}(?:;[^:\\n]*)?:(.*)`, 'im').exec(card)?.[1]?.trim();
}

/** Nothing comes of the preview of a link that is already in `text`. */
function readAttachment(raw: unknown, text: string): IncomingAttachment[] {
  const it = attachment.safeParse(raw).data;
  switch (it?.type) {
    case 'image':
      return [{ kind: 'image', label: 'Фото', file: it.payload.file }];
    case 'audio':
      return [{ kind: 'voice', label: 'Голосовое сообщение', file: it.payload.file }];
    case 'file': {
      const file = { ...it.payload.file, size: it.size };
      return [{ kind: 'file', label: 'Файл', detail: it.filename, file }];
    }
    case 'video': {
      const { file, token } = it.payload;
      return [{ kind: 'file', label: 'Видео', file: { ...file, ref: videoRef(file.ref, token) } }];
    }
    case 'sticker':
      return [described(STICKER)];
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
      const { url } = it.payload;
      return url && text.includes(url) ? [] : [described('Ссылка', it.title, url)];
    }
    case undefined:
      return [UNSUPPORTED];
  }
}

export const updateTypes = ['message_created', 'message_edited', 'message_removed', 'bot_started'];

const user = z.looseObject({
  user_id: z.int(),
  is_bot: z.boolean().optional(),
  username: words,
});

const hiddenLink = z
  .object({ type: z.literal('link'), from: z.int(), length: z.int(), url: z.string() })
  .transform(({ from, length, url }) => ({ end: from + length, url }));

const body = z.object({
  mid: z.string(),
  text: words,
  markup: each(hiddenLink),
  attachments: z.array(z.unknown()).catch([]),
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
  z.object({
    update_type: z.literal('message_removed'),
    timestamp: z.number(),
    message_id: z.string(),
    // Nothing else tells a dialog from a group, whose id is negative.
    chat_id: z.number().positive(),
    user_id: z.int(),
  }),
  z.object({ update_type: z.literal('bot_started'), timestamp: z.number(), user, payload: words }),
]);

const inGroup = z.object({ recipient: z.object({ chat_type: z.enum(['chat', 'channel']) }) });
const anyCreated = z.object({ update_type: z.literal('message_created'), message: maybe(inGroup) });

function senderOf(from: z.infer<typeof user>): Sender {
  const name = maxName.safeParse(from).data || `Клиент MAX ${from.user_id}`;
  return { customerId: String(from.user_id), name, username: from.username };
}

function contentOf(it: z.infer<typeof body> | null | undefined): Content {
  const text = withLinks(it?.text ?? '', it?.markup ?? []);
  return { text, attachments: it?.attachments.flatMap((raw) => readAttachment(raw, text)) ?? [] };
}

/** The customer's own words, and what they forwarded, each with its id. */
function partsOf({
  body,
  link,
  timestamp,
}: z.infer<typeof message>): (Content & { externalId: string })[] {
  const externalId = body?.mid ?? `forward:${timestamp}:${link?.message.mid ?? ''}`;
  const own = { externalId, ...contentOf(body) };
  if (!link) return [orUnsupported(own)];
  const linked = contentOf(link.message);
  if (link.type !== 'forward') {
    return [
      orUnsupported({ ...own, quote: { externalId: link.message.mid, text: gistOf(linked) } }),
    ];
  }
  const forwarded = { from: link.sender || undefined };
  const forward = orUnsupported({ ...linked, externalId: `${externalId}#1`, forwarded });
  return gistOf(own) ? [own, forward] : [forward];
}

/** Nothing comes of an update that is not a person's doing in a dialog with the bot. */
export function readUpdate(raw: unknown): Update[] {
  const it = update.safeParse(raw).data;
  if (!it) {
    // Voice notes are reported to come with no `message` at all.
    const unread = anyCreated.safeParse(raw).data;
    return unread && !unread.message ? [UNREADABLE] : [];
  }
  const at = it.timestamp;
  if (it.update_type === 'bot_started') {
    // The button sends no message of its own.
    const origin = it.payload ? { kind: 'link' as const, detail: it.payload } : undefined;
    const start = { externalId: `start:${at}`, text: GREETING, attachments: [], origin };
    return [{ kind: 'message', from: senderOf(it.user), sentAt: at, ...start }];
  }
  if (it.update_type === 'message_removed') {
    return [{ kind: 'deletion', from: senderOf(user.parse(it)), externalId: it.message_id, at }];
  }

  const { sender, timestamp: sentAt } = it.message;
  if (sender.is_bot) return [];
  const from = senderOf(sender);
  return partsOf(it.message).map((part) =>
    it.update_type === 'message_edited' && !part.forwarded
      ? { kind: 'edit', from, editedAt: at, ...part }
      : { kind: 'message', from, sentAt, ...part },
  );
}
