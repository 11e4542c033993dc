// What a WhatsApp message holds, and what stands around it.
import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import { described, each, maybe, STICKER, words } from '../inbound/content';
import type { Content } from '../messenger';
import { choiceOf } from './buttons';

type Reader = z.ZodType<Content>;

const textOnly = (text: string): Content => ({ text, attachments: [] });
const attached = (attachment: IncomingAttachment, text = ''): Content => ({
  text,
  attachments: [attachment],
});
const listed = (parts: (string | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(', ') || undefined;

const mediaAs = (kind: IncomingAttachment['kind'], label: string, mayBeInAlbum?: true): Reader =>
  z
    .object({ id: z.string(), sha256: words, caption: words, filename: words })
    .transform(({ id, sha256, caption, filename }) => ({
      ...attached({ kind, label, detail: filename, file: { ref: id, id: sha256 } }, caption),
      mayBeInAlbum,
    }));

const voiceNote = z
  .looseObject({ voice: z.literal(true) })
  .transform((wire): unknown => wire)
  .pipe(mediaAs('voice', 'Голосовое сообщение'));

const place = z
  .object({
    latitude: z.number(),
    longitude: z.number(),
    name: words,
    address: words,
  })
  .transform(({ name, address, ...location }) =>
    attached({ kind: 'location', label: 'Геопозиция', detail: listed([name, address]), location }),
  );

const contact = z
  .object({
    name: z.object({ formatted_name: words }).optional(),
    phones: z.array(z.object({ phone: words })).default([]),
  })
  .transform(({ name, phones }): IncomingAttachment => ({
    kind: 'contact',
    label: 'Контакт',
    detail: listed([name?.formatted_name, ...phones.map(({ phone }) => phone)]),
  }));

const choice = z
  .object({ id: words, title: z.string() })
  .transform((reply) => textOnly(choiceOf(reply)));

const amount = maybe(z.coerce.number());

/** WhatsApp gives a product's id in the shop's catalogue, and no name. */
const cartLine = z
  .object({
    product_retailer_id: z.string(),
    quantity: amount,
    item_price: amount,
    currency: words,
  })
  .transform(({ product_retailer_id, quantity = 1, item_price, currency = 'RUB' }) => {
    const price =
      item_price && ` по ${item_price.toLocaleString('ru')} ${currency === 'RUB' ? '₽' : currency}`;
    return `${product_retailer_id}: ${quantity} шт.${price || ''}`;
  });

const readers = new Map<string, Reader>(
  Object.entries({
    text: z.object({ body: z.string().min(1) }).transform(({ body }) => textOnly(body)),
    image: mediaAs('image', 'Фото', true),
    audio: z.union([voiceNote, mediaAs('file', 'Аудио')]),
    video: mediaAs('file', 'Видео', true),
    document: mediaAs('file', 'Файл'),
    sticker: z.object({}).transform(() => attached(described(STICKER))),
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
      .object({ text: words, product_items: each(cartLine) })
      .transform((it) => attached(described('Заказ из каталога', ...it.product_items), it.text)),
    system: z.object({ wa_id: words, body: words }).transform(({ wa_id, body }) => ({
      ...attached(
        wa_id
          ? described('Клиент сменил номер', `+${wa_id}`)
          : described('Уведомление WhatsApp', body),
      ),
      isAside: true,
    })),
  }),
);

const context = z.object({
  id: words,
  forwarded: maybe(z.boolean()),
  frequently_forwarded: maybe(z.boolean()),
  referred_product: maybe(z.object({ product_retailer_id: z.string() })),
});

const referral = z
  .object({
    source_type: z.enum(['ad', 'post']).catch('ad'),
    source_url: words,
    headline: words,
    body: words,
  })
  .transform((it) => ({
    kind: it.source_type,
    detail: it.headline ?? it.body,
    url: it.source_url,
  }));

/** A message keeps its content in the field that its `type` names. */
export const typed = z.looseObject({
  type: z.string().catch('unknown'),
  context: maybe(context),
  referral: maybe(referral),
});
type Typed = z.infer<typeof typed>;

/** Undefined for a kind we do not know, or content that is not what its type promises. */
export const contentOf = (message: Typed): Content | undefined =>
  readers.get(message.type)?.safeParse(message[message.type]).data;

export function withContext(content: Content, { context, referral }: Typed): Content {
  const { id, forwarded, frequently_forwarded, referred_product: product } = context ?? {};
  const asked = product ? [described('Товар из каталога', product.product_retailer_id)] : [];
  return {
    ...content,
    attachments: [...asked, ...content.attachments],
    // Beside a product, the id is that of no message in the chat.
    quote: id && !product ? { externalId: id } : undefined,
    forwarded: forwarded || frequently_forwarded ? {} : undefined,
    origin: referral,
  };
}
