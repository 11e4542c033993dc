import { z } from 'zod';
import type { IncomingAttachment } from '../../shop/files/attach';
import { described, each, maybe, STICKER, UNSUPPORTED, words } from '../inbound/content';

/** A post may hold a post. */
const maxDepth = 2;

const size = z.object({ url: z.string().optional(), width: z.number(), height: z.number() });

const ids = { id: maybe(z.number()), owner_id: maybe(z.number()) };
const money = maybe(z.object({ text: z.string() }));
const list = z.array(z.unknown()).catch([]);

const photo = z.object({ ...ids, sizes: z.array(size) });
const voice = z.object({ ...ids, link_mp3: z.string() });
const doc = z.object({ ...ids, url: z.string(), title: words, size: maybe(z.number()) });

/** Whatever has no file is told by the fields that VK's objects share. */
const thing = z.object({
  ...ids,
  to_id: maybe(z.number()),
  url: words,
  artist: words,
  title: words,
  text: words,
  question: words,
  answers: each(z.object({ text: z.string() })),
  price: money,
  amount: money,
  attachments: list,
  copy_history: list,
});

const typed = z.looseObject({ type: z.string() }).catch({ type: '' });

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
  ['sticker', STICKER],
  ['graffiti', 'Граффити'],
  ['gift', 'Подарок'],
  ['wall', 'Запись со стены'],
  ['wall_reply', 'Комментарий'],
  ['story', 'История'],
  ['poll', 'Опрос'],
  ['call', 'Звонок'],
  ['link', 'Ссылка'],
  ['article', 'Статья'],
  ['market', 'Товар'],
  ['market_album', 'Подборка товаров'],
  ['money_transfer', 'Денежный перевод'],
  ['money_request', 'Запрос денег'],
]);

/** How the address of a thing's own page begins. */
const pages = new Map([
  ['wall', 'wall'],
  ['video', 'video'],
  ['market', 'product'],
]);

const idOf = ({ owner_id, id }: { owner_id?: number; id?: number }): string | undefined =>
  owner_id && id ? `${owner_id}_${id}` : undefined;

function readFile(type: string, body: unknown): Omit<IncomingAttachment, 'label'> | undefined {
  if (type === 'photo') {
    const it = photo.safeParse(body).data;
    // Old photos have sizes of zero, listed from small to large: the last of equals wins.
    const ref = it?.sizes
      .toSorted((a, b) => a.width * a.height - b.width * b.height)
      .findLast(({ url }) => url)?.url;
    return it && ref ? { kind: 'image', file: { ref, id: idOf(it) } } : undefined;
  }
  if (type === 'audio_message') {
    const it = voice.safeParse(body).data;
    return it && { kind: 'voice', file: { ref: it.link_mp3, id: idOf(it) } };
  }
  const it = type === 'doc' ? doc.safeParse(body).data : undefined;
  return (
    it && { kind: 'file', detail: it.title, file: { ref: it.url, size: it.size, id: idOf(it) } }
  );
}

/** Nothing comes of the preview of a link that is already in `text`. */
export function readAttachment(raw: unknown, text: string, depth = 0): IncomingAttachment[] {
  const { type, ...bodies } = typed.parse(raw);
  const body = bodies[type];
  const label = labels.get(type) ?? UNSUPPORTED.label;
  const file = readFile(type, body);
  if (file) return [{ ...file, label }];
  const it = thing.safeParse(body).data;
  if (!it) return [described(label)];
  if (type === 'link' && it.url && text.includes(it.url)) return [];

  const id = idOf({ id: it.id, owner_id: it.owner_id ?? it.to_id });
  // First, since a long text is cut.
  const address = pages.has(type) && id ? `https://vk.ru/${pages.get(type)}${id}` : it.url;
  const answers = it.answers.map((answer) => `• ${answer.text}`);
  const lines = [
    it.artist,
    it.title,
    it.text,
    it.question,
    ...answers,
    (it.price ?? it.amount)?.text,
  ];
  const reposts = it.copy_history.map((wall) => ({ type: 'wall', wall }));
  const inner = depth < maxDepth ? [...it.attachments, ...reposts] : [];
  return [
    described(label, address, ...lines),
    ...inner.flatMap((one) => readAttachment(one, it.text ?? '', depth + 1)),
  ];
}

export function readLocation(raw: unknown): IncomingAttachment[] {
  const it = geo.safeParse(raw).data;
  if (!it) return [];
  return [
    { kind: 'location', label: 'Геопозиция', detail: it.place?.title, location: it.coordinates },
  ];
}
