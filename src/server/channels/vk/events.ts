import { z } from 'zod';
import { described, gistOf, GREETING, maybe, orUnsupported, words } from '../inbound/content';
import type { Content, Sender, ShopAuthor, Update } from '../messenger';
import { readAttachment, readLocation } from './attachments';
import { OURS } from './send';

const maxForwardDepth = 5;
const cutShort = described(
  'Сообщение пришло не целиком',
  'Остальное можно посмотреть в сообщениях сообщества.',
);

/** In the order of their ids, from 1. The schema does not say which is which. */
const emojis = '❤️ 🔥 😂 👍 💩 ❓ 😭 😡 👎 👌 😄 🤔 🙏 😘 😍 🎉'.split(' ');

/** What a message has, be it the customer's own, a quoted or a forwarded one. */
export const anyMessage = z.object({
  id: maybe(z.int()),
  conversation_message_id: maybe(z.int()),
  from_id: maybe(z.int()),
  text: z.string().catch(''),
  attachments: z.array(z.unknown()).catch([]),
  fwd_messages: z.array(z.unknown()).catch([]),
  geo: z.unknown().optional(),
  is_cropped: maybe(z.coerce.boolean()),
});
export type AnyMessage = z.infer<typeof anyMessage>;

/** Our own button carries its choice, since its label may be cut. «Начать» carries a command. */
function pressedIn(payload = ''): string | undefined {
  try {
    const { choice, command } = z
      .object({ choice: words, command: words })
      .parse(JSON.parse(payload));
    return command === 'start' ? GREETING : choice;
  } catch {
    return undefined;
  }
}

const message = anyMessage
  .extend({
    from_id: z.int().positive(),
    peer_id: z.int(),
    // `id` can be 0 in a community's events; this one is always there, and unique in its dialog.
    conversation_message_id: z.int(),
    date: z.number(),
    update_time: z.number().optional(),
    payload: words,
    reply_message: maybe(anyMessage),
    ref: words,
    ref_source: words,
  })
  // Rules out group chats, and the community's own messages.
  .refine((it) => it.from_id === it.peer_id);

/** A group chat's id is above this. */
const lastUserId = 2_000_000_000;

/** The community's own, whether its staff wrote it or a program did. */
const reply = anyMessage.extend({
  from_id: z.int().negative(),
  peer_id: z.int().positive().max(lastUserId),
  conversation_message_id: z.int(),
  date: z.number(),
  update_time: z.number().optional(),
  reply_message: maybe(anyMessage),
  admin_author_id: maybe(z.int()),
  random_id: maybe(z.int()),
  // A service note, such as a pinned message.
  action: z.never().optional(),
});

const reaction = z
  .object({ reacted_id: z.int(), peer_id: z.int(), cmid: z.int(), reaction_id: maybe(z.int()) })
  .refine((it) => it.reacted_id === it.peer_id);

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message_new'), object: z.object({ message }) }),
  z.object({ type: z.literal('message_reply'), object: reply }),
  z.object({ type: z.literal('message_edit'), object: z.union([message, reply]) }),
  z.object({ type: z.literal('message_reaction_event'), object: reaction }),
]);

const notCustomers = z
  .object({ from_id: z.int(), peer_id: z.int() })
  .refine((it) => it.from_id !== it.peer_id);
const anyNew = z.object({
  type: z.literal('message_new'),
  object: maybe(z.object({ message: notCustomers })),
});

type Written = z.infer<typeof message>;

/** `from_id` tells whose it is, and the other side's fields are then absent. */
type DialogMessage = Omit<Written, 'payload' | 'ref' | 'ref_source'> &
  Partial<Written & z.infer<typeof reply>>;

export type DialogEvent =
  | { kind: 'message' | 'edit'; message: DialogMessage }
  | ({ kind: 'reaction'; target?: AnyMessage } & z.infer<typeof reaction>)
  | { kind: 'gap'; cause: 'unreadable' };

/** Nothing comes of an event that is not in a private dialog. */
export function readEvent(raw: unknown): DialogEvent[] {
  const it = event.safeParse(raw).data;
  switch (it?.type) {
    case 'message_new':
      return [{ kind: 'message', message: it.object.message }];
    case 'message_reply':
      return [{ kind: 'message', message: it.object }];
    case 'message_edit':
      return [{ kind: 'edit', message: it.object }];
    case 'message_reaction_event':
      return [{ kind: 'reaction', ...it.object }];
    case undefined: {
      const unread = anyNew.safeParse(raw).data;
      return unread && !unread.object ? [{ kind: 'gap', cause: 'unreadable' }] : [];
    }
  }
}

/** However they are nested, in the order in which they read. */
export function forwardsIn({ fwd_messages }: AnyMessage, depth = 1): AnyMessage[] {
  return fwd_messages.flat().flatMap((raw) => {
    const it = anyMessage.safeParse(raw).data ?? anyMessage.parse({});
    if (depth < maxForwardDepth) return [it, ...forwardsIn(it, depth + 1)];
    return [{ ...it, is_cropped: it.is_cropped || it.fwd_messages.length > 0 }];
  });
}

/** The community's messages go by what `send` resolved to, and a customer's by their number. */
const externalIdOf = ({
  id,
  conversation_message_id,
  from_id = 0,
}: AnyMessage): string | undefined =>
  from_id < 0 && id ? `${OURS}${id}` : conversation_message_id?.toString();

const contentOf = ({ text, attachments, geo, is_cropped }: AnyMessage): Content => ({
  text,
  attachments: [
    ...attachments.flatMap((it) => readAttachment(it, text)),
    ...readLocation(geo),
    ...(is_cropped ? [cutShort] : []),
  ],
});

export interface Names {
  senderOf(id: number): Sender;
  nameOf(id: number): string | undefined;
}

/** VK names the admin who wrote it. What has none came from a program, perhaps from us. */
function shopAuthorOf(it: DialogMessage, { nameOf }: Names): ShopAuthor | undefined {
  const { from_id, admin_author_id: admin, random_id } = it;
  if (from_id > 0) return undefined;
  const mark = random_id ? String(random_id) : undefined;
  return admin ? { kind: 'person', name: nameOf(admin), mark } : { kind: 'automatic', mark };
}

/** The writer's own words come first, and then each forward as a message of its own. */
export function toUpdates(event: DialogEvent, names: Names): Update[] {
  const { senderOf, nameOf } = names;
  if (event.kind === 'gap') return [event];
  if (event.kind === 'reaction') {
    const { peer_id, cmid, reaction_id: id, target } = event;
    const externalId = (target && externalIdOf(target)) ?? String(cmid);
    const about = { from: senderOf(peer_id), externalId };
    return [{ kind: 'reaction', ...about, emojis: id ? [emojis[id - 1] ?? 'реакция'] : [] }];
  }

  const { message } = event;
  const { reply_message: quoted, date } = message;
  const about = {
    from: senderOf(message.peer_id),
    externalId: externalIdOf(message) ?? String(message.conversation_message_id),
    byShop: shopAuthorOf(message, names),
  };
  const detail = [message.ref, message.ref_source].filter(Boolean).join(', ');
  const own: Content = {
    ...contentOf(message),
    quote: quoted && { externalId: externalIdOf(quoted), text: gistOf(contentOf(quoted)) },
    origin: detail ? { kind: 'link', detail } : undefined,
  };
  if (event.kind === 'edit') {
    const editedAt = (message.update_time ?? date) * 1000;
    // What a cropped edit leaves out has not been taken out.
    const attachments = message.is_cropped ? undefined : own.attachments;
    return [{ kind: 'edit', ...about, editedAt, ...own, attachments }];
  }

  const forwards = forwardsIn(message)
    // One that only wraps others says nothing itself.
    .filter((it) => it.fwd_messages.length === 0 || gistOf(contentOf(it)))
    .map((it, index) => ({
      ...contentOf(it),
      forwarded: { from: nameOf(it.from_id ?? 0) },
      externalId: `${about.externalId}#${index + 1}`,
    }));
  own.text = pressedIn(message.payload) ?? own.text;
  const parts = gistOf(own) || forwards.length === 0 ? [own, ...forwards] : forwards;
  return parts.map((part) => ({
    kind: 'message',
    ...about,
    sentAt: date * 1000,
    ...orUnsupported(part),
  }));
}
