import { chatMatcher, type Chat } from '../../../src/client/model/chat';
import type { Message, OutgoingMessage } from '../../../src/client/model/message';
import { aChat, aMessage, aPage, NOW } from '../../support/client/builders';
import type { Setting } from '../../support/client/fake-ports';

export const CHAT_IDS = ['a', 'b', 'c'];

/** A server's memory and its replies. Only in Extended does it number, deduplicate and push. */
export function modelServer(setting: Setting) {
  const isOurs = setting === 'extended';
  const chats = new Map(CHAT_IDS.map((id) => [id, aChat({ id, name: `Чат ${id}` })]));
  /** Every change, oldest first. */
  const log: { chat: Chat; message?: Message }[] = [];

  const chatOf = (chatId: string) => chats.get(chatId)!;
  const rows = () => [...chats.values()].reverse();
  const messagesIn = (chatId: string) =>
    log.flatMap(({ chat, message }) => (chat.id === chatId && message ? [message] : []));
  const stamp = () => (isOurs ? { position: log.length + 1, version: log.length + 1 } : {});

  function change(chatId: string, fields: Partial<Chat>, message?: Message) {
    const chat = { ...chatOf(chatId), ...fields, version: stamp().version ?? 0 };
    if (message) chats.delete(chatId);
    chats.set(chatId, chat);
    log.push({ chat, message });
    return chat;
  }

  function store(chatId: string, content: string, fields: Partial<Message> = {}) {
    const timestamp = NOW + log.length;
    const message = aMessage({ id: `m${log.length}`, content, timestamp, ...stamp(), ...fields });
    const unreadCount = message.role === 'USER' ? chatOf(chatId).unreadCount + 1 : 0;
    const lastMessage = { content, timestamp };
    change(chatId, { position: message.position, lastMessage, unreadCount }, message);
    return message;
  }

  for (const chatId of CHAT_IDS) store(chatId, `${chatId}: hello`);

  const replies = {
    list: () => aPage(rows()),
    find: (query: string) => aPage(rows().filter(chatMatcher(query))),
    details: chatOf,
    messages: (chatId: string) => aPage(messagesIn(chatId).reverse()),
    setAi(chatId: string, aiEnabled: boolean) {
      const chat = change(chatId, { aiEnabled });
      return isOurs ? chat : null;
    },
    markRead(chatId: string, messageId: string) {
      const messages = messagesIn(chatId);
      const later = messages.slice(messages.findIndex(({ id }) => id === messageId) + 1);
      const unread = later.filter(({ role }) => role === 'USER').length;
      return change(chatId, { unreadCount: Math.min(unread, chatOf(chatId).unreadCount) });
    },
    send({ chatId, content, clientId }: OutgoingMessage) {
      if (isOurs) {
        const stored = messagesIn(chatId).find((message) => message.clientId === clientId);
        return stored ?? store(chatId, content, { author: 'operator', clientId });
      }
      store(chatId, content, { author: null });
      return null;
    },
  };

  return {
    replies,
    log,
    customerWrites: (chatId: string, text: string) => void store(chatId, text),
    textsIn: (chatId: string) => messagesIn(chatId).map(({ content }) => content),
  };
}

export type ModelServer = ReturnType<typeof modelServer>;
