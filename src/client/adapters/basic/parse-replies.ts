import * as z from 'zod/mini';
import { author, deliveryStatus } from '../../../contract/message';
import type { Chat, ChatDetails } from '../../model/chat';
import { RequestError } from '../../model/failure';
import type { Message } from '../../model/message';
import { parseReply } from '../http/http';
import { looseCount, looseFlag, looseText, looseTime } from './loose-fields';

const looseChat = z.object({
  chat_id: looseText,
  id: looseText,
  phone_number: looseText,
  name: looseText,
  contactName: looseText,
  ai_enabled: looseFlag,
  aiEnabled: looseFlag,
  last_message: looseText,
  updated_at: looseTime,
  unread_count: looseCount,
  channel: looseText,
  is_sample: looseFlag,
});

const looseMessage = z.object({
  id: looseText,
  content: looseText,
  role: looseText,
  timestamp: looseTime,
  author: z.catch(z.nullable(author), null),
  status: z.catch(z.nullable(deliveryStatus), null),
});

/** An item that is not even an object is passed over. */
const objectsIn = <Item>(items: unknown[], item: z.ZodMiniType<Item>): Item[] =>
  items.flatMap((value) => item.safeParse(value).data ?? []);

/** A URL cannot hold half of an emoji, and reads `.` and `..` as steps along its path. */
const UNADDRESSABLE = /^\.\.?$|\p{Surrogate}/u;

/** A chat without a usable id of its own could be neither opened nor switched, so it has no row. */
export function parseChats(text: string): Chat[] {
  const items = parseReply(text, z.array(z.unknown()));
  const taken = new Set<string>();
  const chats = objectsIn(items, looseChat).flatMap((chat): Chat | [] => {
    const id = chat.chat_id ?? chat.id;
    if (id === null || UNADDRESSABLE.test(id) || taken.has(id)) return [];
    taken.add(id);
    return {
      id,
      position: null,
      version: 0,
      name: chat.phone_number ?? chat.name ?? 'Без номера',
      phone: chat.phone_number,
      contactName: chat.contactName ?? chat.name,
      aiEnabled: chat.ai_enabled ?? chat.aiEnabled ?? false,
      lastMessage: { content: chat.last_message ?? '', timestamp: chat.updated_at },
      unreadCount: chat.unread_count ?? 0,
      waitingSince: null,
      assistant: null,
      channel: chat.channel,
      tags: null,
      origin: chat.is_sample ? 'sample' : 'real',
    };
  });
  // Rows that all make no sense are a fault, not an empty shop.
  if (items.length > 0 && chats.length === 0) throw new RequestError({ kind: 'malformed' });
  return chats;
}

export function parseDetails(text: string): ChatDetails {
  const chat = parseReply(text, looseChat);
  const name = chat.phone_number ?? chat.name;
  const aiEnabled = chat.aiEnabled ?? chat.ai_enabled;
  return {
    ...(name !== null && { name }),
    ...(chat.contactName !== null && { contactName: chat.contactName }),
    ...(aiEnabled !== null && { aiEnabled }),
  };
}

/** Oldest first, as the server sent them. */
export function parseMessages(text: string): Message[] {
  const taken = new Set<string>();
  return objectsIn(parseReply(text, z.array(z.unknown())), looseMessage).map((message, index) => {
    // A missing or repeated id must not cost the operator a message.
    let id = message.id ?? `null#${index}`;
    while (taken.has(id)) id += `#${index}`;
    taken.add(id);
    const isCustomers = message.role === 'USER' || message.role === 'user';
    const shopAuthor = message.author === 'customer' ? null : message.author;
    return {
      id,
      position: null,
      version: 0,
      content: message.content ?? 'Содержимое отсутствует',
      role: isCustomers ? 'USER' : 'BOT',
      timestamp: message.timestamp,
      author: isCustomers ? 'customer' : shopAuthor,
      status: message.status,
      sources: [],
      clientId: null,
    };
  });
}
