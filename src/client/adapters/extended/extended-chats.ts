import { wireChat } from '../../../contract/chat';
import { wireMessage } from '../../../contract/message';
import type { Chat } from '../../model/chat';
import type { Page } from '../../model/paged-list';
import type { ChatsPort, PausesPort, ReadingPort, SearchPort } from '../../model/ports/chats';
import { chatPath, type HttpRequest } from '../http/http';
import type { Api } from './api';
import { chatFromWire, messageFromWire } from './from-wire';

export function createExtendedChats(api: Api): {
  chats: ChatsPort;
  search: SearchPort;
  reading: ReadingPort;
  pauses: PausesPort;
} {
  const oneChat = async (request: HttpRequest): Promise<Chat> =>
    chatFromWire(await api.call(wireChat, request));

  async function pageOfChats(
    query: Record<string, string>,
    page: string | null,
    signal: AbortSignal,
  ): Promise<Page<Chat>> {
    const { items, next } = await api.page(wireChat, { path: '/chats', query, page, signal });
    return { items: items.map(chatFromWire), next };
  }

  return {
    chats: {
      deduplicates: true,
      list: (page, signal) => pageOfChats({}, page, signal),
      details: (chatId, signal) => oneChat({ path: chatPath(chatId), signal }),
      setAi: (chatId, aiEnabled) =>
        oneChat({ method: 'PATCH', path: chatPath(chatId), body: { aiEnabled } }),
      async messages(chatId, page, signal) {
        const path = `${chatPath(chatId)}/messages`;
        const { items, next } = await api.page(wireMessage, { path, page, signal });
        return { items: items.map(messageFromWire).reverse(), next };
      },
      async send({ chatId, content, aiEnabled, clientId }) {
        const body = { chatId, content, aiEnabled, clientId };
        return messageFromWire(
          await api.call(wireMessage, { method: 'POST', path: '/messages', body }),
        );
      },
    },
    search: { find: (q, page, signal) => pageOfChats({ q }, page, signal) },
    pauses: { resume: (chatId) => oneChat({ method: 'POST', path: `${chatPath(chatId)}/resume` }) },
    reading: {
      markRead: (chatId, messageId) =>
        oneChat({ method: 'POST', path: `${chatPath(chatId)}/read`, body: { messageId } }),
    },
  };
}
