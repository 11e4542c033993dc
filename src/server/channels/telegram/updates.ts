import { z } from 'zod';
import {
  each,
  gistOf,
  GREETING,
  maybe,
  orUnsupported,
  UNREADABLE,
  words,
} from '../inbound/content';
import type { Content, Quoted, Sender, Update, UpdateOf } from '../messenger';
import { contentOf } from './content';

export const names = { first_name: words, last_name: words, username: words };
export const privateChat = z.object({ id: z.number(), type: z.literal('private'), ...names });

export const nameOf = (it: { first_name?: string; last_name?: string }): string =>
  [it.first_name, it.last_name].filter(Boolean).join(' ');

const author = maybe(
  z.object({ title: words, ...names }).transform((it) => it.title ?? nameOf(it)),
);

const forwardOrigin = z
  .object({ sender_user: author, sender_user_name: words, sender_chat: author, chat: author })
  .transform((it) => ({
    from: it.sender_user ?? it.sender_user_name ?? it.sender_chat ?? it.chat,
  }));

export const privateMessage = z.looseObject({
  message_id: z.number(),
  date: z.number(),
  edit_date: z.number().optional(),
  chat: privateChat,
  media_group_id: words,
  forward_origin: maybe(forwardOrigin),
  reply_to_message: maybe(z.looseObject({ message_id: z.number() })),
  /** A message of another chat, such as the shop's channel. */
  external_reply: maybe(z.looseObject({})),
  quote: maybe(z.object({ text: z.string() })),
});
type PrivateMessage = z.infer<typeof privateMessage>;

/** A custom emoji is given only by its id. */
const OTHER_REACTION = 'реакция';

const reaction = z.object({
  chat: privateChat,
  message_id: z.number(),
  date: z.number(),
  new_reaction: each(z.object({ emoji: z.string().default(OTHER_REACTION) })),
});

const wireUpdate = z.object({
  message: privateMessage.optional(),
  edited_message: privateMessage.optional(),
  message_reaction: reaction.optional(),
});

const anyMessage = z.object({
  message: z.object({
    chat: maybe(z.object({ type: z.enum(['group', 'supergroup', 'channel']) })),
  }),
});

/** Telegram's own notes in a chat, which ask for no answer. */
const SERVICE_FIELDS = [
  'pinned_message',
  'message_auto_delete_timer_changed',
  'write_access_allowed',
  'chat_background_set',
];

/** What the app sends for the «Старт» button, with a deep link's payload if there was one. */
const START = /^\/start(?: ([\w-]{1,64}))?$/;

export const senderOf = (chat: z.infer<typeof privateChat>): Sender => ({
  customerId: String(chat.id),
  name: nameOf(chat) || (chat.username ? `@${chat.username}` : 'Клиент из Telegram'),
  username: chat.username || undefined,
});

function quotedIn({ reply_to_message, external_reply, quote }: PrivateMessage): Quoted | undefined {
  const original = reply_to_message ?? external_reply;
  if (!original) return undefined;
  const text = quote?.text ?? gistOf(contentOf(original));
  return { externalId: reply_to_message?.message_id.toString(), text };
}

const wholeOf = (message: PrivateMessage): Content => ({
  ...contentOf(message),
  quote: quotedIn(message),
  forwarded: message.forward_origin,
  album: message.media_group_id,
});

const about = ({ chat, message_id }: Pick<PrivateMessage, 'chat' | 'message_id'>) => ({
  from: senderOf(chat),
  externalId: String(message_id),
});

export function readMessage(message: PrivateMessage): UpdateOf<'message'>[] {
  if (SERVICE_FIELDS.some((field) => field in message)) return [];
  const content = orUnsupported(wholeOf(message));
  const [start, detail] = START.exec(content.text) ?? [];
  if (start) content.text = GREETING;
  if (detail) content.origin = { kind: 'link', detail };
  return [{ kind: 'message', ...about(message), sentAt: message.date * 1000, ...content }];
}

export function readEdit(message: PrivateMessage): UpdateOf<'edit'>[] {
  // A live location reports each move as an edit.
  if ('location' in message) return [];
  const editedAt = (message.edit_date ?? message.date) * 1000;
  return [{ kind: 'edit', ...about(message), editedAt, ...orUnsupported(wholeOf(message)) }];
}

function readReaction(it: z.infer<typeof reaction>): Update[] {
  const emojis = it.new_reaction.map(({ emoji }) => emoji);
  return [{ kind: 'reaction', ...about(it), emojis, at: it.date * 1000 }];
}

/** An album has no count or end marker, so each of its photos stays a message of its own. */
export function readUpdate(raw: unknown): Update[] {
  const update = wireUpdate.safeParse(raw).data;
  if (update?.message) return readMessage(update.message);
  if (update?.edited_message) return readEdit(update.edited_message);
  if (update?.message_reaction) return readReaction(update.message_reaction);
  const unread = anyMessage.safeParse(raw).data?.message;
  return unread && !unread.chat ? [UNREADABLE] : [];
}
