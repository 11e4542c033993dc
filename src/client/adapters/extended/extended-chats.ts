import * as z from 'zod/mini';
import { extrasToWire } from '../../../browser/extras';
import { wireChat } from '../../../contract/chat';
import { MAX_PAGE_SIZE } from '../../../contract/limits';
import { wireMessage } from '../../../contract/message';
import type { Chat } from '../../model/chat';
import { refusalCodeOf } from '../../model/failure';
import { NOTHING_SEEN, type Message } from '../../model/message';
import type { Page } from '../../model/paged-list';
import type { ChatsPort, SearchPort, TeamPort } from '../../model/ports/chats';
import { chatPath, type HttpRequest } from '../http/http';
import type { Api } from './api';
import { chatFromWire, messageFromWire } from './from-wire';

/** Enough to count every waiting chat on a small shop's busiest day. */
const WAITING_AT_ONCE = 500;

export function createExtendedChats(api: Api): {
  chats: ChatsPort;
  search: SearchPort;
  team: TeamPort;
} {
  const oneChat = async (request: HttpRequest): Promise<Chat> =>
    chatFromWire(await api.call(wireChat, request));

  const oneMessage = async (request: HttpRequest): Promise<Message> =>
    messageFromWire(await api.call(wireMessage, request));
  const onMessage = (verb: string) => (messageId: string) =>
    oneMessage({ method: 'POST', path: `/messages/${encodeURIComponent(messageId)}/${verb}` });

  async function pageOfChats(
    query: Record<string, string>,
    page: string | null,
    signal: AbortSignal,
  ): Promise<Page<Chat>> {
    const { items, next } = await api.page(wireChat, { path: '/chats', query, page, signal });
    return { items: items.map(chatFromWire), next };
  }

  const pagesOfMessages =
    (query: Record<string, string>): ChatsPort['messages'] =>
    async (chatId, page, signal) => {
      const path = `${chatPath(chatId)}/messages`;
      const { items, next } = await api.page(wireMessage, { path, query, page, signal });
      return { items: items.map(messageFromWire).reverse(), next };
    };

  return {
    chats: {
      deduplicates: true,
      list: (page, signal) => pageOfChats({}, page, signal),
      details: (chatId, signal) => oneChat({ path: chatPath(chatId), signal }),
      setAi: (chatId, aiEnabled) =>
        oneChat({ method: 'PATCH', path: chatPath(chatId), body: { aiEnabled } }),
      messages: pagesOfMessages({ notes: 'true' }),
      send(message) {
        const { chatId, content, aiEnabled, clientId, operatorId, seen = NOTHING_SEEN } = message;
        const body = { chatId, content, aiEnabled, clientId, operatorId, ...extrasToWire(message) };
        return oneMessage({
          method: 'POST',
          path: '/messages',
          body: { ...body, ...seen },
          operatorId,
        });
      },
    },
    search: {
      find: (q, page, signal) => pageOfChats({ q }, page, signal),
      manyMessages: pagesOfMessages({ notes: 'true', limit: String(MAX_PAGE_SIZE) }),
    },
    team: {
      waiting: (page, signal) =>
        pageOfChats({ waiting: 'true', limit: String(WAITING_AT_ONCE) }, page, signal),
      dismissWait: (chatId, body) =>
        oneChat({ method: 'POST', path: `${chatPath(chatId)}/dismiss`, body }),
      resume: (chatId) => oneChat({ method: 'POST', path: `${chatPath(chatId)}/resume` }),
      async edit(chatId, fields, version) {
        const body = { ...fields, version: version ?? undefined };
        try {
          return await oneChat({ method: 'PATCH', path: chatPath(chatId), body });
        } catch (error) {
          if (refusalCodeOf(error) === 'stale_version') return null;
          throw error;
        }
      },
      resend: onMessage('retry'),
      dismissReply: onMessage('dismiss'),
      erase: async (chatId) =>
        void (await api.call(z.unknown(), { method: 'DELETE', path: chatPath(chatId) })),
      markRead: (chatId, { seenUpTo: messageId, seenEdit }) =>
        oneChat({
          method: 'POST',
          path: `${chatPath(chatId)}/read`,
          body: { messageId, seenEdit },
        }),
    },
  };
}
